"""A worker's replicas of the pools that it has lately served."""

import threading

from cachetools import LRUCache

from asknext.pools.revisions import Revision
from asknext.state.pool import Pool
from asknext_api.config import Config
from asknext_api.errors import StaleError
from asknext_api.persistence import keys
from asknext_api.persistence.records import Head, head_in, member_in, unpack
from asknext_api.persistence.replica import ExtensionReplica, PoolReplica
from asknext_api.stores.base import Store, get

_COMPILERS = 1_024  # locks, which pools share by their hash


class PoolCache:
    """By partition. The least recently used go first."""

    def __init__(self, store: Store, config: Config) -> None:
        self._store, self._config = store, config
        self._lock = threading.Lock()
        self._replicas: LRUCache[str, PoolReplica] = LRUCache(
            config.cache_bytes, lambda replica: min(replica.nbytes, config.cache_bytes)
        )
        self._compiling = [threading.Lock() for _ in range(_COMPILERS)]
        self._refitter = threading.Lock()

    def get(self, partition: str) -> PoolReplica | None:
        """This worker's copy of a pool, whatever its revision."""
        with self._lock:
            return self._replicas.get(partition)

    def add(self, partition: str, head: Head, pool: Pool, stored_bytes: int) -> PoolReplica:
        """Cache a compiled pool, which has yet to read its learning and its outcomes."""
        store, config = self._store, self._config
        return self._put(
            PoolReplica(store, config, partition, head.revision, pool, stored_bytes, self._refitter)
        )

    def catch_up(self, replica: PoolReplica, mark: bytes | None) -> None:
        """Have a pool read its new outcomes, and weigh it again if it had any."""
        if replica.outcomes.catch_up(mark):
            self._weigh(replica)

    def _weigh(self, replica: PoolReplica) -> None:
        if self.get(replica.partition) is replica:
            self._put(replica)

    def _put(self, replica: PoolReplica) -> PoolReplica:
        with self._lock:
            self._replicas[replica.partition] = replica
        return replica

    def forget(self, partition: str) -> None:
        with self._lock:
            self._replicas.pop(partition, None)

    def load(self, partition: str, head: Head) -> PoolReplica:
        """The pool under this head, compiled once however many ask. Its learning may lag."""
        with self._compiling[hash(partition) % _COMPILERS]:
            replica = self.get(partition)
            if replica and replica.revision == head.revision:
                return replica
            current, stored = self._store.run(partition, [get(keys.HEAD), get(keys.REVISION)])
            if head_in(current) != head:
                raise StaleError
            pool = self._config.offload(len(stored), lambda: Pool(unpack(stored, Revision)))
            return self.add(partition, head, pool, len(stored))

    def load_extension(self, replica: PoolReplica, user: str, name: str, head: Head) -> ExtensionReplica:
        """A user's extension under this head, with its learning."""
        member, stored = replica.run(self._store, [get(keys.member(user)), get(keys.extension(user, name))])
        if member_in(member).extensions.get(name) != head:
            raise StaleError
        base, size = replica.model.pool, replica.stored_bytes + len(stored)
        pool = self._config.offload(size, lambda: Pool(unpack(stored, Revision), base))
        with replica.lock:
            extension = ExtensionReplica(replica, user, head.revision, pool, len(stored))
            replica.extensions[user] = extension
        self._weigh(replica)
        replica.run(self._store, [], extension)
        return extension
