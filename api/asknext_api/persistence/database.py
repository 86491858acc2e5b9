"""One worker's way to the store: its caches, and how it retries a commit."""

import contextlib
import random
import threading
import time
from collections.abc import Callable, Sequence
from typing import Any

from cachetools import LRUCache

from asknext_api.config import Config
from asknext_api.errors import StaleError, UnavailableError
from asknext_api.persistence import changelog, keys
from asknext_api.persistence.keys import Address
from asknext_api.persistence.pool_cache import PoolCache
from asknext_api.stores.base import Operation, Store, get

_CACHED_ADDRESSES = 50_000
_RETRY_SECONDS = 5.0
_QUEUES = 1_024  # locks, which subjects share by their hash


class Database:
    """All that it caches can be read again from the store."""

    def __init__(self, store: Store, config: Config) -> None:
        self.store, self.config = store, config
        self.pools = PoolCache(store, config)
        self._addresses: LRUCache[str, Address] = LRUCache(_CACHED_ADDRESSES)  # by chosen session id
        self._addresses_lock = threading.Lock()
        self._queues = [threading.Lock() for _ in range(_QUEUES)]

    def ping(self) -> None:
        """Raises UnavailableError if the store does not answer."""
        self.store.run(keys.SERVICE, [get(keys.SWEPT)])

    def retrying[**P, T](self, subject: str, attempt: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Read and commit until nobody writes in between. In a worker, rivals over a subject queue up."""
        queue = self._queues[hash(subject) % _QUEUES]
        if not queue.locked():  # a newcomer would spoil the commit of whoever heads the queue
            with contextlib.suppress(StaleError):
                return attempt(*args, **kwargs)
        deadline = time.monotonic() + _RETRY_SECONDS
        with queue:
            while time.monotonic() < deadline:
                with contextlib.suppress(StaleError):
                    return attempt(*args, **kwargs)
                time.sleep(random.random() / 200)
        raise StaleError

    def address_of(self, session_id: str) -> Address | None:
        """Where a session lies, or lay, as far as this worker can tell without the store."""
        with self._addresses_lock:
            return self._addresses.get(session_id) or Address.parse(session_id)

    def remember(self, session_id: str, address: Address) -> Address:
        """Note where a chosen id points, which spares its turns a round trip."""
        with self._addresses_lock:
            self._addresses[session_id] = address
        return address

    def schedule_compaction(self, partition: str, batch: Sequence[Operation], results: Sequence[Any]) -> None:
        """Shorten, in the background, the logs that a batch has left too long."""
        for (verb, log, _, _), length in zip(batch, results, strict=True):
            if verb == "append" and changelog.overgrown(log, length):
                threading.Thread(target=self._compact, args=(partition, log), daemon=True).start()

    def _compact(self, partition: str, log: str) -> None:
        with contextlib.suppress(UnavailableError):  # a later append will ask again
            changelog.compact(self.store, partition, log)
