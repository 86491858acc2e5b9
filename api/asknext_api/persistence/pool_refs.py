"""Finding a pool by its name. `owner` is a user's key, or None for a shared pool."""

import contextlib
import heapq
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from asknext.errors import NotFoundError
from asknext.files import load_pool, starter_names
from asknext.pools.revisions import Revision, revise
from asknext_api.errors import StaleError
from asknext_api.persistence import keys
from asknext_api.persistence.database import Database
from asknext_api.persistence.records import Head, head_in, member_in, pack, unpack
from asknext_api.stores.base import expect, get, names, put


class PoolRef(NamedTuple):
    """A pool that exists."""

    name: str
    head: Head
    partition: str  # for an extension, that of the pool that it extends
    revision_key: str = keys.REVISION
    learning_key: str = keys.LEARNING


def shared_pool(db: Database, name: str) -> PoolRef | None:
    """A shared pool. A starter pool is stored when it is first asked for."""
    partition = keys.pool_partition(name)
    [stored] = db.store.run(partition, [get(keys.HEAD)])
    if stored is None and name in starter_names():
        revision = revise(load_pool(name).spec)
        seeding = [
            put(keys.HEAD, pack(Head.of(revision, untouched=True))),
            put(keys.REVISION, pack(revision)),
        ]
        with contextlib.suppress(StaleError):
            db.store.run(partition, [expect(keys.HEAD, None), *seeding])
        return shared_pool(db, name)
    head = head_in(stored)
    return PoolRef(name, head, partition) if head else None


def own_pool(db: Database, owner: str, name: str) -> PoolRef | None:
    """A user's own pool, whether it stands alone or extends a shared one."""
    [pointer] = db.store.run(owner, [get(keys.own_pool(name))])
    if pointer is None:
        return None
    partition = pointer.decode()
    stored_head, stored_member = db.store.run(partition, [get(keys.HEAD), get(keys.member(owner))])
    head = head_in(stored_head)
    if head is None:
        return None
    if partition == keys.pool_partition(name, owner):
        return PoolRef(name, head, partition)
    extension = member_in(stored_member).extensions.get(name)
    if extension is None:
        return None
    return PoolRef(name, extension, partition, keys.extension(owner, name), keys.private_learning(owner))


def pool_of(db: Database, owner: str | None, name: str) -> PoolRef:
    """The owner's pool of this name. Raises NotFoundError if there is none."""
    found = own_pool(db, owner, name) if owner else shared_pool(db, name)
    if found is None:
        raise no_pool(name)
    return found


def pool_for(db: Database, user: str | None, name: str) -> PoolRef:
    """The pool that a user's session would use: their own if there is one, else the shared one."""
    own = own_pool(db, user, name) if user else None
    return own or pool_of(db, None, name)


def pools_of(db: Database, owner: str | None, after: str = "") -> Iterator[PoolRef]:
    """The pools that exist, by name."""
    listed = names(db.store, owner or keys.SERVICE, keys.POOLS, after)
    starters = [] if owner else [name for name in starter_names() if name > after]
    for name, _ in groupby(heapq.merge(listed, starters)):
        if found := own_pool(db, owner, name) if owner else shared_pool(db, name):
            yield found


def read_revision(db: Database, pool: PoolRef) -> Revision:
    [stored] = db.store.run(pool.partition, [get(pool.revision_key)])
    if stored is None:
        raise no_pool(pool.name)
    return db.config.offload(len(stored), lambda: unpack(stored, Revision))


def no_pool(name: str, field: str = "pool") -> NotFoundError:
    return NotFoundError(f"there is no pool {name!r}. Check the name, or create it with PUT.", field)
