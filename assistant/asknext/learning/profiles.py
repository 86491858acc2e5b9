"""What is known of each user's taste: their latest ratings."""

from dataclasses import dataclass

import numpy as np

from asknext.arrays import Ints, Mask
from asknext.learning.lessons import Lessons

KEPT = 32


@dataclass(slots=True)
class Profiles:
    """(users, KEPT, 2): a slot and +1 or -1, newest first. 0 marks an empty place."""

    ratings: Ints

    @classmethod
    def empty(cls, users: int) -> "Profiles":
        return cls(np.zeros((users, KEPT, 2), np.int64))

    def __len__(self) -> int:
        return len(self.ratings)

    def __getitem__(self, rows: Ints | Mask | slice) -> "Profiles":
        return Profiles(self.ratings[rows].copy())

    def __setitem__(self, rows: Ints | Mask | slice, other: "Profiles") -> None:
        self.ratings[rows] = other.ratings

    def copy(self) -> "Profiles":
        return self[:]

    def to_bytes(self) -> bytes:
        return self.ratings.astype(np.int32).tobytes()

    @classmethod
    def from_bytes(cls, data: bytes) -> "Profiles":
        return (
            cls(np.frombuffer(data, np.int32).reshape(1, KEPT, 2).astype(np.int64)) if data else cls.empty(1)
        )

    def record(self, slots: Ints, ratings: Ints) -> None:
        rows = ratings >= 0
        self.ratings[rows, 1:] = self.ratings[rows, :-1]
        self.ratings[rows, 0, 0], self.ratings[rows, 0, 1] = slots[rows], 2 * ratings[rows] - 1

    def without(self, lessons: Lessons) -> "Profiles":
        """One user's profile as if a turn had not been rated."""
        rest = self.copy()
        for slot, _, rating, _, _ in lessons.table.T:
            for place in np.flatnonzero((rest.ratings[0] == (slot, 2 * rating - 1)).all(axis=1))[:1]:
                rest.ratings[0, place:-1], rest.ratings[0, -1] = rest.ratings[0, place + 1 :], 0
        return rest
