"""A worker's copies of compiled pools with their learning, which catch up by the logs' new entries."""

import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from itertools import islice
from typing import Any

from cachetools import LRUCache

from asknext import matching
from asknext.learning import Increments, Learning
from asknext.pool import Pool
from asknext_api import keys
from asknext_api.logs import Follower, increments_in
from asknext_api.records import Outcome, unpack
from asknext_api.stores.base import Operation, Store, tail

_RECENT = 32  # increments kept for extensions; one that is further behind starts from the shared totals
_EXTENSION_BYTES = 96 * 2**20  # for all extensions of one pool
_BYTES_PER_QUESTION = 400  # of a compiled pool's lists and arrays, roughly
_BYTES_PER_STORED_BYTE = 8  # of an edition's Python objects, roughly
_BYTES_PER_POOL = 8_000


class GoalIndex:
    """Has the engine index a pool's texts aside, once, so that no goal does it under the pool's lock."""

    def __init__(self, pool: Pool) -> None:
        self._pool, self._lock, self._built = pool, threading.Lock(), False

    def build(self, aside: Callable[[Callable[[], Any]], Any]) -> None:
        with self._lock:
            if not self._built:
                aside(lambda: matching.match(self._pool, ""))
                self._built = True


class LivePool:
    """One revision of a pool. Hold `lock` while using its learning, or an extension's."""

    def __init__(self, tag: str, revision: bytes, pool: Pool, stored_bytes: int) -> None:
        self.tag, self.revision, self.learning = tag, revision, Learning(pool)
        self.stored_bytes, self.index = stored_bytes, GoalIndex(pool)
        self.lock = threading.Lock()
        self.extensions: LRUCache[str, LiveExtension] = LRUCache(  # by member
            _EXTENSION_BYTES, lambda extension: min(extension.nbytes, _EXTENSION_BYTES)
        )
        self.recent: deque[Increments] = deque(maxlen=_RECENT)
        self.version = 0  # rises by one with each of `recent`
        self._cases: dict[bytes, bytes] = {}  # entries, by nonce
        self._own_bytes = _weight(self.learning) + stored_bytes * _BYTES_PER_STORED_BYTE
        self._followers = [Follower(keys.LEARNING, self._learn)]
        if pool.causes:
            self._followers.append(Follower(keys.OUTCOMES, self._conclude))

    @property
    def nbytes(self) -> int:
        return self._own_bytes + int(self.extensions.currsize)

    def run(
        self, store: Store, batch: Sequence[Operation], extension: LiveExtension | None = None
    ) -> list[Any]:
        """Run a batch, and in the same round trip catch up with every write up to its own."""
        followers = [*self._followers, extension.follower] if extension else self._followers
        tails = [tail(each.log, each.last) for each in followers]
        results = store.run(self.tag, [*batch, *tails])
        with self.lock:
            replies = zip(followers, tails, results[len(batch) :], strict=True)
            taken = [follower.take(asked[2], entries) for follower, asked, entries in replies]
        if not all(taken):
            self.run(store, [], extension)
        # Let other requests add their entries too: what follows from the sums is then worked out once.
        time.sleep(0)
        return results[: len(batch)]

    def _learn(self, entries: Sequence[bytes], afresh: bool) -> None:
        increments = increments_in(entries)
        if afresh:
            self.learning = Learning(self.learning.pool)
            self.recent.clear()
            self.version += 1
        self.learning.apply(*increments)
        self.recent.extend(increments)
        self.version += len(increments)

    def _conclude(self, entries: Sequence[bytes], afresh: bool) -> None:
        outcomes = [unpack(entry, Outcome) for entry in entries]
        news = {each.nonce: entry for each, entry in zip(outcomes, entries, strict=True) if each.case}
        withdrawn = {at for each in outcomes for at in each.withdrawn}
        gone = self._cases.keys() - news.keys() if afresh else withdrawn
        removed = [unpack(self._cases.pop(at), Outcome).case for at in gone if at in self._cases]
        added = [each.case for each in outcomes if each.case and each.nonce not in self._cases]
        self._cases |= news
        self.learning.pool = self.learning.pool.with_outcomes(added, [case for case in removed if case])


class LiveExtension:
    """One revision of a user's extension: the shared learning, plus that of their private questions."""

    def __init__(self, base: LivePool, member: str, revision: bytes, pool: Pool, stored_bytes: int) -> None:
        self.revision, self.index = revision, GoalIndex(pool)
        self.follower = Follower(keys.private_learning(member), self._learn)
        self._base, self._private = base, Increments.merge([])
        self._version = base.version
        self._causes = pool.base and pool.base.causes  # outcomes may have changed the base's since
        self._learning = self._afresh(pool)
        self.nbytes = _weight(self._learning) + stored_bytes * _BYTES_PER_STORED_BYTE

    @property
    def learning(self) -> Learning:
        """As recent as the shared pool's."""
        base = self._base
        behind = base.version - self._version
        if behind > len(base.recent):
            self._learning = self._afresh(self._learning.pool)
        elif behind:
            self._learning.apply(*islice(base.recent, len(base.recent) - behind, None))
            self._version = base.version
        causes, pool = base.learning.pool.causes, self._learning.pool
        if causes and causes is not self._causes:
            self._learning.pool, self._causes = pool.with_causes(causes.extended(pool)), causes
        return self._learning

    def _afresh(self, pool: Pool) -> Learning:
        learning = Learning(pool)
        learning.apply(self._base.learning.totals(), self._private)
        self._version = self._base.version
        return learning

    def _learn(self, entries: Sequence[bytes], afresh: bool) -> None:
        increments = increments_in(entries)
        self._private = Increments.merge(increments if afresh else [self._private, *increments])
        if afresh:
            self._learning = self._afresh(self._learning.pool)
        else:
            self._learning.apply(*increments)


def _weight(learning: Learning) -> int:
    pool = learning.pool
    causes = pool.causes.nbytes if pool.causes else 0
    return _BYTES_PER_POOL + len(pool) * _BYTES_PER_QUESTION + learning.nbytes + causes
