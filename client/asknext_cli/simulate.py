"""`asknext simulate`: compare policies and criteria on simulated or recorded users."""

import contextlib
import importlib.util
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from asknext_cli.file_options import file_options

if TYPE_CHECKING:
    from asknext.files import Options
    from asknext_lab import Scenario, Venue

_INPUT = click.Path(exists=True, dir_okay=False)


def _output(*suffixes: str) -> dict[str, Any]:
    """The settings of an option that names a file to write, which is checked before any work is done."""

    def check(_context: click.Context, _option: click.Parameter, path: Path | None) -> Path | None:
        if path and path.suffix not in suffixes:
            raise click.BadParameter(f"the name has to end in {' or '.join(suffixes)}.")
        if path and not path.parent.is_dir():
            raise click.BadParameter(f"there is no folder {path.parent}.")
        return path

    return {"type": click.Path(dir_okay=False, writable=True, path_type=Path), "callback": check}


@click.command()
@click.argument("pool")
@click.option("--users", type=int, help="People in each run.")
@click.option("--turns", type=int, help="The most turns in a session.")
@click.option("--runs", type=int, help="Independent runs, across which intervals are taken.")
@click.option("--policy", "policies", multiple=True, help="May be repeated.  [default: sn-q, random]")
@click.option("--criterion", "criteria", multiple=True, help="May be repeated.")
@click.option("--threshold", type=float, help="The insight at which a session is done.")
@click.option("--seed", type=int, help="The same seed gives the same results.  [default: 0]")
@click.option("--scenario", metavar="NAME_OR_FILE", help="Bring this scenario's users to POOL.")
@click.option("--set", "fields", metavar="FIELD=VALUE", multiple=True, help="Such as habits.rates=0.2.")
@click.option("--like", type=float, help="POOL is a table of ratings, and this is the least that is useful.")
@click.option("--cases", type=_INPUT, help="A table of cases to play against POOL.")
@file_options
@click.option("--load", type=_INPUT, multiple=True, help="A Python file that registers your own policies.")
@click.option("--json", "as_json", is_flag=True, help="Print all results as JSON.")
@click.option("--log", help="Write every turn to a .csv or .jsonl file.", **_output(".csv", ".jsonl"))
@click.option("--report", help="Write an .html report with plots.", **_output(".html"))
@click.option("--plot", help="Write the learning curve as an .svg file.", **_output(".svg"))
@click.option("--jobs", type=click.IntRange(min=1), help="Runs to play at once.  [default: one a core]")
@click.option("--dask", metavar="ADDRESS", help="Spread runs over this Dask scheduler's workers.")
@click.option("--url", help="Play against this service, in a scratch pool.")
def simulate(
    pool: str,
    load: tuple[str, ...],
    as_json: bool,
    log: Path | None,
    report: Path | None,
    plot: Path | None,
    jobs: int | None,
    dask: str | None,
    url: str | None,
    **choices: Any,
) -> None:
    """Compare policies on simulated or recorded users.

    POOL is a starter pool, a pool's file, a scenario's file, or a ready scenario: order, unlock, types, flip,
    contrary, everyday, siregar, nelson, nakamura, fasel, schwartenbeck or koller.
    """
    import msgspec

    import asknext_lab
    from asknext_cli.simulation_pages import print_comparisons

    for file in load:
        _import(file)
    scenarios = _scenarios(pool, **choices)
    with _venue(len(scenarios), jobs, dask, url, log) as venue:
        comparisons = [asknext_lab.simulate(scenario, venue) for scenario in scenarios]
    if as_json:
        click.echo(msgspec.json.encode({"comparisons": comparisons}))
    else:
        print_comparisons(comparisons, scenarios[0].description)
    if report or plot:
        from asknext_lab.results.report import html_report, svg_plot
    if report:
        report.write_text(html_report(comparisons, scenarios[0].description), "utf-8")
    if plot:
        plot.write_text(svg_plot(comparisons[0]), "utf-8")


def _import(file: str) -> None:
    """Run a file as a module without a name that others could import, so that workers get its code itself."""
    spec = importlib.util.spec_from_file_location("asknext_own", file)
    if spec is None or spec.loader is None:
        raise click.BadParameter(f"{file} is not a .py file.", param_hint="--load")
    spec.loader.exec_module(importlib.util.module_from_spec(spec))


def _scenarios(
    pool: str, scenario: str | None, fields: tuple[str, ...], options: Options, **given: Any
) -> list[Scenario]:
    from asknext_lab.runner.scenario import changes_from, is_scenario, load_scenarios

    given |= {"label": options.label, "ignore": options.ignore, "blank": options.blank}
    changes = {name: value for name, value in given.items() if value not in (None, ())} | changes_from(fields)
    if scenario is None and is_scenario(pool):
        return load_scenarios(pool, **changes)
    replay = "like" in changes or "cases" in changes
    source = {"made": None, "pool": None, "ratings" if "like" in changes else "pool": pool}
    return load_scenarios(scenario or (None if replay else "everyday"), **(source | changes))


@contextlib.contextmanager
def _venue(
    scenarios: int, jobs: int | None, dask: str | None, url: str | None, log: Path | None
) -> Iterator[Venue]:
    from rich.console import Console
    from rich.progress import Progress

    from asknext_lab import Venue
    from asknext_lab.runner.log import Log

    if dask and (url or log):
        raise click.UsageError("--url and --log play in this process, so they do not go with --dask.")
    with contextlib.ExitStack() as stack:
        if dask:
            stack.enter_context(_on_dask(dask))
        client = None
        if url:
            from asknext_cli.connect import connect

            client = stack.enter_context(connect(url))
        errors = Console(stderr=True)
        bar = stack.enter_context(Progress(console=errors, transient=True, disable=not errors.is_terminal))
        task = bar.add_task("Simulating", total=scenarios)
        yield Venue(jobs or -1, client, Log(log) if log else None, lambda share: bar.advance(task, share))


@contextlib.contextmanager
def _on_dask(address: str) -> Iterator[None]:
    if not importlib.util.find_spec("distributed"):
        raise click.ClickException("--dask needs an extra: install asknext[dask].")
    from distributed import Client
    from joblib import parallel_config

    with Client(address), parallel_config(backend="dask"):
        yield
