"""Clocks and tables."""

import statistics
import time
from collections.abc import Callable, Iterable, Iterator

Rows = Iterator[Iterable[object]]  # of a table, its heading first


def milliseconds(work: Callable[[], object], repeats: int = 1) -> float:
    """The median time of some work."""
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return 1000 * statistics.median(times)


def print_table(rows: Rows) -> None:
    """As Markdown, each row as soon as it has been measured."""
    for number, row in enumerate(rows):
        cells = [_cell(value) for value in row]
        print("|", " | ".join(cells), "|", flush=True)
        if not number:
            print("|---" * len(cells) + "|")


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:,.0f}" if value >= 100 else f"{value:.1f}" if value >= 10 else f"{value:.2f}"
    return f"{value:,}" if isinstance(value, int) else str(value)
