"""What is known of each user's taste: their latest ratings."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from asknext import hyperparameters as hp
from asknext.arrays import Array, Ints, Mask
from asknext.learning.statistics import Update

KEPT = hp.PROFILE_RATINGS + hp.PROFILE_SPARE_RATINGS

_COUNT_BYTES = 8
_SLOT, _TOPIC, _CROWD_RESIDUAL, _USER_RESIDUAL = _FIELDS = range(4)


class History(NamedTuple):
    """Users' latest ratings, newest first: (ratings, users), with zeros where a user has fewer."""

    slots: Ints
    topics: Ints
    crowd_residuals: Array  # the rating, less what was expected of anybody in that situation
    user_residuals: Array  # the rating, less what was expected of this user
    shared_residuals: Array  # the same, but 0 for a private question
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
        counts, longest = self.counts[rows], self._longest()
        some = Profiles.empty(len(counts))
        some.counts, some.ratings[:longest] = counts, self.ratings[:longest, rows]
        return some

    def __setitem__(self, rows: Ints | Mask, other: Profiles) -> None:
        longest = max(self._longest(), other._longest())
        self.counts[rows], self.ratings[:longest, rows] = other.counts, other.ratings[:longest]

    def copy(self) -> Profiles:
        return Profiles(self.counts.copy(), self.ratings.copy())

    def history(self) -> History:
        """The ratings from which tastes are inferred."""
        latest = self.ratings[: min(self._longest(), hp.PROFILE_RATINGS)]
        fields = latest.transpose(2, 0, 1).astype(float, order="C")
        places = fields[:_CROWD_RESIDUAL].astype(np.int64)
        counts = np.minimum(self.counts, hp.PROFILE_RATINGS)
        slots, residuals = places[_SLOT], fields[_USER_RESIDUAL]
        return History(
            slots, places[_TOPIC], fields[_CROWD_RESIDUAL], residuals, residuals * (slots >= 0), counts
        )

    def record(self, rated: Mask, fields: Array) -> None:
        """Add a rating for some of the users. fields: (4, users), the first four of `History`'s."""
        rows = slice(None) if np.count_nonzero(rated) == len(rated) else rated
        older = min(self._longest(), KEPT - 1)
        self.ratings[1 : older + 1, rows] = self.ratings[:older, rows]
        self.ratings[0, rows] = fields.T[rows]
        self.counts += rated

    def without(self, update: Update) -> Profiles:
        """One user's profile, as if the turn that made this update had not been rated."""
        rest, ratings = self.copy(), self.ratings[:, 0]
        if len(update.crowd_residuals) and rest.counts[0]:
            rest.counts -= 1
            same_question = ratings[:, _SLOT] == update.slots
            same_rating = ratings[:, _CROWD_RESIDUAL] == update.crowd_residuals
            for place in np.flatnonzero(same_question & same_rating)[:1]:
                rest.ratings[place:-1], rest.ratings[-1] = self.ratings[place + 1 :], 0
        return rest

    def to_bytes(self) -> bytes:
        """One user's profile."""
        count = self._longest()
        return count.to_bytes(_COUNT_BYTES, "little") + self.ratings[:count].tobytes()

    @classmethod
    def from_bytes(cls, data: bytes) -> Profiles:
        """No bytes at all are a user who has rated nothing."""
        profile = cls.empty(1)
        profile.counts[0] = int.from_bytes(data[:_COUNT_BYTES], "little")
        stored = np.frombuffer(data[_COUNT_BYTES:], np.float32)
        profile.ratings.reshape(-1)[: len(stored)] = stored
        return profile

    def _longest(self) -> int:
        """The most ratings that any of the users has given."""
        return self.counts.item(self.counts.argmax()) if len(self.counts) else 0
