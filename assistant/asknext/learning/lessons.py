"""What turns taught. A turn keeps its lesson, so that a correction can take back exactly that."""

from dataclasses import dataclass
from itertools import accumulate
from operator import sub

import numpy as np
from msgspec import msgpack
from numpy.typing import NDArray

from asknext.arrays import Ints, Mask
from asknext.learning.increments import Increments
from asknext.learning.tallies import Tallies

_HALF_BYTES = 2


@dataclass(slots=True)
class Lessons:
    """The increments of a wave's turns, and what finds their ratings again in the users' profiles."""

    level: int
    keys: Ints
    halves: NDArray[
        np.float16
    ]  # (keys, 2): tallies at half precision, which makes them fixed-point and short
    rated: Mask  # (turns,), as are the rest
    slots: Ints
    errors: NDArray[np.float16]

    @staticmethod
    def rounded(tallies: Tallies) -> NDArray[np.float16]:
        """Tallies, as `halves` holds them."""
        return tallies.view(np.float64).astype(np.float16).reshape(-1, 2)

    def increments(self) -> Increments:
        return Increments(self.keys, self.halves.astype(np.float64).view(np.complex128).ravel(), self.level)

    def to_bytes(self) -> bytes:
        """One turn's lesson, in about 100 bytes: keys as differences, and a run of equal weights once."""
        keys, weights = self.keys.tolist(), self.halves[:, 1].tobytes()
        while len(weights) > _HALF_BYTES and weights[:-_HALF_BYTES].endswith(weights[-_HALF_BYTES:]):
            weights = weights[:-_HALF_BYTES]
        steps, error = list(map(sub, keys, [0, *keys])), self.errors.tobytes() if self.rated[0] else b""
        return msgpack.encode(
            (self.level, steps, self.halves[:, 0].tobytes(), weights, self.slots.item(), error)
        )

    @classmethod
    def from_bytes(cls, data: bytes) -> "Lessons":
        """No bytes at all teach nothing."""
        level, steps, sums, weights, slot, error = msgpack.decode(data) if data else (0, [], b"", b"", 0, b"")
        weights += weights[-_HALF_BYTES:] * (len(steps) - len(weights) // _HALF_BYTES)
        halves = np.frombuffer(sums + weights, np.float16).reshape(2, -1).T.copy()
        keys = np.array(list(accumulate(steps)), dtype=np.int64)
        return cls(
            level, keys, halves, np.array([bool(error)]), np.array([slot]), np.frombuffer(error, np.float16)
        )
