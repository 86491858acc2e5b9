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
_SLOT, _GROUP, _ERROR, _QUIRK = _FIELDS = range(4)


class Recent(NamedTuple):
    """Users' latest ratings, newest first: (ratings, users), with zeros where a user has fewer."""

    slots: Ints
    groups: Ints
    errors: Array  # the rating, less what was expected of anybody in that situation
    quirks: Array  # the rating, less what was expected of this user
    shared_quirks: Array  # 0 for a private question
    counts: Ints  # (users,)


@dataclass(slots=True)
class Profiles:
    """Some users' tastes."""

    counts: Ints  # (users,): all the ratings that each has given
    ratings: NDArray[np.float32]  # (KEPT, users, fields)

    @classmethod
    def empty(cls, users: int) -> Profiles:
        """Users who have rated nothing."""
        return cls(np.zeros(users, np.int64), np.zeros((KEPT, users, len(_FIELDS)), np.float32))

    def __len__(self) -> int:
        return len(self.counts)

    def __getitem__(self, rows: Ints | Mask) -> Profiles:
        some, most = Profiles.empty(len(self.counts[rows])), self._most()
        some.counts, some.ratings[:most] = self.counts[rows], self.ratings[:most, rows]
        return some

    def __setitem__(self, rows: Ints | Mask, other: Profiles) -> None:
        most = max(self._most(), other._most())
        self.counts[rows], self.ratings[:most, rows] = other.counts, other.ratings[:most]

    def copy(self) -> Profiles:
        return Profiles(self.counts.copy(), self.ratings.copy())

    def recent(self) -> Recent:
        """The ratings from which tastes are inferred."""
        fields = self.ratings[: min(self._most(), USED)].transpose(2, 0, 1).astype(float, order="C")
        places, quirks = fields[:_ERROR].astype(np.int64), fields[_QUIRK]
        slots, counts = places[_SLOT], np.minimum(self.counts, USED)
        return Recent(slots, places[_GROUP], fields[_ERROR], quirks, quirks * (slots >= 0), counts)

    def record(self, rated: Mask, fields: Array) -> None:
        """Add a rating for some of the users. fields: (4, users): slot, group, error and quirk."""
        rows = slice(None) if np.count_nonzero(rated) == len(rated) else rated
        older = min(self._most(), KEPT - 1)
        self.ratings[1 : older + 1, rows] = self.ratings[:older, rows]
        self.ratings[0, rows] = fields.T[rows]
        self.counts += rated

    def without(self, lessons: Lessons) -> Profiles:
        """One user's profile, as if a turn had not been rated."""
        rest, ratings = self.copy(), self.ratings[:, 0]
        if lessons.rated.any() and rest.counts[0]:
            rest.counts -= 1
            same = (ratings[:, _SLOT] == lessons.slots) & (ratings[:, _ERROR] == lessons.errors)
            for place in np.flatnonzero(same)[:1]:
                rest.ratings[place:-1], rest.ratings[-1] = self.ratings[place + 1 :], 0
        return rest

    def to_bytes(self) -> bytes:
        """One user's profile."""
        count = self._most()
        return count.to_bytes(_COUNT_BYTES, "little") + self.ratings[:count].tobytes()

    @classmethod
    def from_bytes(cls, data: bytes) -> Profiles:
        profile = cls.empty(1)
        profile.counts[0] = int.from_bytes(data[:_COUNT_BYTES], "little")
        stored = np.frombuffer(data[_COUNT_BYTES:], np.float32)
        profile.ratings.reshape(-1)[: len(stored)] = stored
        return profile

    def _most(self) -> int:
        return self.counts.item(self.counts.argmax()) if len(self.counts) else 0
