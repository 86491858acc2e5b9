"""What a wave's turns taught. A turn keeps its update as an undo record, to take back exactly that."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from operator import sub
from typing import NamedTuple

import numpy as np
from msgspec import msgpack
from numpy.typing import NDArray

from asknext.arrays import Array, Ints, Mask
from asknext.learning.statistics.delta import Delta
from asknext.learning.statistics.tally import Tally

type Halves = NDArray[np.float16]  # half precision makes a number fixed-point, and short

_HALF_BYTES = 2
_EMPTY_RECORD = msgpack.encode((0, [], b"", b"", 0, b""))
_NO_RESIDUALS: Halves = np.zeros(0, np.float16)


class Observations(NamedTuple):
    """What to add under some keys. Each is (turns,) or (several, turns). What has no weight adds nothing."""

    keys: Ints
    total: Array
    weight: Array

    @classmethod
    def of(cls, keys: Ints, values: Array | Ints | Mask, weight: Array) -> Observations:
        """Each value, counted with its weight."""
        return cls(keys, values * weight, weight)


@dataclass(slots=True)
class Update:
    """The delta of a wave's turns, and what finds their ratings again in the users' profiles."""

    decay_epoch: int
    keys: Ints
    totals: Halves
    weights: Halves
    slots: Ints  # (turns,)
    crowd_residuals: Halves  # (turns,), or empty if none was rated

    @classmethod
    def of(
        cls,
        decay_epoch: int,
        observations: Sequence[Observations],
        slots: Ints,
        crowd_residuals: Halves = _NO_RESIDUALS,
    ) -> Update:
        keys, totals, weights = (np.concatenate(part, axis=None) for part in zip(*observations, strict=True))
        (kept,) = weights.nonzero()
        rounded = totals.take(kept).astype(np.float16), weights.take(kept).astype(np.float16)
        return cls(decay_epoch, keys.take(kept), *rounded, slots, crowd_residuals)

    def delta(self) -> Delta:
        return Delta(
            self.keys, Tally(self.totals.astype(float), self.weights.astype(float)), self.decay_epoch
        )

    def undo_record(self) -> bytes:
        """One turn's update in about 100 bytes: keys as differences, and the last weight's repeats cut."""
        keys = self.keys.tolist()
        steps = list(map(sub, keys, [0, *keys], strict=False))
        weights = self.weights.tobytes()
        last = weights[-_HALF_BYTES:]
        repeated = last * 2
        while last and weights.endswith(repeated):
            weights = weights.removesuffix(last)
        totals, residual = self.totals.tobytes(), self.crowd_residuals.tobytes()
        return msgpack.encode((self.decay_epoch, steps, totals, weights, self.slots.item(), residual))

    @classmethod
    def from_undo_record(cls, record: bytes) -> Update:
        """An empty record taught nothing."""
        epoch, steps, totals, weights, slot, residual = msgpack.decode(record or _EMPTY_RECORD)
        weights += weights[-_HALF_BYTES:] * (len(steps) - len(weights) // _HALF_BYTES)
        keys = np.array(list(accumulate(steps)), dtype=np.int64)
        totals, weights, residuals = (np.frombuffer(each, np.float16) for each in (totals, weights, residual))
        return cls(epoch, keys, totals, weights, np.array([slot]), residuals)
