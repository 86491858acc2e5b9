"""Run the speed benchmarks. Needs wrk, redis-server and the dependency group `peers`, and a quiet machine."""

import tempfile
from pathlib import Path

import click

from benchmarks.speed.operations import choices, operations
from benchmarks.speed.outcomes import outcomes
from benchmarks.speed.startup import startup
from benchmarks.speed.storage import storage
from benchmarks.speed.throughput import crowded, shared
from benchmarks.speed.timing import print_table

PARTS = {part.__name__: part for part in (shared, crowded, storage, outcomes, operations, choices, startup)}


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(parts: tuple[str, ...]) -> None:
    for name in parts or PARTS:
        print(f"\n{name}: {PARTS[name].__doc__}\n")
        with tempfile.TemporaryDirectory() as folder:
            print_table(PARTS[name](Path(folder)))


if __name__ == "__main__":
    main()
