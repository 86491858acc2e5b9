"""Additions to a pool's sums. They commute, so workers need no lock, and subtracting one undoes it."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from asknext.arrays import Array, Ints, Mask

COLUMNS = 64  # a key is row × COLUMNS + column
ASKED, RATED, USEFUL, FIRST_ANSWER = range(4)  # columns whose row is a slot
VISITS, REWARD = 32, 33  # columns whose row is a cell of the Q-table


@dataclass(frozen=True, slots=True, eq=False)
class Increments:
    """Fixed-point values to add, by key."""

    keys: Ints
    values: Array

    def __neg__(self) -> "Increments":
        return Increments(self.keys, -self.values)

    def __bool__(self) -> bool:
        return bool(len(self.keys))

    def __getitem__(self, kept: Mask) -> "Increments":
        return Increments(self.keys[kept], self.values[kept])

    def to_bytes(self) -> bytes:
        return self.keys.tobytes() + self.values.tobytes()

    @classmethod
    def from_bytes(cls, data: bytes) -> "Increments":
        keys, values = np.frombuffer(data, np.int64).reshape(2, -1)
        return cls(keys, values.view(np.float64))

    @classmethod
    def merge(cls, parts: Iterable["Increments"]) -> "Increments":
        """One that does what all of them do."""
        every = [cls.from_bytes(b""), *parts]
        keys, places = np.unique(np.concatenate([each.keys for each in every]), return_inverse=True)
        values = np.bincount(places, np.concatenate([each.values for each in every])).astype(float)
        return cls(keys, values)[values != 0]

    def split(self) -> tuple["Increments", "Increments"]:
        """What everybody may learn, and what belongs to a user's private questions."""
        return self[self.keys >= 0], self[self.keys < 0]

    def without_slots(self, slots: set[int]) -> "Increments":
        """All but what these questions have learned."""
        rows, columns = np.divmod(self.keys, COLUMNS)
        return self[~np.isin(rows, list(slots)) | (columns >= VISITS)]
