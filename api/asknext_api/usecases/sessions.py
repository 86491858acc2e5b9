"""Starting, reading, listing and deleting sessions."""

import heapq
import secrets
import time
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import islice

from asknext import game
from asknext.views import SessionView
from asknext_api import keys, logs
from asknext_api.bodies import NewSession, SessionPage, SessionPaging, SessionSummary, Viewing
from asknext_api.errors import ConflictError
from asknext_api.keys import Address
from asknext_api.records import Kept, unpack
from asknext_api.service import Service
from asknext_api.stores.base import Store, add, batches, expect, get, names, put
from asknext_api.usecases.clearing import clear_sessions
from asknext_api.usecases.places import place_for
from asknext_api.usecases.seats import enrol, find, pointed_at, seat_at, sit
from asknext_api.usecases.showing import show
from asknext_api.usecases.turns import keeping

_CLAIM_SECONDS = 60  # for which an id is held for a session that has not been stored yet
_SESSIONS_A_TRIP = 64


def start(service: Service, new: NewSession, viewing: Viewing) -> SessionView:
    """Start a session, or return the one that this user already has on this pool under this id."""
    digest = keys.user_tag(new.user)
    return service.retrying(digest, _start, service, digest, new, viewing)


def look(service: Service, caller: str | None, session_id: str, viewing: Viewing) -> SessionView:
    sitting = service.retrying(session_id, find, service, caller, session_id)
    return show(service, sitting.seat, sitting.kept.session, viewing)


def delete(service: Service, caller: str | None, session_id: str) -> None:
    """Delete a session and its case. What its turns taught stays."""

    def attempt() -> None:
        address, _, kept, stored = find(service, caller, session_id)
        clear_sessions(service.store, [address], [expect(address.key, stored), *logs.withdrawal(kept.case)])

    service.retrying(session_id, attempt)


def listing(service: Service, digest: str, paging: SessionPaging) -> SessionPage:
    found = sessions_of(service.store, digest, paging.cursor)
    wanted = ((address, kept) for address, kept in found if paging.pool in (None, kept.session.pool))
    page = list(islice(wanted, paging.limit + 1))
    cursor = page[-2][0].serial if len(page) > paging.limit else None
    return SessionPage([_summary(*each) for each in page[: paging.limit]], cursor)


def sessions_of(store: Store, digest: str, after: str = "") -> Iterator[tuple[Address, Kept]]:
    """A user's sessions on every pool, newest first."""
    pools = [sessions_in(store, tag, digest, after) for tag in names(store, digest, keys.TAGS)]
    return heapq.merge(*pools, key=lambda each: each[0].serial)


def sessions_in(store: Store, tag: str, digest: str, after: str = "") -> Iterator[tuple[Address, Kept]]:
    """A member's sessions, newest first."""
    for serials in batches(names(store, tag, keys.sessions(digest), after), _SESSIONS_A_TRIP):
        addresses = [Address(tag, digest, serial) for serial in serials]
        found = zip(addresses, store.run(tag, [get(each.key) for each in addresses]), strict=True)
        yield from ((address, unpack(stored, Kept)) for address, stored in found if stored)


def _start(service: Service, digest: str, new: NewSession, viewing: Viewing) -> SessionView:
    claimed = (Address.parse(new.id) or pointed_at(service, new.id)) if new.id else None
    if sitting := sit(service, claimed):
        if (sitting.kept.session.user, sitting.kept.session.pool) != (new.user, new.pool):
            raise _taken()
        return show(service, sitting.seat, sitting.kept.session, viewing)

    tag = place_for(service, digest, new.pool).tag
    seat = seat_at(service, tag, digest, new.pool)
    address = Address.new(tag, digest, keys.pointer_tag(new.id) if new.id else secrets.token_hex(4))
    with seat.live.lock:
        pool = seat.learning.pool
    session = game.start(pool, new.id or str(address), new.user, new.pool, new, secrets.randbits(32))
    if new.id:
        address = _claim(service, new.id, address, claimed)
    batch = [
        expect(keys.HEAD, seat.stored_head),
        expect(address.key, None),
        *([] if seat.stored_member else [expect(keys.member(digest), None), *enrol(service, seat)]),
        add(keys.sessions(digest), address.serial),
        keeping(service, address, Kept(session, time.time())),
    ]
    service.store.run(tag, batch)
    return show(service, seat, session, viewing)


def _claim(service: Service, session_id: str, address: Address, claimed: Address | None) -> Address:
    """Point a chosen id at `address`, or share a claim that another try of the same request has just made."""
    if Address.parse(session_id):
        raise _taken()  # ids of this shape are the service's to give out
    if claimed and time.time() - claimed.started < _CLAIM_SECONDS:
        if (claimed.tag, claimed.member) != (address.tag, address.member):
            raise _taken()
        return claimed
    before = str(claimed).encode() if claimed else None
    pointing = [expect(keys.ADDRESS, before), put(keys.ADDRESS, str(address).encode())]
    service.store.run(keys.pointer_tag(session_id), pointing)
    return service.remember(session_id, address)


def _taken() -> ConflictError:
    return ConflictError("this id is taken. Choose another, or leave it out to be given one.", "id")


def _summary(address: Address, kept: Kept) -> SessionSummary:
    session = kept.session
    started, updated = (datetime.fromtimestamp(each, UTC) for each in (address.started, kept.updated))
    return SessionSummary(
        session.id,
        session.pool,
        session.goal,
        len(session.turns),
        session.insight,
        session.outcome,
        started,
        updated,
    )
