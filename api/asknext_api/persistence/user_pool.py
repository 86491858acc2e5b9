"""A pool with all that it has learned, as one user sees it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from asknext.learning import Profiles
from asknext.state.model import Model
from asknext_api.persistence import keys
from asknext_api.persistence.database import Database
from asknext_api.persistence.pool_refs import PoolRef, no_pool
from asknext_api.persistence.records import Member, head_in, member_in, pack
from asknext_api.persistence.replica import ExtensionReplica, PoolReplica
from asknext_api.stores.base import Operation, add, expect, get, put


@dataclass(slots=True)
class UserPool:
    """A pool and one member of it, as they stood at one moment."""

    db: Database
    replica: PoolReplica
    user: str
    member: Member
    stored_head: bytes
    stored_member: bytes | None
    extension: ExtensionReplica | None

    @property
    def profile(self) -> Profiles:
        return Profiles.from_bytes(self.member.profile)

    @property
    def stored_bytes(self) -> int:
        """A measure of how long work on the whole pool takes."""
        return self.replica.stored_bytes

    def use[T](self, work: Callable[[Model], T], goal: str | None = None) -> T:
        """Do quick work on the model, which meanwhile learns nothing. Name the goal that it will match."""
        source = self.extension or self.replica
        if goal:
            source.index.build(self.db.config.run_in_thread)
        with self.replica.lock:
            return work(source.model)

    def snapshot(self, goal: str | None = None) -> Model:
        """A copy of the model, for slow work."""
        return self.use(Model.plus, goal)

    def select(self, name: str) -> None:
        """Take the member's extension of this name, if they have one."""
        head = self.member.extensions.get(name)
        if head is None:
            self.extension = None
        elif self.extension is None or self.extension.revision != head.revision:
            self.extension = self.db.pools.load_extension(self.replica, self.user, name, head)

    def unchanged(self) -> list[Operation]:
        """The expectations of a commit that rests on what was read."""
        return [expect(keys.HEAD, self.stored_head), expect(keys.member(self.user), self.stored_member)]

    def enrolment(self) -> Sequence[Operation]:
        """What makes the user a member, if they are none yet. Their own index hears first, for an erasure."""
        if self.stored_member:
            return []
        self.db.store.run(self.user, [add(keys.PARTITIONS, self.replica.partition)])
        return [add(keys.MEMBERS, self.user), put(keys.member(self.user), pack(self.member))]


def open_pool(db: Database, pool: PoolRef, user: str | None) -> UserPool:
    """The pool as this user sees it, or with None as a stranger does."""
    opened, _ = read_pool(db, pool.partition, user or "")
    if opened is None:
        raise no_pool(pool.name)
    opened.select(pool.name)
    return opened


def read_pool(
    db: Database, partition: str, user: str, *reads: Operation
) -> tuple[UserPool | None, list[Any]]:
    """The pool, and the results of `reads`, in one round trip if the cache is warm.

    The pool is None if it is gone. It has the extension that the member used last: call `select`.
    """
    replica, extension = db.pools.get(partition), None
    batch = [get(keys.HEAD), get(keys.member(user)), get(keys.OUTCOMES_MARK), *reads]
    if replica and replica.extensions:
        with replica.lock:
            extension = replica.extensions.get(user)
    replies = replica.run(db.store, batch, extension) if replica else db.store.run(partition, batch)
    stored_head, stored_member, mark, *results = replies
    head = head_in(stored_head)
    if head is None:
        db.pools.forget(partition)
        return None, results
    if replica is None or replica.revision != head.revision:
        replica, extension = db.pools.load(partition, head), None
        replica.run(db.store, [])
    db.pools.catch_up(replica, mark)
    return UserPool(
        db, replica, user, member_in(stored_member), stored_head, stored_member, extension
    ), results
