"""`asknext export` and `asknext import`."""

import contextlib
import shutil
import sys
import tempfile
from pathlib import Path
from typing import IO

import click

from asknext_cli.serve import store_option


@click.command()
@click.argument("file", default="-", type=click.Path(dir_okay=False, allow_dash=True))
@store_option
def export(file: str, store: str | None) -> None:
    """Write everything in a store to FILE, or to standard output.

    The file holds every user's data, so only you may read it.
    """
    from asknext_api.persistence import backup
    from asknext_api.stores import open_store, sqlite_path

    if file == "-" and sys.stdout.isatty():
        raise click.UsageError("name a file to write, such as backup.jsonl.gz.")
    if (path := sqlite_path(store)) and not path.exists():
        raise click.ClickException(f"there is no store at {path}.")
    with contextlib.closing(open_store(store)) as source:
        if file == "-":
            items = backup.export(source, sys.stdout.buffer)
        else:
            with tempfile.TemporaryDirectory(dir=Path(file).parent) as folder:
                draft = Path(folder, "draft")
                draft.touch(0o600)
                with draft.open("wb") as opened:
                    items = backup.export(source, opened)
                draft.replace(file)
    click.echo(f"Exported {items:,} items.", err=True)


@click.command("import")
@click.argument("file", default="-", type=click.File("rb"))
@store_option
@click.option("--replace", is_flag=True, help="First delete all of asknext's data in the store.")
def import_(file: IO[bytes], store: str | None, replace: bool) -> None:
    """Read an export, from FILE or standard input, into an empty store.

    The whole file is checked before anything is written. After a crash, run the same command again.
    """
    from asknext_api.persistence import backup
    from asknext_api.stores import open_store

    if file.isatty():
        raise click.UsageError("name the file to read.")
    with tempfile.TemporaryFile() as copy, contextlib.closing(open_store(store)) as target:
        shutil.copyfileobj(file, copy)  # it is read twice, which a pipe cannot be
        items = backup.restore(target, copy, replace)
    if items is None:
        click.echo("This file has been imported already. To go back to it, pass --replace.", err=True)
    else:
        click.echo(f"Imported {items:,} items.", err=True)
