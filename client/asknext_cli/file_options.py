"""What every command that reads a pool from a file shares: its options, and the pool's name."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from asknext.files.reading import Blank


def file_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add --label, --ignore and --blank, which reach the command as one `options: asknext.files.Options`."""

    @click.option("--label", metavar="COLUMN", help="In a table of cases, the column that names the cause.")
    @click.option("--ignore", metavar="COLUMN", multiple=True, help="Leave this column out. May be repeated.")
    @click.option(
        "--blank",
        type=click.Choice(["no", "unknown", "answer"]),
        help='What an empty cell of a case means. "answer" makes "not mentioned" an answer of its own.',
    )
    @functools.wraps(command)
    def run(*args: Any, label: str | None, ignore: tuple[str, ...], blank: Blank | None, **rest: Any) -> None:
        from asknext.files import Options

        command(*args, options=Options(label, ignore, blank), **rest)

    return run


def pool_name(file: Path) -> str:
    """The name of the pool that a file becomes: `tickets` for tickets.csv.gz."""
    return Path(file.name.removesuffix(".gz")).stem
