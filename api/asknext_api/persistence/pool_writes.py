"""Storing a pool's next revision. It is checked and compiled before anything is written."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from asknext.pools import revisions
from asknext.pools.causes import present_name
from asknext.pools.revisions import Changes, Revision
from asknext.pools.spec import PoolSpec
from asknext.ranking.rules import choose_rules
from asknext.state.pool import Pool
from asknext_api.persistence import changelog, keys, outcome_log
from asknext_api.persistence.clearing import clear_pool
from asknext_api.persistence.database import Database
from asknext_api.persistence.pool_refs import PoolRef, no_pool
from asknext_api.persistence.records import Head, Member, head_in, member_in, pack, unpack
from asknext_api.persistence.user_pool import read_pool
from asknext_api.stores.base import add, expect, get, put, tail

# From the pool as it stands and the one that it extends, the pool as it should be.
type Edit = Callable[[PoolSpec, Pool | None], PoolSpec]


class Written(NamedTuple):
    """A pool's new revision."""

    pool: Pool
    changes: Changes
    head: Head
    stored: bytes


def write_pool(db: Database, owner: str | None, name: str, edit: Edit, size: int) -> Written:
    """Create or edit a pool that stands alone, and fit it to its outcomes. `size` is the edit's, in bytes."""
    store, partition = db.store, keys.pool_partition(name, owner)
    stored_head, stored = store.run(partition, [get(keys.HEAD), get(keys.REVISION)])
    new = db.config.offload(size + len(stored or b""), lambda: _revised(stored, edit, PoolSpec()))
    if stored_head and head_in(stored_head) is None:  # a deletion may have been cut short
        clear_pool(store, partition, stored_head)
        stored_head = None
    store.run(owner or keys.SERVICE, [add(keys.POOLS, name)])
    writes = [put(keys.REVISION, new.stored), put(keys.HEAD, pack(new.head))]
    store.run(partition, [expect(keys.HEAD, stored_head), *writes])
    replica = db.pools.add(partition, new.head, new.pool, len(new.stored))
    if owner:
        store.run(owner, [put(keys.own_pool(name), partition.encode())])
    db.pools.catch_up(replica, None)
    return new


def write_extension(db: Database, owner: str, name: str, base: PoolRef, edit: Edit, size: int) -> Written:
    """Create or edit a user's extension of a shared pool."""
    store, key = db.store, keys.extension(owner, name)
    shared, [stored] = read_pool(db, base.partition, owner, get(key))
    if shared is None:
        raise no_pool(base.name, "extends")
    member, blank, pool = shared.member, PoolSpec(extends=base.name), shared.replica.model.pool
    new = db.config.offload(
        size + shared.stored_bytes, lambda: _revised(stored, edit, blank, pool, member.taken)
    )
    taken = new.pool.revision.layout.allocated
    member = replace(member, extensions=member.extensions | {name: new.head}, taken=taken)
    store.run(owner, [add(keys.POOLS, name)])
    writes = [put(key, new.stored), put(keys.member(owner), pack(member))]
    store.run(base.partition, [*shared.unchanged(), *shared.enrolment(), *writes])
    store.run(owner, [put(keys.own_pool(name), base.partition.encode())])
    return new


def purge_pool(db: Database, owner: str | None, pool: PoolRef) -> int:
    """Drop what removed questions, topics and causes had learned. Returns the number of questions."""
    store, is_extension = db.store, pool.revision_key != keys.REVISION
    head_key = keys.member(owner) if owner and is_extension else keys.HEAD
    stored_head, stored, entries = store.run(
        pool.partition, [get(head_key), get(pool.revision_key), tail(pool.learning_key)]
    )
    if stored is None:
        raise no_pool(pool.name)
    before = unpack(stored, Revision)
    revision, slots = revisions.purge(before)
    if revision != before:
        head: Head | Member = Head.of(revision)
        if is_extension:
            member = member_in(stored_head)
            head = replace(member, extensions=member.extensions | {pool.name: head})
        batch = [
            expect(head_key, stored_head),
            put(head_key, pack(head)),
            put(pool.revision_key, pack(revision)),
            *changelog.purging(pool.learning_key, entries, revision.layout, slots),
        ]
        store.run(pool.partition, batch)
    changes = revision.layout.cause_changes
    if any(change.purged for change in changes):
        outcome_log.withdraw_all(
            store, pool.partition, lambda entry: present_name(*entry.cause, changes) is None
        )
    return len(slots)


def _revised(
    stored: bytes | None, edit: Edit, blank: PoolSpec, base: Pool | None = None, taken: int = 0
) -> Written:
    previous = unpack(stored, Revision) if stored else None
    spec = edit(previous.spec if previous else blank, base)
    revision = revisions.revise(spec, previous, base.revision if base else None, taken)
    pool = Pool(revision, base)
    choose_rules(pool)  # raises if its settings do not fit it
    return Written(pool, revisions.changes(previous, revision), Head.of(revision), pack(revision))
