"""What `asknext simulate` prints."""

from collections.abc import Sequence

from rich.box import SIMPLE_HEAD
from rich.table import Table

from asknext_cli.terminal import console, plain
from asknext_lab import Comparison
from asknext_lab.results.tally import FIGURES

_FIGURE_WIDTH = 16  # columns of the terminal


def print_comparisons(comparisons: Sequence[Comparison], description: str) -> None:
    """Each comparison's main figures, its verdicts and its small print."""
    screen = console()
    if description:
        screen.print(plain(description), end="\n\n")
    for comparison in comparisons:
        screen.print(plain(comparison.title), style="bold")
        screen.print(_table(comparison, screen.width), *map(plain, comparison.verdicts), sep="\n")
        small_print = "\n".join([*map(plain, comparison.notes), comparison.method])
        screen.print(small_print, style="dim", end="\n" if comparison is comparisons[-1] else "\n\n")


def _table(comparison: Comparison, width: int) -> Table:
    """As many figures as fit. With one turn a session, also the questions that were chosen."""
    room = (width - max(map(len, comparison.standings)) - 2) // _FIGURE_WIDTH
    measures = comparison.measures[: max(room, 1)]
    table = Table(box=SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    table.add_column(overflow="fold")
    for name in measures:
        table.add_column(FIGURES[name].label, justify="right", no_wrap=True)
    if comparison.turns == 1:
        table.add_column("Asked")
    for contender, standing in comparison.standings.items():
        cells = [contender, *(str(standing.figures[name]) for name in measures)]
        if comparison.turns == 1:
            cells.append(", ".join(f"{each.question} {each.asked:.0%}" for each in standing.most_asked[:3]))
        table.add_row(*map(plain, cells))
    return table
