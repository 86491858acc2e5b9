"""What every use case works with: the store, the worker's caches, and the way to retry a commit."""

import contextlib
import operator
import random
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from cachetools import LRUCache

from asknext.edition import Edition
from asknext.pool import Pool
from asknext_api import keys, logs
from asknext_api.errors import StaleError, UnavailableError
from asknext_api.live import LiveExtension, LivePool
from asknext_api.records import Head, head_in, member_in, unpack
from asknext_api.stores.base import Operation, Store, get

IDLE_SECONDS = 24 * 3600  # how long a session without a turn is kept
_CACHED_ADDRESSES = 50_000
_HEAVY_BYTES = 200_000  # input from which work leaves the event loop
_RETRY_SECONDS = 5.0
_QUEUES = 1_024  # locks, which subjects share by their hash


@dataclass(frozen=True)
class Config:
    """What an operator may set."""

    rate_limit: int = 600  # calls a minute with one user's token
    retention: int = 0  # seconds that a session is kept after its last change; 0 is for good
    cache_bytes: int = 512 * 2**20  # of compiled pools, in each worker
    aside: Callable[[Callable[[], Any]], Any] = operator.call  # runs slow work while other requests go on


class Service:
    """One worker's state. All that it caches can be read again from the store."""

    def __init__(self, store: Store, config: Config) -> None:
        self.store, self.config = store, config
        self._lock = threading.Lock()  # for the caches
        self._addresses: LRUCache[str, keys.Address] = LRUCache(_CACHED_ADDRESSES)  # by chosen session id
        self._pools: LRUCache[str, LivePool] = LRUCache(
            config.cache_bytes, lambda live: min(live.nbytes, config.cache_bytes)
        )
        self._compiling = [threading.Lock() for _ in range(_QUEUES)]
        self._retrying = [threading.Lock() for _ in range(_QUEUES)]

    def retrying[**P, T](self, subject: str, attempt: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Read and commit until nobody writes in between. In a worker, rivals over a subject queue up."""
        queue = self._retrying[hash(subject) % _QUEUES]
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

    def heavy[T](self, size: int, work: Callable[[], T]) -> T:
        """Do work on `size` bytes of input, aside if that is a lot."""
        result: T = self.config.aside(work) if size > _HEAVY_BYTES else work()
        return result

    def address_of(self, session_id: str) -> keys.Address | None:
        """Where a session lies, or lay, as far as this worker can tell without the store."""
        with self._lock:
            return self._addresses.get(session_id) or keys.Address.parse(session_id)

    def remember(self, session_id: str, address: keys.Address) -> keys.Address:
        """Note where a chosen id points, which spares its turns a round trip."""
        with self._lock:
            self._addresses[session_id] = address
        return address

    def cached(self, tag: str) -> LivePool | None:
        """This worker's copy of a pool, whatever its revision."""
        with self._lock:
            return self._pools.get(tag)

    def keep(self, live: LivePool) -> LivePool:
        """Cache a pool, or weigh it again."""
        with self._lock:
            self._pools[live.tag] = live
        return live

    def forget(self, tag: str) -> None:
        with self._lock:
            self._pools.pop(tag, None)

    def live_pool(self, tag: str, head: Head) -> LivePool:
        """The pool under this head, compiled once however many ask. Its learning may lag."""
        with self._compiling[hash(tag) % _QUEUES]:
            live = self.cached(tag)
            if live and live.revision == head.revision:
                return live
            current, edition = self.store.run(tag, [get(keys.HEAD), get(keys.EDITION)])
            if head_in(current) != head:
                raise StaleError
            pool = self.heavy(len(edition), lambda: Pool(unpack(edition, Edition)))
            return self.keep(LivePool(tag, head.revision, pool, len(edition)))

    def live_extension(self, live: LivePool, member: str, name: str, head: Head) -> LiveExtension:
        """A member's extension under this head, with its learning."""
        record, edition = live.run(self.store, [get(keys.member(member)), get(keys.extension(member, name))])
        if member_in(record).extensions.get(name) != head:
            raise StaleError
        base = live.learning.pool
        pool = self.heavy(live.stored_bytes + len(edition), lambda: Pool(unpack(edition, Edition), base))
        with live.lock:
            extension = LiveExtension(live, member, head.revision, pool, len(edition))
            live.extensions[member] = extension
        if self.cached(live.tag) is live:
            self.keep(live)
        live.run(self.store, [], extension)
        return extension

    def tend(self, tag: str, batch: Sequence[Operation], results: Sequence[Any]) -> None:
        """Shorten, in the background, the logs that a batch has left too long."""
        for (verb, log, _, _), length in zip(batch, results, strict=True):
            if verb == "append" and logs.overgrown(log, length):
                threading.Thread(target=self._shorten, args=(tag, log), daemon=True).start()

    def _shorten(self, tag: str, log: str) -> None:
        with contextlib.suppress(UnavailableError):  # a later append will ask again
            logs.shorten(self.store, tag, log)
