"""How fast ratings teach, with default settings."""

import contextlib
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path

import click
import numpy as np

from asknext_client import Client
from asknext_lab import Estimate, Venue
from benchmarks.learning.peers import TURNS
from benchmarks.learning.people import SETS, Curves, Replay
from benchmarks.learning.worlds import Worlds
from tests.support.processes import Redis, Server

WORLDS = ("order", "topics", "flip", "contrary", "diagnosis")

data_option = click.option("--data", required=True, type=click.Path(exists=True, path_type=Path))
runs_option = click.option("--runs", default=10, show_default=True, help="Orders of arrival, or worlds.")
http_option = click.option("--http", is_flag=True, help="Play through two workers on Redis.")


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@data_option
@runs_option
@http_option
@click.option("--rated", default=1.0, show_default=True, help="The share of turns that people rate.")
@click.option("--cache", type=click.Path(path_type=Path), help="A folder that keeps the peers' runs.")
@click.option("--plot", type=click.Path(path_type=Path), help="Where to draw the learning curves.")
def people(data: Path, runs: int, http: bool, rated: float, cache: Path | None, plot: Path | None) -> None:
    """Real people's ratings: asknext beside Vowpal Wabbit and MABWiser."""
    by_set = {}
    with _venue(http) as venue:
        for name in SETS:
            replay = Replay(data, name, runs, rated, cache)
            by_set[name] = found = {"asknext": replay.asknext("sn-q", venue), **replay.peers()}
            _print(name, found, rated)
    if plot:
        _draw(by_set, plot)


@main.command("q-table")
@data_option
@runs_option
def q_table(data: Path, runs: int) -> None:
    """What the Q-table costs on real people's ratings, where order cannot matter."""
    for name in SETS:
        with_table, without = (
            Replay(data, name, runs, wave=None).asknext(policy) for policy in ("sn-q", "sn")
        )
        ratio = Estimate.of(with_table.rates.mean(axis=1) / without.rates.mean(axis=1))
        print(f"{name}: sn-q {with_table.rate}, sn {without.rate}; ratio {ratio}")


@main.command()
@click.argument("names", nargs=-1, type=click.Choice(WORLDS))
@data_option
@runs_option
@http_option
def worlds(names: tuple[str, ...], data: Path, runs: int, http: bool) -> None:
    """Simulated worlds: all, or those named."""
    with _venue(http) as venue:
        for name in names or WORLDS:
            for line in getattr(Worlds(data, runs, venue), name)():
                print(line, flush=True)


@contextlib.contextmanager
def _venue(http: bool) -> Iterator[Venue]:
    if not http:
        yield Venue()
        return
    with (
        tempfile.TemporaryDirectory() as folder,
        Redis(Path(folder, "redis")) as redis,
        Server(Path(folder, "server"), redis.url, workers=2) as server,
        Client(server.url) as client,
    ):
        yield Venue(client=client)


def _print(name: str, found: Mapping[str, Curves], rated: float) -> None:
    ours = found["asknext"]
    print(f"\n{name}: the useful rate after {ours.rates.shape[1] * TURNS * rated:,.0f} ratings")
    for contender, curves in found.items():
        line = f"  {contender:21} {curves.rate}"
        if curves is not ours:
            people = ours.people_to_reach(curves.rate.mean)
            line += f"  asknext leads by {Estimate.of((ours.rates - curves.rates).mean(axis=1))}"
            line += f" and is there after {people * TURNS * rated:,.0f}" if people else ""
        print(f"{line}  ({curves.setting})", flush=True)


def _draw(by_set: Mapping[str, Mapping[str, Curves]], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(11, 3.6), layout="constrained")
    for place, (name, found) in enumerate(by_set.items(), 1):
        axes = figure.add_subplot(1, len(by_set), place, title=name, xlabel="Questions asked")
        for contender, curves in found.items():
            points = [Estimate.of(each) for each in curves.so_far.T[9:]]
            asked = TURNS * np.arange(10, len(points) + 10)
            [line] = axes.plot(asked, [each.mean for each in points], label=contender)
            band = [each.low for each in points], [each.high for each in points]
            axes.fill_between(asked, *band, color=line.get_color(), alpha=0.12, linewidth=0)
        axes.spines[["top", "right"]].set_visible(False)
    figure.supylabel("Useful rate so far", fontsize="medium")
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=5, frameon=False)
    path.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(path, dpi=110)


if __name__ == "__main__":
    main()
