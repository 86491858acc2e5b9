"""The store on Redis. A batch is one script, and its partition is the hash tag of all its keys."""

import hashlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from redis import exceptions

from asknext_api.errors import StaleError, UnavailableError
from asknext_api.stores.base import Kind, Operation
from asknext_api.stores.redis_links import link_to

_SCRIPT = Path(__file__).with_name("batch.lua").read_bytes()
_SHA = hashlib.sha1(_SCRIPT, usedforsecurity=False).hexdigest()
_PREFIX = "asknext:{"
_TYPES = {"value": "string", "index": "zset", "log": "list"}
_FAILURES = (exceptions.RedisError, exceptions.RedisClusterException, OSError)
_CAUSES = (
    (exceptions.OutOfMemoryError, "Redis is full, and nothing was written."),
    (exceptions.AuthenticationError, "Redis refuses the store's user name or password."),
    (exceptions.MovedError, "this Redis is part of a Cluster: name it with redis+cluster://."),
    (exceptions.TimeoutError, "Redis does not answer in time."),
    (exceptions.ResponseError, "Redis refuses the command."),
)


class RedisStore:
    """One server, a Cluster, or the primary that Sentinels name."""

    def __init__(self, url: str) -> None:
        self._link = link_to(url)

    def run(self, partition: str, batch: Sequence[Operation]) -> list[Any]:
        prefix = f"{_PREFIX}{partition}}}:"
        keys: list[str] = []
        arguments: list[str | bytes | int] = []
        for verb, key, first, second in batch:
            keys.append(prefix + key)
            arguments += verb, first, second
        try:
            try:
                results = self._link.send("EVALSHA", _SHA, len(keys), *keys, *arguments)
            except exceptions.NoScriptError:
                results = self._link.send("EVAL", _SCRIPT, len(keys), *keys, *arguments)
        except _FAILURES as error:
            raise _unavailable(error) from error
        if not isinstance(results, list):
            raise StaleError
        return results

    def keys(self, kind: Kind) -> Iterator[tuple[str, str]]:
        try:
            for name in self._link.scan(f"{_PREFIX}*", _TYPES[kind]):
                partition, _, key = name.decode().removeprefix(_PREFIX).partition("}:")
                yield partition, key
        except _FAILURES as error:
            raise _unavailable(error) from error

    def close(self) -> None:
        self._link.close()


def _unavailable(error: Exception) -> UnavailableError:
    """In our own words, since Redis's can hold addresses and arguments."""
    causes = (cause for kind, cause in _CAUSES if isinstance(error, kind))
    return UnavailableError(next(causes, "Redis cannot be reached."))
