"""Tables of tallies that are read as matrices, by whole rows or by single cells."""

from typing import Protocol

import numpy as np

from asknext.arrays import Ints
from asknext.learning.statistics.tally import Tally


class Matrix(Protocol):
    """Both ways of reading give the same tallies."""

    def rows(self, rows: Ints) -> Tally:
        """(rows, columns)."""

    def cells(self, rows: Ints, columns: Ints) -> Tally:
        """In the shape to which both broadcast."""


class SymmetricMatrix:
    """Pairs, which are counted in the order in which they came, and read in either."""

    def __init__(self, ordered: Tally) -> None:
        self._total, self._weight = ordered.total, ordered.weight

    def rows(self, rows: Ints) -> Tally:
        total, weight = self._total, self._weight
        return Tally(
            total.take(rows, 0) + total.take(rows, 1).T, weight.take(rows, 0) + weight.take(rows, 1).T
        )

    def cells(self, rows: Ints, columns: Ints) -> Tally:
        total, weight = self._total, self._weight
        one_way, other_way = rows * len(total) + columns, rows + columns * len(total)
        return Tally(
            total.take(one_way) + total.take(other_way), weight.take(one_way) + weight.take(other_way)
        )


class FoldedMatrix:
    """A matrix wider than its table: a row runs on through the table's next rows, and round to its first."""

    def __init__(self, table: Tally, columns: int) -> None:
        self._table = table
        self._height, self._width = table.total.shape
        self._folds = np.arange(min(-(-columns // self._width), self._height))

    def rows(self, rows: Ints) -> Tally:
        """Columns past the table's size are left out, as they repeat the first."""
        folded = self._table.take(rows[:, np.newaxis] + self._folds)
        return Tally(folded.total.reshape(len(rows), -1), folded.weight.reshape(len(rows), -1))

    def cells(self, rows: Ints, columns: Ints) -> Tally:
        folds, columns = np.divmod(columns, self._width)
        return self._table[(rows + folds) % self._height, columns]
