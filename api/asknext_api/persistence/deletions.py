"""Deleting pools and users. Each step is safe to run again after a crash."""

from msgspec.structs import replace

from asknext.files import starter_names
from asknext.pools.revisions import Revision
from asknext_api.persistence import changelog, keys, outcome_log
from asknext_api.persistence.clearing import clear_members, clear_pool, clear_sessions
from asknext_api.persistence.database import Database
from asknext_api.persistence.records import head_in, member_in, pack, unpack
from asknext_api.persistence.sessions import sessions_in
from asknext_api.stores.base import Store, batches, delete, drop, expect, get, names, put, tail

_MEMBERS_A_TRIP = 256


def count_extenders(db: Database, name: str) -> int:
    """How many users have added questions of their own to a shared pool."""
    store, partition = db.store, keys.pool_partition(name)
    if not head_in(*store.run(partition, [get(keys.HEAD)])):
        return 0
    extenders = 0
    for users in batches(names(store, partition, keys.MEMBERS), _MEMBERS_A_TRIP):
        members = map(member_in, store.run(partition, [get(keys.member(user)) for user in users]))
        extenders += sum(any(head.questions for head in member.extensions.values()) for member in members)
    return extenders


def delete_shared_pool(db: Database, name: str) -> bool:
    """Delete it with its sessions, learning and extensions. Returns whether it was there."""
    store, partition = db.store, keys.pool_partition(name)
    [stored] = store.run(partition, [get(keys.HEAD)])
    is_starter = name in starter_names()
    if stored or is_starter:
        clear_pool(store, partition, stored, tombstone=is_starter)
        store.run(keys.SERVICE, [drop(keys.POOLS, name)])
    return head_in(stored) is not None if stored else is_starter


def delete_own_pool(db: Database, owner: str, name: str) -> None:
    """Delete a user's pool. Its sessions go too, unless it extends a pool of the same name."""
    db.retrying(name, _clear_standalone, db.store, owner, name)
    for partition in names(db.store, owner, keys.PARTITIONS):
        db.retrying(name, _clear_extension, db.store, partition, owner, name)
    db.store.run(owner, [delete(keys.own_pool(name)), drop(keys.POOLS, name)])


def delete_user(db: Database, user: str) -> None:
    """Delete a user's pools, sessions, tastes and cases."""
    store = db.store
    for name in names(store, user, keys.POOLS):
        db.retrying(user, _clear_standalone, store, user, name)
        store.run(user, [delete(keys.own_pool(name)), drop(keys.POOLS, name)])
    for partition in names(store, user, keys.PARTITIONS):
        db.retrying(user, clear_members, store, partition, [user])
        outcome_log.withdraw_all(store, partition, lambda entry: entry.user == user)
        store.run(user, [drop(keys.PARTITIONS, partition)])


def _clear_standalone(store: Store, owner: str, name: str) -> None:
    partition = keys.pool_partition(name, owner)
    [stored] = store.run(partition, [get(keys.HEAD)])
    if stored:
        clear_pool(store, partition, stored)
        store.run(owner, [drop(keys.PARTITIONS, partition)])


def _clear_extension(store: Store, partition: str, owner: str, name: str) -> None:
    key, log = keys.extension(owner, name), keys.private_learning(owner)
    stored_member, stored, entries = store.run(partition, [get(keys.member(owner)), get(key), tail(log)])
    if stored is None:
        return
    if partition != keys.pool_partition(name):
        for address, record in sessions_in(store, partition, owner):
            if record.session.pool == name:
                clear_sessions(store, [address], outcome_log.withdrawal(record.outcome_entry))
    member = member_in(stored_member)
    others = {other: head for other, head in member.extensions.items() if other != name}
    layout = unpack(stored, Revision).layout
    batch = [
        expect(keys.member(owner), stored_member),
        delete(key),
        put(keys.member(owner), pack(replace(member, extensions=others))),
        *(changelog.purging(log, entries, layout, layout.known_slots()) if others else [delete(log)]),
    ]
    store.run(partition, batch)
