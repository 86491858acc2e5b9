"""What turns taught. A turn keeps its lesson, so that a correction can take back exactly that."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from operator import sub
from typing import NamedTuple

import numpy as np
from msgspec import msgpack
from numpy.typing import NDArray

from asknext.arrays import Array, Ints, Mask
from asknext.learning.increments import Increments

Halves = NDArray[np.float16]  # half precision makes a number fixed-point, and short

_HALF_BYTES = 2
_NO_ERRORS: Halves = np.zeros(0, np.float16)


class Entries(NamedTuple):
    """Tallies to add. Each is (entries, turns); an entry with no weight adds nothing."""

    keys: Ints
    sums: Array
    weights: Array

    @classmethod
    def of_means(cls, keys: Ints, values: Array | Ints, weights: Array) -> Entries:
        """Each value, counted with its weight."""
        return cls(keys, values * weights, weights)


@dataclass(slots=True)
class Lessons:
    """The increments of a wave's turns, and what finds their ratings again in the users' profiles."""

    level: int
    keys: Ints
    sums: Halves
    weights: Halves
    rated: Mask  # (turns,), as are the rest
    slots: Ints
    errors: Halves

    @classmethod
    def of(
        cls, level: int, entries: Sequence[Entries], rated: Mask, slots: Ints, errors: Halves = _NO_ERRORS
    ) -> Lessons:
        keys, sums, weights = map(np.concatenate, zip(*entries, strict=True))
        kept = weights != 0
        halves = sums[kept].astype(np.float16), weights[kept].astype(np.float16)
        return cls(level, keys[kept], *halves, rated, slots, errors)

    def increments(self) -> Increments:
        tallies = np.empty(len(self.keys), np.complex128)
        tallies.real, tallies.imag = self.sums, self.weights
        return Increments(self.keys, tallies, self.level)

    def to_bytes(self) -> bytes:
        """One turn's lesson, in about 100 bytes: keys as differences, and the last weight's repeats cut."""
        keys, weights = self.keys.tolist(), self.weights.tobytes()
        last = weights[-_HALF_BYTES:]
        while last and weights.endswith(last * 2):
            weights = weights.removesuffix(last)
        steps = list(map(sub, keys, [0, *keys], strict=False))
        return msgpack.encode(
            (self.level, steps, self.sums.tobytes(), weights, self.slots.item(), self.errors.tobytes())
        )

    @classmethod
    def from_bytes(cls, data: bytes) -> Lessons:
        """No bytes at all teach nothing."""
        level, steps, sums, weights, slot, error = msgpack.decode(data) if data else (0, [], b"", b"", 0, b"")
        weights += weights[-_HALF_BYTES:] * (len(steps) - len(weights) // _HALF_BYTES)
        keys = np.array(list(accumulate(steps)), dtype=np.int64)
        sums, weights, errors = (np.frombuffer(each, np.float16) for each in (sums, weights, error))
        return cls(level, keys, sums, weights, np.array([bool(error)]), np.array([slot]), errors)
