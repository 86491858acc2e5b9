"""What is known of each user's taste: their latest ratings."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from asknext.arrays import Array, Ints, Mask
from asknext.learning.lessons import Lessons

USED = 48  # ratings from which a taste is inferred
KEPT = 56  # a few more, which move back in when later ones are undone

_COUNT_BYTES = 8
_SLOT, _ERROR = 0, 2


class Recent(NamedTuple):
    """Users' latest ratings, newest first. Each is (users, ratings), with zeros where a user has fewer."""

    slots: Ints
    groups: Ints
    errors: Array  # the rating, less what was expected of anybody in that situation
    quirks: Array  # the same, less what the user's earlier ratings had foretold


@dataclass(slots=True)
class Profiles:
    """Some users' tastes."""

    counts: Ints  # (users,): the ratings that each has given
    ratings: NDArray[np.float32]  # (users, KEPT, the fields of Recent)

    @classmethod
    def empty(cls, users: int) -> "Profiles":
        """Users who have rated nothing."""
        return cls(np.zeros(users, np.int64), np.zeros((users, KEPT, len(Recent._fields)), np.float32))

    def __len__(self) -> int:
        return len(self.counts)

    def __getitem__(self, rows: Ints | Mask) -> "Profiles":
        return Profiles(self.counts[rows], self.ratings[rows])

    def __setitem__(self, rows: Ints | Mask, other: "Profiles") -> None:
        self.counts[rows], self.ratings[rows] = other.counts, other.ratings

    def copy(self) -> "Profiles":
        return Profiles(self.counts.copy(), self.ratings.copy())

    def recent(self) -> Recent:
        fields = self.ratings[:, : min(self._most(), USED)].transpose(2, 0, 1).astype(float, order="C")
        places = fields[:2].astype(np.int64)
        return Recent(places[0], places[1], fields[2], fields[3])

    def record(self, rated: Mask, fields: Array) -> None:
        """Add a rating for some of the users. fields: (the fields of Recent, users)."""
        rows = slice(None) if np.count_nonzero(rated) == len(rated) else rated
        older = min(self._most(), KEPT - 1)
        self.ratings[rows, 1 : older + 1] = self.ratings[rows, :older]
        self.ratings[rows, 0] = fields.T[rows]
        self.counts += rated

    def without(self, lessons: Lessons) -> "Profiles":
        """One user's profile, as if a turn had not been rated."""
        rest, ratings = self.copy(), self.ratings[0]
        if lessons.rated.any() and rest.counts[0]:
            rest.counts -= 1
            same = (ratings[:, _SLOT] == lessons.slots) & (ratings[:, _ERROR] == lessons.errors)
            for place in np.flatnonzero(same)[:1]:
                rest.ratings[0, place:-1], rest.ratings[0, -1] = ratings[place + 1 :], 0
        return rest

    def to_bytes(self) -> bytes:
        """One user's profile."""
        count = self._most()
        return count.to_bytes(_COUNT_BYTES, "little") + self.ratings[0, :count].tobytes()

    @classmethod
    def from_bytes(cls, data: bytes) -> "Profiles":
        profile = cls.empty(1)
        profile.counts[0] = int.from_bytes(data[:_COUNT_BYTES], "little")
        stored = np.frombuffer(data[_COUNT_BYTES:], np.float32)
        profile.ratings.reshape(-1)[: len(stored)] = stored
        return profile

    def _most(self) -> int:
        return int(self.counts[self.counts.argmax()]) if len(self.counts) else 0
