"""A worker's copies of compiled pools with their learning, which catch up by the logs' new entries."""

import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from itertools import islice
from typing import Any

from cachetools import LRUCache

from asknext.diagnosis import BeliefModel
from asknext.learning import Delta
from asknext.state.model import Model
from asknext.state.pool import Pool
from asknext_api.config import Config
from asknext_api.persistence import keys
from asknext_api.persistence.changelog import LogCursor, deltas_in
from asknext_api.persistence.outcome_replica import OutcomeReplica
from asknext_api.stores.base import Operation, Store, tail

_RECENT = 32  # deltas kept for extensions; one that is further behind starts from the shared totals
_EXTENSION_BYTES = 96 * 2**20  # for all extensions of one pool
_BYTES_PER_QUESTION = 400  # of a compiled pool's lists and arrays, roughly
_BYTES_PER_STORED_BYTE = 8  # of a revision's Python objects, roughly
_BYTES_PER_POOL = 8_000


class GoalIndex:
    """Indexes a pool's texts in a thread, once, so that no goal does it under the pool's lock."""

    def __init__(self, pool: Pool) -> None:
        self._matcher, self._lock, self._built = pool.matcher, threading.Lock(), False

    def build(self, run_in_thread: Callable[[Callable[[], Any]], Any]) -> None:
        with self._lock:
            if not self._built:
                run_in_thread(lambda: self._matcher.match(""))
                self._built = True


class PoolReplica:
    """One revision of a pool. Hold `lock` while using its model, or an extension's."""

    def __init__(
        self,
        store: Store,
        config: Config,
        partition: str,
        revision: bytes,
        pool: Pool,
        stored_bytes: int,
        refitter: threading.Lock,
    ) -> None:
        self.outcomes = OutcomeReplica(store, config, partition, pool, self._believe, refitter)
        self.partition, self.revision, self.model = partition, revision, Model.of(pool)
        self.stored_bytes, self.index = stored_bytes, GoalIndex(pool)
        self.lock = threading.Lock()
        self.extensions: LRUCache[str, ExtensionReplica] = LRUCache(  # by user
            _EXTENSION_BYTES, lambda extension: min(extension.nbytes, _EXTENSION_BYTES)
        )
        self.recent: deque[Delta] = deque(maxlen=_RECENT)
        self.version = 0  # rises by one with each of `recent`
        self._cursor = LogCursor(keys.LEARNING, self._learn)

    @property
    def nbytes(self) -> int:
        return _nbytes(self.model, self.stored_bytes) + self.outcomes.nbytes + int(self.extensions.currsize)

    def run(
        self, store: Store, batch: Sequence[Operation], extension: ExtensionReplica | None = None
    ) -> list[Any]:
        """Run a batch, and in the same round trip catch up with every write up to its own."""
        cursors = [self._cursor, extension.cursor] if extension else [self._cursor]
        places = [cursor.last for cursor in cursors]
        tails = [tail(cursor.log, cursor.last) for cursor in cursors]
        results = store.run(self.partition, [*batch, *tails])
        with self.lock:
            replies = zip(cursors, places, results[len(batch) :], strict=True)
            taken = [cursor.take(place, entries) for cursor, place, entries in replies]
        if not all(taken):
            self.run(store, [], extension)
        # Let other requests add their entries too: what follows from the statistics is then worked out once.
        time.sleep(0)
        return results[: len(batch)]

    def _learn(self, entries: Sequence[bytes], afresh: bool) -> None:
        deltas = deltas_in(entries)
        if afresh:
            self.model = Model.of(self.model.pool)
            self.recent.clear()
            self.version += 1
        self.model.utility.apply(*deltas)
        self.recent.extend(deltas)
        self.version += len(deltas)

    def _believe(self, belief_model: BeliefModel) -> None:
        with self.lock:
            self.model = self.model.with_belief_model(belief_model)


class ExtensionReplica:
    """One revision of a user's extension: the shared learning, plus that of their private questions."""

    def __init__(self, base: PoolReplica, user: str, revision: bytes, pool: Pool, stored_bytes: int) -> None:
        self.revision, self.index = revision, GoalIndex(pool)
        self.cursor = LogCursor(keys.private_learning(user), self._learn)
        self._base, self._private = base, Delta.merge([])
        self._version = base.version
        self._shared_beliefs = pool.base and pool.base.belief_model  # outcomes may have changed it since
        self._model = self._afresh(pool)
        self.nbytes = _nbytes(self._model, stored_bytes)

    @property
    def model(self) -> Model:
        """As recent as the shared pool's."""
        base = self._base
        behind = base.version - self._version
        if behind > len(base.recent):
            self._model = self._afresh(self._model.pool)
        elif behind:
            self._model.utility.apply(*islice(base.recent, len(base.recent) - behind, None))
            self._version = base.version
        shared_beliefs, pool = base.model.pool.belief_model, self._model.pool
        if shared_beliefs is not self._shared_beliefs:
            self._model = self._model.with_belief_model(shared_beliefs.extended(pool))
            self._shared_beliefs = shared_beliefs
        return self._model

    def _afresh(self, pool: Pool) -> Model:
        self._version = self._base.version
        return Model.of(pool, self._base.model.utility.totals(), self._private)

    def _learn(self, entries: Sequence[bytes], afresh: bool) -> None:
        deltas = deltas_in(entries)
        self._private = Delta.merge(deltas if afresh else [self._private, *deltas])
        if afresh:
            self._model = self._afresh(self._model.pool)
        else:
            self._model.utility.apply(*deltas)


def _nbytes(model: Model, stored_bytes: int) -> int:
    compiled = _BYTES_PER_POOL + len(model.pool) * _BYTES_PER_QUESTION + model.pool.belief_model.nbytes
    return compiled + model.utility.nbytes + stored_bytes * _BYTES_PER_STORED_BYTE
