"""Who is in a wave, and their luck.

Luck is a hash of the run's seed, the session and what it is for. It is not a stream of numbers, so a session
has the same luck under every policy, in whatever wave it falls and whatever was asked before.
"""

import zlib
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from asknext.arrays import Array, Ints, Mask, mix

Bits = NDArray[np.uint64]

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True, slots=True)
class Visitors:
    """The sessions of a wave. Every array has a row for each."""

    sessions: Ints  # numbered in order of arrival
    people: Ints  # one who returns keeps their number
    visit: int  # 0 for a first
    person_keys: Bits
    session_keys: Bits

    @classmethod
    def of(cls, seed: int, sessions: Ints, people: Ints, visit: int) -> Visitors:
        """These people, on this visit of the run with this seed."""
        person_keys = _hash(_hash(np.array([seed], dtype=np.uint64), 0), people)
        return cls(sessions, people, visit, person_keys, _hash(person_keys, visit))

    def __len__(self) -> int:
        return len(self.sessions)

    def __getitem__(self, rows: Ints | Mask) -> Visitors:
        return Visitors(
            self.sessions[rows],
            self.people[rows],
            self.visit,
            self.person_keys[rows],
            self.session_keys[rows],
        )

    @property
    def seeds(self) -> Bits:
        """The seeds with which their sessions start."""
        return _hash(self.session_keys, _number("seed")) >> np.uint64(1)

    def luck(self, purpose: str, counter: Ints | int = 0) -> Array:
        """A uniform number for each session. `counter`, such as the question, picks one of many."""
        return _uniform(_hash(self.session_keys, _number(purpose) + counter))

    def chance(self, probability: Array | float, purpose: str, counter: Ints | int = 0) -> Mask:
        """Whether something with this probability happens in each session."""
        return self.luck(purpose, counter) < probability

    def trait(self, purpose: str) -> Array:
        """A uniform number for each person, the same on every visit."""
        return _uniform(_hash(self.person_keys, _number(purpose)))


def _number(purpose: str) -> int:
    return zlib.crc32(purpose.encode()) << 30


def _hash(keys: Bits, counter: Ints | int) -> Bits:
    """SplitMix64's output at step `counter` from the state `keys`."""
    return mix(keys + np.atleast_1d(counter + 1).astype(np.uint64) * _GOLDEN)


def _uniform(bits: Bits) -> Array:
    return np.asarray((bits >> 11) * 2.0**-53)
