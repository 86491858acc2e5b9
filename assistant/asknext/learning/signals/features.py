"""The forms that a signal's feature can take. Each is a (users, questions) matrix that is kept factored.

Ranking reads the whole matrix, and training one entry a user. So a signal states its feature once, in one of
these forms, and both read the same numbers.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from asknext.arrays import Array, Ints
from asknext.learning.items import Items
from asknext.learning.statistics import Tally
from asknext.learning.statistics.matrices import Matrix


class Feature(Protocol):
    """A change in the chance of "useful", for each user and question."""

    def at(self, questions: Ints) -> Array:
        """(users,): its value for one question a user."""

    def times(self, coefficient: float) -> Array:
        """All its values, multiplied. They broadcast to (users, questions)."""


@dataclass(slots=True)
class PerUser:
    """The same for all of a user's questions."""

    values: Array  # (users,)

    def at(self, questions: Ints) -> Array:
        return self.values

    def times(self, coefficient: float) -> Array:
        return (coefficient * self.values)[:, np.newaxis]


@dataclass(slots=True)
class Lookup:
    """table[the user's row, the question's column]."""

    table: Array
    rows: Ints  # (users,)
    columns: Ints  # (questions,)

    def at(self, questions: Ints) -> Array:
        return self.table[self.rows, self.columns.take(questions)]

    def times(self, coefficient: float) -> Array:
        return (coefficient * self.table).take(self.rows, axis=0).take(self.columns, axis=1)


@dataclass(slots=True)
class PerTopic:
    """estimate(the sum and number of the user's values in the question's topic)."""

    items: Items
    estimate: Callable[[Tally], Array]  # of (…, users) tallies
    topics: Ints  # (values, users)
    values: Array  # the same shape

    def at(self, questions: Ints) -> Array:
        in_topic = (self.topics == self.items.topics.take(questions)).astype(float)
        return self.estimate(Tally(np.add.reduce(self.values * in_topic), np.add.reduce(in_topic)))

    def times(self, coefficient: float) -> Array:
        width = self.items.topic_count
        topics = self.topics % width
        tally = Tally(sum_by_user(topics, self.values, width).T, sum_by_user(topics, None, width).T)
        return (coefficient * self.estimate(tally)).T.take(self.items.topics, axis=1)


@dataclass(slots=True)
class Sparse:
    """A few values for each user, each for the question in one slot. Those for the same question add up."""

    items: Items
    slots: Ints  # (values, users)
    values: Array  # the same shape
    scale: Array  # (questions,)

    def at(self, questions: Ints) -> Array:
        sums: Array = np.add.reduce(self.values * (self.slots == self.items.slots.take(questions)))
        return sums * self.scale.take(questions)

    def times(self, coefficient: float) -> Array:
        positions = self.items.positions(self.slots)
        in_pool = self.items.slots.take(positions) == self.slots
        scaled = self.values * self.scale.take(positions)
        return sum_by_user(positions, coefficient * scaled * in_pool, len(self.items))


@dataclass(slots=True)
class WeightedRows:
    """scale[question] × Σ weight × estimate(matrix[row, the question's column]), over a few rows a user."""

    matrix: Matrix
    estimate: Callable[[Tally], Array]
    rows: Ints  # (rows, users)
    weights: Array  # the same shape
    columns: Ints | None  # (questions,); None if each question has the column of its position, and no scale
    scale: Array  # (questions,)

    def at(self, questions: Ints) -> Array:
        columns = questions if self.columns is None else self.columns.take(questions)
        estimates = self.estimate(self.matrix.cells(self.rows, columns))
        return np.asarray(np.add.reduce(self.weights * estimates) * self.scale.take(questions))

    def times(self, coefficient: float) -> Array:
        uses = np.bincount(self.rows.ravel())
        (used,) = uses.nonzero()
        weights = sum_by_user(self.rows, self.weights, len(uses)).take(used, axis=1)
        by_column: Array = weights @ (coefficient * self.estimate(self.matrix.rows(used)))
        if self.columns is None:
            return by_column
        return by_column.take(self.columns, axis=1, mode="wrap") * self.scale


def sum_by_user(columns: Ints, values: Array | None, width: int) -> Array:
    """(users, width): the sum of each user's (entries, users) values in each column. None counts them."""
    users = columns.shape[1]
    cells = columns if users == 1 else columns + np.arange(0, users * width, width)
    sums = np.bincount(cells.ravel(), None if values is None else values.ravel(), users * width)
    return sums.astype(float, copy=False).reshape(users, width)
