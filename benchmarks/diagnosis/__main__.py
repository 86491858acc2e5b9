"""Finding the cause, with default settings. Name some parts, or none for all."""

from collections.abc import Callable
from pathlib import Path

import click

from benchmarks.diagnosis import accuracy, outcomes, planning, scale

PARTS: dict[str, Callable[[Path], None]] = {
    "accuracy": accuracy.after_ten_questions,
    "flipped": accuracy.with_flipped_answers,
    "unlisted": accuracy.with_unlisted_causes,
    "nothing": outcomes.from_nothing,
    "quarter": outcomes.from_a_quarter,
    "planning": planning.against_greedy,
    "scale": scale.by_number_of_cases,
}


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--data", required=True, type=click.Path(exists=True, path_type=Path))
def main(parts: tuple[str, ...], data: Path) -> None:
    for part in parts or PARTS:
        print(f"\n{PARTS[part].__doc__}")
        PARTS[part](data)


if __name__ == "__main__":
    main()
