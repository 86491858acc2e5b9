"""Removing sessions, members and pools. This spans tags, so each step is safe to run again after a crash."""

import contextlib
import time
from collections.abc import Iterator, Sequence
from itertools import islice

from asknext_api import keys
from asknext_api.errors import StaleError
from asknext_api.keys import Address
from asknext_api.records import Head, Kept, member_in, nonce, pack, unpack
from asknext_api.service import IDLE_SECONDS
from asknext_api.stores.base import Operation, Store, delete, drop, expect, get, names, put

_SESSIONS_A_TRIP = 128


def clear_sessions(store: Store, addresses: Sequence[Address], first: Sequence[Operation] = ()) -> None:
    """Remove sessions of one pool. Their entries in the index go last, since those lead to the pointers."""
    if not addresses:
        return
    tag = addresses[0].tag
    store.run(tag, [*first, *(delete(each.key) for each in addresses)])
    for address in addresses:
        if address.pointer:
            with contextlib.suppress(StaleError):  # the id has gone to another session
                store.run(
                    address.pointer, [expect(keys.ADDRESS, str(address).encode()), delete(keys.ADDRESS)]
                )
    store.run(tag, [drop(keys.sessions(each.member), each.serial) for each in addresses])


def clear_member(store: Store, tag: str, digest: str, guard: Sequence[Operation] = ()) -> None:
    """Remove a member's profile, extensions, private learning and sessions."""
    [stored] = store.run(tag, [get(keys.member(digest))])
    extensions = [keys.extension(digest, name) for name in member_in(stored).extensions]
    doomed = [keys.member(digest), keys.private_learning(digest), *extensions]
    store.run(tag, [*guard, expect(keys.member(digest), stored), *map(delete, doomed)])
    for addresses in _addresses(store, tag, digest):
        clear_sessions(store, addresses, guard)
    store.run(tag, [*guard, expect(keys.member(digest), None), drop(keys.MEMBERS, digest)])


def clear_pool(store: Store, tag: str, stored_head: bytes | None, tombstone: bool = False) -> None:
    """Remove all that lies under a pool's tag. It is gone, for every caller, from the first step on."""
    marker = pack(Head(nonce(), deleted=True))
    contents = map(delete, (keys.EDITION, keys.LEARNING, keys.OUTCOMES))
    store.run(tag, [expect(keys.HEAD, stored_head), *contents, put(keys.HEAD, marker)])
    guard = [expect(keys.HEAD, marker)]
    for digest in names(store, tag, keys.MEMBERS):
        clear_member(store, tag, digest, guard)
    if not tombstone:
        store.run(tag, [*guard, delete(keys.HEAD)])


def sweep(store: Store, retention: int) -> None:
    """Remove what expired sessions leave behind, and sessions that were stored before `retention` was set."""
    now = time.time()
    old_enough = keys.serial_at(now - min(retention or IDLE_SECONDS, IDLE_SECONDS))
    for tag, index in store.keys("index"):
        if index.startswith(keys.SESSIONS_PREFIX):
            for addresses in _addresses(store, tag, index.removeprefix(keys.SESSIONS_PREFIX), old_enough):
                _sweep_sessions(store, addresses, now - retention if retention else 0)


def _sweep_sessions(store: Store, addresses: list[Address], cutoff: float) -> None:
    found = zip(addresses, store.run(addresses[0].tag, [get(each.key) for each in addresses]), strict=True)
    due = {
        address: stored for address, stored in found if not stored or unpack(stored, Kept).updated < cutoff
    }
    with contextlib.suppress(StaleError):  # one has just had a turn
        clear_sessions(store, list(due), [expect(address.key, stored) for address, stored in due.items()])


def _addresses(store: Store, tag: str, digest: str, after: str = "") -> Iterator[list[Address]]:
    serials = names(store, tag, keys.sessions(digest), after)
    while addresses := [Address(tag, digest, serial) for serial in islice(serials, _SESSIONS_A_TRIP)]:
        yield addresses
