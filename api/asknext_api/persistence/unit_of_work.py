"""A session as it was read, with its pool, and the one atomic commit that may follow."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from asknext.diagnosis import Outcome
from asknext.errors import NotFoundError
from asknext.learning import Delta
from asknext.sessions.commands import Step
from asknext.sessions.session import Session
from asknext.state.pool import Pool
from asknext_api.persistence import changelog, keys, outcome_log
from asknext_api.persistence.clearing import clear_sessions
from asknext_api.persistence.database import Database
from asknext_api.persistence.keys import Address
from asknext_api.persistence.records import OutcomeEntry, SessionRecord, pack, unpack
from asknext_api.persistence.user_pool import UserPool, read_pool
from asknext_api.stores.base import Operation, append, expect, get, put


@dataclass(slots=True)
class UnitOfWork:
    """`commit` and `delete` raise StaleError, and do nothing, if what was read has changed since."""

    address: Address
    pool: UserPool
    record: SessionRecord
    stored: bytes

    @property
    def session(self) -> Session:
        return self.record.session

    def outcome(self, pool: Pool) -> Outcome | None:
        """What the session has taught its pool of causes."""
        stored = self.record.outcome_entry
        return outcome_log.outcome_in(unpack(stored, OutcomeEntry), pool) if stored else None

    def has_voted_elsewhere(self, cause: str) -> bool:
        """Whether another of the user's sessions holds their vote for this cause."""
        vote, own = self.pool.replica.outcomes.vote_of(self.address.user, cause), self.record.outcome_entry
        return vote is not None and not (own and unpack(own, OutcomeEntry).nonce == vote)

    @property
    def in_own_pool(self) -> bool:
        """Whether the pool is the user's and stands alone, so that nobody else sees what it learns."""
        return self.address.partition == keys.pool_partition(self.session.pool, self.address.user)

    def commit(self, step: Step, outcome: Outcome | UnsetType | None = UNSET) -> None:
        """Store the session, what the step taught, and the session's outcome if that has changed."""
        pool, session, db = self.pool, step.session, self.pool.db
        entry = self.record.outcome_entry
        if outcome is not UNSET:
            entry = outcome_log.entry_of(self.address.user, outcome) if outcome else b""
        played = self.record.played or bool(session.turns or session.outcome)
        batch = [
            *pool.unchanged(),
            expect(self.address.key, self.stored),
            put_session(db, self.address, SessionRecord(session, time.time(), played, entry)),
            *self._put_member(step),
            *self._append_deltas(step.deltas),
        ]
        concluding = outcome_log.replacement(self.record.outcome_entry, entry)
        if concluding:
            batch += [*concluding, get(keys.OUTCOMES_MARK)]
        results = pool.replica.run(db.store, batch, pool.extension)
        db.schedule_compaction(self.address.partition, batch, results)
        if concluding:
            db.pools.catch_up(pool.replica, results[-1])

    def delete(self) -> None:
        """Remove the session and its outcome."""
        first = [expect(self.address.key, self.stored), *outcome_log.withdrawal(self.record.outcome_entry)]
        clear_sessions(self.pool.db.store, [self.address], first)

    def _put_member(self, step: Step) -> list[Operation]:
        before = self.pool.member
        allowance = step.allowance.counts if step.allowance else before.allowance
        member = replace(before, profile=step.profile.to_bytes(), allowance=allowance)
        return [] if member == before else [put(keys.member(self.pool.user), pack(member))]

    def _append_deltas(self, deltas: Sequence[Delta]) -> list[Operation]:
        member = self.pool.member
        taught = deltas[0] if len(deltas) == 1 else Delta.merge(deltas)
        shared, private = taught.split() if member.taken else (taught, None)
        batch = [append(keys.LEARNING, changelog.entry_of(shared))] if shared else []
        if private and member.extensions:
            batch.append(append(keys.private_learning(self.pool.user), changelog.entry_of(private)))
        return batch


def begin(db: Database, session_id: str, caller: str | None) -> UnitOfWork:
    """Load a session. Another user's looks just like one that does not exist."""
    work = begin_at(db, db.address_of(session_id))
    if work is None and (address := claimed_address(db, session_id)):
        work = begin_at(db, db.remember(session_id, address))
    if work is None or caller not in (None, work.address.user):
        raise NotFoundError(
            "there is no such session. It may have expired or been deleted: start another.", "id"
        )
    return work


def begin_at(db: Database, address: Address | None) -> UnitOfWork | None:
    """Load the session at an address, if one is there."""
    if address is None:
        return None
    pool, [stored] = read_pool(db, address.partition, address.user, get(address.key))
    if pool is None or stored is None:
        return None
    record = unpack(stored, SessionRecord)
    pool.select(record.session.pool)
    return UnitOfWork(address, pool, record, stored)


def claimed_address(db: Database, session_id: str) -> Address | None:
    """The address that a chosen id was claimed for."""
    [pointer] = db.store.run(keys.pointer_partition(session_id), [get(keys.ADDRESS)])
    return Address.parse(pointer.decode()) if pointer else None


def put_session(db: Database, address: Address, record: SessionRecord) -> Operation:
    """Store a session for as long as it is due."""
    return put(address.key, pack(record), db.config.retention if record.played else db.config.idle_seconds)
