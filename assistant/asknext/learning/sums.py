"""A pool's tallies in one array, with a view of it for each table."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from asknext.arrays import Ints
from asknext.learning import keys
from asknext.learning.increments import Increments


@dataclass(frozen=True)
class Shape:
    """How much of each table a pool needs, and so where each key lies in the array."""

    slots: Ints
    answers: int  # columns that its questions' answers need
    groups: int
    buckets: int
    words: int = 0  # none until a session with a goal is rated

    def tables(self) -> list[tuple[Ints, int]]:
        """The key at which each row starts, and the rows' width."""
        questions = keys.of_slots(self.slots)
        return [
            (np.array([0]), keys.ANSWER_RATES + 2),
            (np.array([keys.CLOCK]), 2),
            (keys.CELLS + keys.ROW * np.arange(self.groups), 3 * self.groups),
            (keys.TEXTBOOK + keys.ROW * np.arange(self.groups), self.groups),
            (keys.PAIRS + keys.ROW * np.arange(self.buckets), self.buckets),
            (keys.GOALS + keys.ROW * np.arange(self.words), self.buckets),
            (questions + keys.RATE, 1),
            (questions + keys.RATINGS, keys.FIRST_ANSWER - keys.RATINGS + self.answers),
        ]

    def keys(self) -> Ints:
        """Every key, in the array's order."""
        return np.concatenate([np.add.outer(rows, np.arange(width)).ravel() for rows, width in self.tables()])

    def places(self, wanted: Ints) -> Ints:
        """Where these keys lie. One that lies nowhere gives -1."""
        lowest, offsets, ends = self._directory
        half_rows = (wanted >> keys.HALF_BITS) - lowest
        there = wanted < ends.take(half_rows, mode="clip")
        return np.where(there, wanted + offsets.take(half_rows, mode="clip"), -1)

    @cached_property
    def _directory(self) -> tuple[int, Ints, Ints]:
        """By half row, from the lowest: what turns its keys into places, and the key at which it ends."""
        starts = np.concatenate([rows for rows, _ in self.tables()])
        widths = np.concatenate([np.full(len(rows), width) for rows, width in self.tables()])
        half_rows = starts >> keys.HALF_BITS
        lowest = int(half_rows.min()) - 1  # an empty half row at either end stands for all beyond
        offsets, ends = np.full((2, half_rows.max() - lowest + 2), np.iinfo(np.int64).min // 2)
        offsets[half_rows - lowest] = widths.cumsum() - widths - starts
        ends[half_rows - lowest] = starts + widths
        return lowest, offsets, ends


class Sums:
    """What increments add up to. It does not matter in which order or in which batches they come."""

    def __init__(self, shape: Shape) -> None:
        self.level = 0  # how often what fades has been halved
        self._newest = 0  # the highest level of any increments: halvings up to there are never taken back
        self._lay_out(shape)

    def add(self, increments: Increments) -> Ints:
        """Add increments, and return the places in `counts.flat` that they changed."""
        self._newest = max(self._newest, increments.level)
        self._fade_to(max(self.level, self._newest))
        increments = increments.at(self.level)
        places = self.shape.places(increments.keys)
        np.add.at(self._flat, places, increments.tallies)
        if np.count_nonzero(places < 0):
            self._flat[-1] = 0
            self._keep(increments[places < 0])
            places = self.shape.places(increments.keys)
        self._fade_to(max(self._newest, int(self.clock)))
        places -= len(self._flat) - 1 - self.counts.size
        return places[places >= 0]

    def totals(self) -> Increments:
        """One set of increments that makes these sums."""
        own = Increments(self.shape.keys(), self._flat[:-1], self.level)[self._flat[:-1] != 0]
        return Increments.merge([own, self._strays]).at(self._newest)

    def copy(self) -> Sums:
        other = Sums(self.shape)
        other._flat[:] = self._flat
        other.level, other._newest, other._strays = self.level, self._newest, self._strays
        return other

    @property
    def clock(self) -> float:
        """Its whole part is the number of halvings, and the rest the evidence for another."""
        return float(self._lasting[0].real)

    @property
    def newcomers(self) -> complex:
        """The number of users who have rated, and the weight of all their ratings."""
        return complex(self._lasting[1])

    @property
    def nbytes(self) -> int:
        return self._flat.nbytes + 2 * self._strays.tallies.nbytes

    def _lay_out(self, shape: Shape) -> None:
        sizes = [len(rows) * width for rows, width in shape.tables()]
        self.shape = shape
        self._flat = np.zeros(sum(sizes) + 1, np.complex128)  # the last place takes what has no other
        self._strays = Increments.merge([])  # such as the learning of a question that has been removed
        self.overall, self._lasting, cells, textbook, pairs, goals, self.rates, counts, _ = np.split(
            self._flat, np.cumsum(sizes)
        )
        self.cells = cells.reshape(shape.groups, shape.groups, 3)
        self.textbook = textbook.reshape(shape.groups, shape.groups)
        self.pairs = pairs.reshape(shape.buckets, shape.buckets)
        self.goals = goals.reshape(shape.words, shape.buckets)
        self.counts = counts.reshape(len(shape.slots), keys.FIRST_ANSWER - keys.RATINGS + shape.answers)

    def _keep(self, strays: Increments) -> None:
        """Set aside what has no place, or make room for it if it is the first about goals."""
        self._strays = Increments.merge([self._strays, strays])
        if not self.shape.words and ((strays.keys >= keys.GOALS) & (strays.keys < keys.QUESTIONS)).any():
            totals, self.level = self.totals(), self._newest
            self._lay_out(replace(self.shape, words=keys.WORDS))
            self.add(totals)

    def _fade_to(self, level: int) -> None:
        if level != self.level:
            self._flat[:-1][keys.fade(self.shape.keys())] *= 2.0 ** (self.level - level)
            self.level = level
