"""Additions to a pool's statistics. They commute, so workers need no lock, and subtracting one undoes it."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from asknext.arrays import Ints, Mask
from asknext.learning.statistics import keys
from asknext.learning.statistics.tally import Tally

_EPOCH_BYTES = 8
_ENTRY_BYTES = 24  # a key, a total and a weight


@dataclass(slots=True, eq=False)
class Delta:
    """Tallies to add, by key. They are fixed-point: multiples of 2⁻²⁴, which floats add without rounding.

    `decay_epoch` is how often the pool's learning had been halved when they were made.
    """

    keys: Ints
    tally: Tally
    decay_epoch: int = 0

    def __neg__(self) -> Delta:
        return Delta(self.keys, self.tally * -1.0, self.decay_epoch)

    def __bool__(self) -> bool:
        return bool(len(self.keys))

    def __getitem__(self, kept: Mask) -> Delta:
        return Delta(self.keys[kept], self.tally[kept], self.decay_epoch)

    def decayed_to(self, epoch: int) -> Delta:
        """What is left of it once a delta of that epoch, which is its own or a later one, has come."""
        if epoch == self.decay_epoch:
            return self
        return self[~keys.expires(self.keys)].rescaled_to(epoch)

    def rescaled_to(self, epoch: int) -> Delta:
        """The same sums, in the units of another epoch."""
        if epoch == self.decay_epoch:
            return self
        factors = np.where(keys.decays(self.keys), 2.0 ** (self.decay_epoch - epoch), 1.0)
        return Delta(self.keys, self.tally * factors, epoch)

    def nonzero(self) -> Delta:
        """Without the entries that add nothing."""
        return self[(self.tally.total != 0) | (self.tally.weight != 0)]

    @classmethod
    def merge(cls, deltas: Iterable[Delta]) -> Delta:
        """One that does what all of them do, with each key once."""
        parts = [EMPTY, *deltas]
        epoch = max(part.decay_epoch for part in parts)
        parts = [part.decayed_to(epoch) for part in parts]
        tallies = [part.tally for part in parts]
        distinct, places = np.unique(np.concatenate([part.keys for part in parts]), return_inverse=True)
        merged = Tally(np.zeros(len(distinct)), np.zeros(len(distinct)))
        np.add.at(merged.total, places, np.concatenate([tally.total for tally in tallies]))
        np.add.at(merged.weight, places, np.concatenate([tally.weight for tally in tallies]))
        return cls(distinct, merged, epoch).nonzero()

    def split(self) -> tuple[Delta, Delta]:
        """What everybody may learn, and what belongs to a user's private questions."""
        private = self.keys < 0
        if not np.count_nonzero(private):
            return self, EMPTY
        return self[~private], self[private]

    def to_bytes(self) -> bytes:
        """The epoch, the keys, and then a total and a weight for each key."""
        pairs = np.array([self.tally.total, self.tally.weight]).tobytes(order="F")
        return self.decay_epoch.to_bytes(_EPOCH_BYTES, "little") + self.keys.tobytes() + pairs

    @classmethod
    def from_bytes(cls, data: bytes) -> Delta:
        count = len(data) // _ENTRY_BYTES
        found = np.frombuffer(data, np.int64, count, _EPOCH_BYTES)
        pairs = np.frombuffer(data, np.float64, 2 * count, _EPOCH_BYTES + found.nbytes)
        return cls(found, Tally(pairs[::2], pairs[1::2]), int.from_bytes(data[:_EPOCH_BYTES], "little"))


EMPTY = Delta(np.zeros(0, np.int64), Tally(np.zeros(0), np.zeros(0)))
