"""A pool's logs of learning: their entries, how a worker follows one, and how they are kept short."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence, Set
from dataclasses import dataclass, field

from asknext.learning import Delta, without_purged
from asknext.pools.layout import Layout
from asknext_api.persistence import keys
from asknext_api.persistence.records import DeltaEntry, nonce, pack, unpack
from asknext_api.stores.base import Operation, Store, append, squash, tail

# A log is merged each time its length reaches a multiple of the first number. The second says how many
# entries stay as they are, so that a worker that is a little behind need not start over.
_SHARED, _PRIVATE = (512, 128), (32, 4)
_OVERLAP = 128  # entries by which a cursor can get ahead of a reply that is on its way, and know it


@dataclass(slots=True)
class LogCursor:
    """A place in a log. `apply` gets the new entries, and whether they start it afresh."""

    log: str
    apply: Callable[[Sequence[bytes], bool], None]
    last: bytes = b""
    _seen: deque[int] = field(default_factory=lambda: deque(maxlen=_OVERLAP))

    def take(self, asked: bytes, entries: list[bytes]) -> bool:
        """Take in the tail that was read from `asked`. False means that it has to be read again.

        Requests overlap, so another may have moved this cursor on while the tail was on its way.
        """
        if self.last in entries:
            news, afresh = entries[entries.index(self.last) + 1 :], False
        elif self.last == asked:  # this place has been merged away, or lost in a failover
            news, afresh = entries, bool(asked)
        else:
            return bool(entries) and hash(entries[-1]) in self._seen
        if news or afresh:
            self.apply(news, afresh)
            self.last = entries[-1] if entries else b""
            self._seen.extend(map(hash, news))
        return True


def entry_of(delta: Delta) -> bytes:
    """The entry for a delta."""
    return pack(DeltaEntry(nonce(), delta.to_bytes()))


def deltas_in(entries: Iterable[bytes]) -> list[Delta]:
    return [Delta.from_bytes(unpack(entry, DeltaEntry).delta) for entry in entries]


def overgrown(log: str, length: int) -> bool:
    """Whether the append that gave a log this length should have it shortened."""
    return length % _bounds(log)[0] == 0


def compact(store: Store, partition: str, log: str) -> None:
    """Merge the old part of a log into one entry."""
    [entries] = store.run(partition, [tail(log)])
    if old := entries[: -_bounds(log)[1]]:
        store.run(partition, [squash(log, old[-1], entry_of(Delta.merge(deltas_in(old))))])


def purging(log: str, entries: Sequence[bytes], layout: Layout, private_slots: Set[int]) -> list[Operation]:
    """Rewrite a log of learning, which holds `entries`, without what a purge has dropped."""
    if not entries:
        return []
    kept = without_purged(Delta.merge(deltas_in(entries)), layout, private_slots)
    # Workers name their place by the last entry, which therefore has to be a small one.
    return [squash(log, entries[-1], entry_of(kept)), append(log, entry_of(Delta.merge([])))]


def _bounds(log: str) -> tuple[int, int]:
    return _SHARED if log == keys.LEARNING else _PRIVATE
