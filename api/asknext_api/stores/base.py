"""The interface of a store: values, indexes and logs, changed by batches of operations under one partition.

A batch is atomic, and holds its `expect` operations first. It must be safe to send twice, which one that
appends achieves by expecting a value that it also changes.
"""

import time
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, Literal, Protocol

Kind = Literal["value", "index", "log"]
Operation = tuple[str, str, bytes, bytes | int]  # a verb, a key and two arguments


class Store(Protocol):
    """Knows nothing of the game."""

    def run(self, partition: str, batch: Sequence[Operation]) -> list[Any]:
        """Do all of the batch or none of it, and return a result for each operation.

        Raises StaleError if an expectation fails, and UnavailableError if the store does.
        """

    def keys(self, kind: Kind) -> Iterator[tuple[str, str]]:
        """The partition and key of everything of one kind, at least once each and in no order."""

    def close(self) -> None:
        """Let go of connections."""


def expect(key: str, value: bytes | None) -> Operation:
    """Go on only if the value is this one, or with None, absent."""
    return "expect", key, value or b"", 0


def get(key: str) -> Operation:
    """Gives the value, or None."""
    return "get", key, b"", 0


def lifetime(key: str) -> Operation:
    """Gives the seconds that a value has left, or 0 if it does not expire."""
    return "lifetime", key, b"", 0


def put(key: str, value: bytes, seconds: int = 0) -> Operation:
    """Set a value, which is never empty, for `seconds` or for good."""
    return "put", key, value, seconds


def count(key: str, seconds: int) -> Operation:
    """Add one to a counter that lasts `seconds` from its first use. Gives the count."""
    return "count", key, b"", seconds


def delete(key: str) -> Operation:
    """Remove a value, an index or a log."""
    return "delete", key, b"", 0


def add(index: str, name: str) -> Operation:
    """Put a name into an index, which is a sorted set."""
    return "add", index, name.encode(), 0


def drop(index: str, name: str) -> Operation:
    """Take a name out of an index."""
    return "drop", index, name.encode(), 0


def page(index: str, after: str, limit: int) -> Operation:
    """Gives the next `limit` names, as bytes."""
    return "page", index, after.encode(), limit


def append(log: str, entry: bytes) -> Operation:
    """Add an entry, unlike any other, to the end of a log. Gives the log's length."""
    return "append", log, entry, 0


def push(log: str, entry: bytes) -> Operation:
    """The same for a long log, which it does not count."""
    return "push", log, entry, 0


def since(log: str, entry: bytes) -> Operation:
    """Gives `entry` and all that follows it, or nothing if it is not there. With b"", the whole log."""
    return "since", log, entry, 0


def tail(log: str, entry: bytes = b"") -> Operation:
    """Gives `entry` and all that follows it, or the whole log if that has no such entry."""
    return "tail", log, entry, 0


def squash(log: str, entry: bytes, merged: bytes) -> Operation:
    """Put `merged` in the place of `entry` and all before it, if the log has that entry."""
    return "squash", log, entry, merged


def remove(log: str, entry: bytes) -> Operation:
    """Take one entry out of a log."""
    return "remove", log, entry, 0


def batches[T](items: Iterable[T], size: int) -> Iterator[list[T]]:
    """Cut a long job into round trips."""
    rest = iter(items)
    while batch := list(islice(rest, size)):
        yield batch
        time.sleep(0)  # lets other requests in, which waiting for SQLite does not


def names(store: Store, partition: str, index: str, after: str = "", size: int = 256) -> Iterator[str]:
    """Walk an index in order, `size` names to a round trip."""
    while True:
        found = [name.decode() for name in store.run(partition, [page(index, after, size)])[0]]
        yield from found
        if len(found) < size:
            return
        after = found[-1]
