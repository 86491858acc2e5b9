"""Adding sessions, and listing them."""

import heapq
import secrets
import time
from collections.abc import Callable, Iterator

from asknext.sessions.session import Session
from asknext_api.errors import ConflictError
from asknext_api.persistence import keys
from asknext_api.persistence.database import Database
from asknext_api.persistence.keys import Address
from asknext_api.persistence.records import SessionRecord, unpack
from asknext_api.persistence.unit_of_work import UnitOfWork, begin_at, claimed_address, put_session
from asknext_api.persistence.user_pool import UserPool
from asknext_api.stores.base import Store, add, batches, expect, get, names, put

_CLAIM_SECONDS = 60  # for which an id is held for a session that has not been stored yet
_SESSIONS_A_TRIP = 64


class SessionId:
    """The id that a caller chose for a new session, or None, and what the store knows of it."""

    def __init__(self, db: Database, chosen: str | None) -> None:
        self._db, self._chosen = db, chosen
        self._claimed = (Address.parse(chosen) or claimed_address(db, chosen)) if chosen else None

    def existing(self) -> UnitOfWork | None:
        """The session that already has it."""
        return begin_at(self._db, self._claimed)

    def create(self, pool: UserPool, make: Callable[[str], Session]) -> Session:
        """Store the session that `make` gives for this id, or for one of the service's own."""
        db, chosen, user = self._db, self._chosen, pool.user
        ending = keys.pointer_partition(chosen) if chosen else secrets.token_hex(4)
        address = Address.new(pool.replica.partition, user, ending)
        session = make(chosen or str(address))
        if chosen:
            address = self._claim(chosen, address)
        batch = [
            expect(keys.HEAD, pool.stored_head),
            expect(address.key, None),
            *([] if pool.stored_member else [expect(keys.member(user), None), *pool.enrolment()]),
            add(keys.sessions(user), address.serial),
            put_session(db, address, SessionRecord(session, time.time())),
        ]
        db.store.run(address.partition, batch)
        return session

    def _claim(self, chosen: str, address: Address) -> Address:
        """Point the id at `address`, or share a claim that another try of the same request has just made."""
        claimed = self._claimed
        if Address.parse(chosen):
            raise id_taken()  # ids of this shape are the service's to give out
        if claimed and time.time() - claimed.started < _CLAIM_SECONDS:
            if (claimed.partition, claimed.user) != (address.partition, address.user):
                raise id_taken()
            return claimed
        before = str(claimed).encode() if claimed else None
        pointing = [expect(keys.ADDRESS, before), put(keys.ADDRESS, str(address).encode())]
        self._db.store.run(keys.pointer_partition(chosen), pointing)
        return self._db.remember(chosen, address)


def id_taken() -> ConflictError:
    return ConflictError("this id is taken. Choose another, or leave it out to be given one.", "id")


def sessions_of(db: Database, user: str, after: str = "") -> Iterator[tuple[Address, SessionRecord]]:
    """A user's sessions on every pool, newest first."""
    partitions = names(db.store, user, keys.PARTITIONS)
    by_pool = [sessions_in(db.store, partition, user, after) for partition in partitions]
    return heapq.merge(*by_pool, key=lambda each: each[0].serial)


def sessions_in(
    store: Store, partition: str, user: str, after: str = ""
) -> Iterator[tuple[Address, SessionRecord]]:
    """A user's sessions on one pool, newest first."""
    for serials in batches(names(store, partition, keys.sessions(user), after), _SESSIONS_A_TRIP):
        addresses = [Address(partition, user, serial) for serial in serials]
        found = zip(addresses, store.run(partition, [get(each.key) for each in addresses]), strict=True)
        yield from ((address, unpack(stored, SessionRecord)) for address, stored in found if stored)
