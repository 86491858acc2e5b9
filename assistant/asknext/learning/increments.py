"""Additions to a pool's sums. They commute, so workers need no lock, and subtracting one undoes it."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from asknext.arrays import Ints, Mask
from asknext.learning import keys
from asknext.learning.tallies import Tallies

_LEVEL_BYTES = 8
_ENTRY_BYTES = 24  # a key and a tally


@dataclass(slots=True, eq=False)
class Increments:
    """Tallies to add, by key. They are fixed-point: multiples of 2⁻²⁴, which floats add without rounding.

    `level` is how often the pool's learning had been halved when they were made.
    """

    keys: Ints
    tallies: Tallies
    level: int = 0

    def __neg__(self) -> Increments:
        return Increments(self.keys, -self.tallies, self.level)

    def __bool__(self) -> bool:
        return bool(len(self.keys))

    def __getitem__(self, kept: Mask) -> Increments:
        return Increments(self.keys[kept], self.tallies[kept], self.level)

    def at(self, level: int) -> Increments:
        """What is left of them when the pool's learning has been halved `level` times."""
        if level == self.level:
            return self
        scale = np.where(keys.fade(self.keys), 2.0 ** (self.level - level), 1.0)
        return Increments(self.keys, self.tallies * scale, level)

    @classmethod
    def merge(cls, parts: Iterable[Increments]) -> Increments:
        """One that does what all of them do, with each key once."""
        every = [_NONE, *parts]
        level = max(each.level for each in every)
        distinct, places = np.unique(np.concatenate([each.keys for each in every]), return_inverse=True)
        tallies = np.zeros(len(distinct), np.complex128)
        np.add.at(tallies, places, np.concatenate([each.at(level).tallies for each in every]))
        return cls(distinct, tallies, level)[tallies != 0]

    def split(self) -> tuple[Increments, Increments]:
        """What everybody may learn, and what belongs to a user's private questions."""
        private = self.keys < 0
        if not np.count_nonzero(private):
            return self, _NONE
        return self[~private], self[private]

    def without_slots(self, slots: set[int]) -> Increments:
        """All but these questions' own rows."""
        rows = keys.of_slots(np.array(list(slots), dtype=np.int64))
        return self[~np.isin(self.keys - self.keys % keys.ROW, rows)]

    def to_bytes(self) -> bytes:
        return self.level.to_bytes(_LEVEL_BYTES, "little") + self.keys.tobytes() + self.tallies.tobytes()

    @classmethod
    def from_bytes(cls, data: bytes) -> Increments:
        count = len(data) // _ENTRY_BYTES
        found = np.frombuffer(data, np.int64, count, _LEVEL_BYTES)
        tallies = np.frombuffer(data, np.complex128, count, _LEVEL_BYTES + found.nbytes)
        return cls(found, tallies, int.from_bytes(data[:_LEVEL_BYTES], "little"))


_NONE = Increments(np.zeros(0, np.int64), np.zeros(0, np.complex128))
