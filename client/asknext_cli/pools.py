"""`asknext pools`: list, show, check, add and remove pools, and see what they have learned."""

import re
from pathlib import Path

import click
import msgspec

from asknext.files import SUFFIXES, Options, Reading, load_pool
from asknext.files.reading import counted, listed
from asknext.lint import findings
from asknext.pools.revisions import Revision, revise
from asknext.pools.spec import PoolSpec
from asknext.pools.validation import convert
from asknext.ranking.rules import choose_rules
from asknext.report import Report
from asknext.state.pool import Pool
from asknext_cli.connect import connect
from asknext_cli.file_options import file_options, pool_name
from asknext_cli.pool_pages import print_findings, print_list, print_pool, print_report
from asknext_cli.terminal import plain

_url = click.option(
    "--url", envvar="ASKNEXT_URL", metavar="URL", help="A server. Without it, the local data folder."
)
_user = click.option("--user", metavar="USER", help="This user's own pools, in place of the shared ones.")
_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
_source = click.argument("source", metavar="FILE_OR_NAME")


@click.group()
def pools() -> None:
    """List, show, check and add pools, and see what they learned."""


@pools.command("list")
@_user
@_url
def list_(user: str | None, url: str | None) -> None:
    """List the pools."""
    print_list([(each.name, each.title or "") for each in connect(url).pools(user=user)])


@pools.command()
@_source
@_json
@file_options
@_user
@_url
def show(source: str, as_json: bool, options: Options, user: str | None, url: str | None) -> None:
    """Show a pool, and how its file was read."""
    spec, notes = _read(source, options, user, url)
    spec = _revisions(spec, url)[0].spec
    _say(notes, aside=as_json)
    if as_json:
        _print_json(spec)
    else:
        print_pool(spec)


@pools.command()
@_source
@file_options
@_user
@_url
def check(source: str, options: Options, user: str | None, url: str | None) -> None:
    """Look for flaws in a pool, and exit with 1 if there are any.

    It finds duplicates, questions that can tell nothing, causes that no question separates, and
    circular `requires`.
    """
    spec, notes = _read(source, options, user, url)
    revision, base = _revisions(spec, url)
    pool = Pool(revision, Pool(base) if base else None)
    choose_rules(pool)
    _say(notes)
    found = findings(pool)
    print_findings(spec, found)
    click.get_current_context().exit(1 if found else 0)


@pools.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--name", metavar="NAME", help="The pool's name. Without it, the file's.")
@file_options
@_user
@_url
def add(file: Path, name: str | None, options: Options, user: str | None, url: str | None) -> None:
    """Add a pool from a file, or replace the one of that name. Questions that stay keep their learning."""
    name = name or pool_name(file)
    done = connect(url).upload_pool(
        name, file, user=user, label=options.label, ignore=options.ignore, blank=options.blank
    )
    renamed = [f"{old} → {new}" for old, new in done.renamed.items()]
    changes = {"Added": done.added, "Removed": done.removed, "Renamed": renamed}
    _say([*done.notes, *(f"{verb}: {listed(ids)}." for verb, ids in changes.items() if ids)])
    _say([f"The pool {done.name} has {counted(done.questions, 'question')}."])


@pools.command()
@click.argument("name")
@_user
@_url
@click.confirmation_option(prompt="Remove the pool, its sessions and all that it has learned?")
def remove(name: str, user: str | None, url: str | None) -> None:
    """Remove a pool, with its sessions and its learning."""
    client = connect(url)
    client.pool(name, user=user)  # deleting what is not there succeeds, which would hide a mistyped name
    client.delete_pool(name, user=user)
    _say([f"Removed the pool {name}."])


@pools.command()
@click.argument("name")
@click.option(
    "--limit", default=20, show_default=True, type=click.IntRange(1), help="Questions shown for each verdict."
)
@_json
@_user
@_url
def report(name: str, limit: int, as_json: bool, user: str | None, url: str | None) -> None:
    """Show which questions earn their place, and how far the pool is from balanced."""
    learned = connect(url).report(name, user=user)
    if as_json:
        _print_json(learned)
    else:
        print_report(msgspec.convert(learned, Report), limit)


def _read(source: str, options: Options, user: str | None, url: str | None) -> Reading:
    """The pool in a file, or else the stored pool of that name."""
    if Path(source).is_file() or "/" in source or source.lower().removesuffix(".gz").endswith(SUFFIXES):
        return load_pool(Path(source), options)
    return Reading(convert(connect(url).pool(source, user=user), PoolSpec), [])


def _revisions(spec: PoolSpec, url: str | None) -> tuple[Revision, Revision | None]:
    """A pool with its ids, and the stored pool that it extends."""
    base = revise(convert(connect(url).pool(spec.extends), PoolSpec)) if spec.extends else None
    return revise(spec, base=base), base


def _say(lines: list[str], aside: bool = False) -> None:
    for line in lines:
        click.echo(plain(line), err=aside)


def _print_json(value: object) -> None:
    """Print UTF-8 whatever the locale, with the control codes that JSON lets through escaped."""
    text = msgspec.json.format(msgspec.json.encode(value)).decode()
    click.echo(re.sub("[\x7f-\x9f]", lambda code: f"\\u{ord(code[0]):04x}", text).encode())
