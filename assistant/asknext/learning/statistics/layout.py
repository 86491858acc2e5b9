"""Where each key lies in a pool's dense array of statistics."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from asknext.arrays import Ints
from asknext.learning.statistics import keys


class Block(NamedTuple):
    """Rows of equal width that lie one after another."""

    first_keys: Ints
    width: int

    @property
    def size(self) -> int:
        return len(self.first_keys) * self.width


@dataclass(frozen=True)
class DenseLayout:
    """How much of each table a pool needs."""

    slots: Ints
    answers: int  # columns that its questions' answers need
    groups: int
    buckets: int
    words: int = 0  # none until a session with a goal is rated

    def blocks(self) -> dict[str, Block]:
        """The tables, in the array's order."""
        questions = keys.question(self.slots)
        return {
            "overall": Block(np.array([0]), keys.RATE_BY_ANSWER + 2),
            "lasting": Block(np.array([keys.CUSUM]), keys.HALVING_VOTES - keys.CUSUM + 1),
            "transitions": Block(keys.TRANSITIONS + keys.ROW * np.arange(self.groups), 3 * self.groups),
            "textbook": Block(keys.TEXTBOOK + keys.ROW * np.arange(self.groups), self.groups),
            "pairs": Block(keys.PAIRS + keys.ROW * np.arange(self.buckets), self.buckets),
            "goals": Block(keys.GOALS + keys.ROW * np.arange(self.words), self.buckets),
            "rates": Block(questions + keys.RATE, 1),
            "counts": Block(questions + keys.RATINGS, keys.FIRST_ANSWER - keys.RATINGS + self.answers),
        }

    def keys(self) -> Ints:
        """Every key, in the array's order."""
        blocks = self.blocks().values()
        return np.concatenate([np.add.outer(first, np.arange(width)).ravel() for first, width in blocks])

    def places(self, wanted: Ints) -> Ints:
        """Where these keys lie. One that lies nowhere gives -1."""
        lowest, offsets, ends = self._directory
        half_rows = (wanted >> keys.HALF_BITS) - lowest
        there = wanted < ends.take(half_rows, mode="clip")
        return np.where(there, wanted + offsets.take(half_rows, mode="clip"), -1)

    @cached_property
    def _directory(self) -> tuple[int, Ints, Ints]:
        """By half row, from the lowest: what turns its keys into places, and the key at which it ends."""
        blocks = self.blocks().values()
        starts = np.concatenate([block.first_keys for block in blocks])
        widths = np.concatenate([np.full(len(block.first_keys), block.width) for block in blocks])
        half_rows = starts >> keys.HALF_BITS
        lowest = int(half_rows.min()) - 1  # an empty half row at either end stands for all beyond
        offsets, ends = np.full((2, half_rows.max() - lowest + 2), np.iinfo(np.int64).min // 2)
        offsets[half_rows - lowest] = widths.cumsum() - widths - starts
        ends[half_rows - lowest] = starts + widths
        return lowest, offsets, ends
