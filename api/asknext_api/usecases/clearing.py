"""Removing sessions, members and pools. This spans tags, so each step is safe to run again after a crash."""

import contextlib
import time
from collections.abc import Sequence

from asknext_api import keys
from asknext_api.errors import StaleError
from asknext_api.keys import Address
from asknext_api.records import Head, Kept, head_in, member_in, nonce, pack, unpack
from asknext_api.service import IDLE_SECONDS
from asknext_api.stores.base import Operation, Store, batches, delete, drop, expect, get, names, page, put

_A_TRIP = 64  # members, or sessions of each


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


def clear_members(store: Store, tag: str, digests: Sequence[str], guard: Sequence[Operation] = ()) -> None:
    """Remove some members' profiles, extensions, private learning and sessions."""
    members = [keys.member(digest) for digest in digests]
    records = store.run(tag, [get(key) for key in members])
    doomed = [*members, *map(keys.private_learning, digests)]
    for digest, stored in zip(digests, records, strict=True):
        doomed += [keys.extension(digest, name) for name in member_in(stored).extensions]
    store.run(tag, [*guard, *map(expect, members, records, strict=True), *map(delete, doomed)])
    while addresses := _next_addresses(store, tag, digests):
        clear_sessions(store, addresses, guard)
    gone = [expect(key, None) for key in members]
    store.run(tag, [*guard, *gone, *(drop(keys.MEMBERS, digest) for digest in digests)])


def clear_pool(store: Store, tag: str, stored_head: bytes | None, tombstone: bool = False) -> None:
    """Remove all that lies under a pool's tag. It is gone, for every caller, from the first step on."""
    marker = stored_head if stored_head and not head_in(stored_head) else pack(Head(nonce(), deleted=True))
    contents = map(delete, (keys.EDITION, keys.LEARNING, keys.OUTCOMES))
    store.run(tag, [expect(keys.HEAD, stored_head), *contents, put(keys.HEAD, marker)])
    guard = [expect(keys.HEAD, marker)]
    for digests in batches(names(store, tag, keys.MEMBERS), _A_TRIP):
        clear_members(store, tag, digests, guard)
    if not tombstone:
        store.run(tag, [*guard, delete(keys.HEAD)])


def sweep(store: Store, retention: int) -> None:
    """Remove what expired sessions leave behind, and sessions that were stored before `retention` was set."""
    now = time.time()
    old_enough = keys.serial_at(now - min(retention or IDLE_SECONDS, IDLE_SECONDS))
    for tag, index in store.keys("index"):
        if index.startswith(keys.SESSIONS_PREFIX):
            digest = index.removeprefix(keys.SESSIONS_PREFIX)
            for serials in batches(names(store, tag, index, old_enough), _A_TRIP):
                addresses = [Address(tag, digest, serial) for serial in serials]
                _sweep_sessions(store, addresses, now - retention if retention else 0)


def _sweep_sessions(store: Store, addresses: list[Address], cutoff: float) -> None:
    found = zip(addresses, store.run(addresses[0].tag, [get(each.key) for each in addresses]), strict=True)
    due = {
        address: stored for address, stored in found if not stored or unpack(stored, Kept).updated < cutoff
    }
    with contextlib.suppress(StaleError):  # one has just had a turn
        clear_sessions(store, list(due), [expect(address.key, stored) for address, stored in due.items()])


def _next_addresses(store: Store, tag: str, digests: Sequence[str]) -> list[Address]:
    pages = zip(
        digests, store.run(tag, [page(keys.sessions(each), "", _A_TRIP) for each in digests]), strict=True
    )
    return [Address(tag, digest, serial.decode()) for digest, serials in pages for serial in serials]
