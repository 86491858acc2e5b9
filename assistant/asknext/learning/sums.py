"""A pool's sums, and what follows from them."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from asknext import measure
from asknext.arrays import Array, Ints
from asknext.learning.increments import COLUMNS, FIRST_ANSWER, REWARD, VISITS, Increments

if TYPE_CHECKING:
    from asknext.pool import Pool


class Counts(NamedTuple):
    """How often each question was asked, rated, and rated useful."""

    asked: Ints
    rated: Ints
    useful: Ints


class Learning:
    """All that a pool has learned."""

    def __init__(self, pool: "Pool") -> None:
        self.pool = pool
        width = FIRST_ANSWER + pool.answer_slots.max(initial=1) + 1
        groups = len(pool.group_names)
        cells = (np.arange(-1, groups)[:, None] % 33 * 32 + np.arange(groups)).ravel()
        keys = [pool.slots[:, None] * COLUMNS + np.arange(width), cells[:, None] * COLUMNS + [VISITS, REWARD]]
        self._keys = np.append(np.concatenate([each.ravel() for each in keys]), 2**62)
        self._order = self._keys.argsort()
        self._sums = np.zeros(len(self._keys))
        self._questions = self._sums[: keys[0].size].reshape(len(pool), width)
        self.cells = self._sums[keys[0].size : -1].reshape(groups + 1, groups, 2)
        self._strays = Increments.merge([])
        self.apply()

    def apply(self, *increments: Increments) -> None:
        for each in increments:
            places = self._order[self._keys.searchsorted(each.keys, sorter=self._order)]
            known = self._keys[places] == each.keys
            np.add.at(self._sums, places[known], each.values[known])
            if not known.all():
                self._strays = Increments.merge([self._strays, each[~known]])
        pool = self.pool
        seen = np.take_along_axis(self._questions, FIRST_ANSWER + pool.answer_slots, axis=1)
        seen = 20 * pool.prior + seen * (~pool.is_open & pool.settings.learn_answers)[:, None]
        self.predicted: Array = seen / seen.sum(axis=1, keepdims=True)
        self.expected_surprise: Array = measure.entropy(self.predicted)

    def plus(self, increments: Increments) -> "Learning":
        other = Learning(self.pool)
        other.apply(self.totals(), increments)
        return other

    def totals(self) -> Increments:
        return Increments.merge([Increments(self._keys, self._sums), self._strays])

    @property
    def nbytes(self) -> int:
        return 4 * self._sums.nbytes

    @property
    def counts(self) -> Counts:
        return Counts(*self._questions[:, :3].T.astype(np.int64))

    def q_values(self) -> Array:
        return np.roll(self.cells[..., 1] / (self.cells[..., 0] + 4), -1, axis=0)
