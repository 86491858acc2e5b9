"""Removing sessions, members and pools. It spans partitions, so each step is safe to run again."""

import contextlib
import time
from collections.abc import Sequence

from asknext_api.config import IDLE_SECONDS, Config
from asknext_api.errors import StaleError
from asknext_api.persistence import keys
from asknext_api.persistence.keys import Address
from asknext_api.persistence.records import Head, SessionRecord, head_in, member_in, nonce, pack, unpack
from asknext_api.stores.base import Operation, Store, batches, delete, drop, expect, get, names, page, put

_A_TRIP = 64  # members, or sessions of each


def clear_sessions(store: Store, addresses: Sequence[Address], first: Sequence[Operation] = ()) -> None:
    """Remove sessions of one pool. Their entries in the index go last, since those lead to the pointers."""
    if not addresses:
        return
    partition = addresses[0].partition
    store.run(partition, [*first, *(delete(each.key) for each in addresses)])
    for address in addresses:
        if address.pointer:
            with contextlib.suppress(StaleError):  # the id has gone to another session
                store.run(
                    address.pointer, [expect(keys.ADDRESS, str(address).encode()), delete(keys.ADDRESS)]
                )
    store.run(partition, [drop(keys.sessions(each.user), each.serial) for each in addresses])


def clear_members(
    store: Store, partition: str, users: Sequence[str], guard: Sequence[Operation] = ()
) -> None:
    """Remove some members' profiles, extensions, private learning and sessions."""
    members = [keys.member(user) for user in users]
    records = store.run(partition, [get(key) for key in members])
    doomed = [*members, *map(keys.private_learning, users)]
    for user, stored in zip(users, records, strict=True):
        doomed += [keys.extension(user, name) for name in member_in(stored).extensions]
    store.run(partition, [*guard, *map(expect, members, records, strict=True), *map(delete, doomed)])
    while addresses := _next_addresses(store, partition, users):
        clear_sessions(store, addresses, guard)
    gone = [expect(key, None) for key in members]
    store.run(partition, [*guard, *gone, *(drop(keys.MEMBERS, user) for user in users)])


def clear_pool(store: Store, partition: str, stored_head: bytes | None, tombstone: bool = False) -> None:
    """Remove all that lies under a pool's partition. It is gone, for every caller, from the first step on."""
    marker = stored_head if stored_head and not head_in(stored_head) else pack(Head(nonce(), deleted=True))
    contents = map(
        delete, (keys.REVISION, keys.LEARNING, keys.OUTCOMES, keys.WITHDRAWALS, keys.OUTCOMES_MARK)
    )
    store.run(partition, [expect(keys.HEAD, stored_head), *contents, put(keys.HEAD, marker)])
    guard = [expect(keys.HEAD, marker)]
    for users in batches(names(store, partition, keys.MEMBERS), _A_TRIP):
        clear_members(store, partition, users, guard)
    if not tombstone:
        store.run(partition, [*guard, delete(keys.HEAD)])


def sweep_if_due(store: Store, retention: int) -> None:
    """Whichever worker finds the daily sweep due takes it. A new retention period makes one due."""
    [last] = store.run(keys.SERVICE, [get(keys.SWEPT)])
    if last != pack(retention):
        store.run(keys.SERVICE, [expect(keys.SWEPT, last), put(keys.SWEPT, pack(retention), IDLE_SECONDS)])
        sweep(store, retention)


def sweep(store: Store, retention: int) -> None:
    """Remove what expired sessions leave behind, and sessions that were stored before `retention` was set."""
    now = time.time()
    old_enough = keys.serial_at(now - Config(retention=retention).idle_seconds)
    for partition, index in store.keys("index"):
        if index.startswith(keys.SESSIONS_PREFIX):
            user = index.removeprefix(keys.SESSIONS_PREFIX)
            for serials in batches(names(store, partition, index, old_enough), _A_TRIP):
                addresses = [Address(partition, user, serial) for serial in serials]
                _sweep_sessions(store, addresses, now - retention if retention else 0)


def _sweep_sessions(store: Store, addresses: list[Address], cutoff: float) -> None:
    found = zip(
        addresses, store.run(addresses[0].partition, [get(each.key) for each in addresses]), strict=True
    )
    due = {
        address: stored
        for address, stored in found
        if not stored or unpack(stored, SessionRecord).updated < cutoff
    }
    with contextlib.suppress(StaleError):  # one has just had a turn
        clear_sessions(store, list(due), [expect(address.key, stored) for address, stored in due.items()])


def _next_addresses(store: Store, partition: str, users: Sequence[str]) -> list[Address]:
    pages = zip(
        users, store.run(partition, [page(keys.sessions(each), "", _A_TRIP) for each in users]), strict=True
    )
    return [Address(partition, user, serial.decode()) for user, serials in pages for serial in serials]
