"""A move in a session: one read, one step of the engine, one commit."""

import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from asknext import game
from asknext.errors import NotFoundError
from asknext.learning import Increments, Learning, Profiles
from asknext.pool import Pool
from asknext.session import Session
from asknext.viewing import view
from asknext.views import SessionView
from asknext_api import keys, logs
from asknext_api.bodies import Viewing
from asknext_api.keys import Address
from asknext_api.records import Kept, Outcome, nonce, pack, unpack
from asknext_api.service import IDLE_SECONDS, Service
from asknext_api.stores.base import Operation, append, expect, get, put
from asknext_api.usecases.places import Seat, extend, take_seat

Move = Callable[[Learning, Session, Profiles], game.Step]


class Sitting(NamedTuple):
    """A session as it was read, with its pool."""

    address: Address
    seat: Seat
    kept: Kept
    stored: bytes


def play(service: Service, caller: str | None, session_id: str, move: Move, viewing: Viewing) -> SessionView:
    """Make a move. `caller` is the digest of a user who may reach only their own sessions."""
    return service.retrying(session_id, lambda: _play(service, caller, session_id, move, viewing))


def look(service: Service, caller: str | None, session_id: str, viewing: Viewing) -> SessionView:
    sitting = service.retrying(session_id, lambda: find(service, caller, session_id))
    return show(sitting.seat, sitting.kept.session, sitting.seat.profile, viewing)


def show(seat: Seat, session: Session, profile: Profiles, viewing: Viewing) -> SessionView:
    with seat.live.lock:
        return view(seat.learning, session, profile, viewing.limit, viewing.exclude)


def find(service: Service, caller: str | None, session_id: str) -> Sitting:
    """Load a session. Another user's looks just like one that does not exist."""
    with service.lock:
        address = service.addresses.get(session_id)
    sitting = sit(service, address or Address.parse(session_id))
    if sitting is None and (address := pointed_at(service, session_id)):
        with service.lock:
            service.addresses[session_id] = address
        sitting = sit(service, address)
    if sitting is None or caller not in (None, sitting.address.member):
        raise NotFoundError(
            "there is no such session. It may have expired or been deleted: start another.", "id"
        )
    return sitting


def sit(service: Service, address: Address | None) -> Sitting | None:
    """The session at an address, if one is there."""
    if address is None:
        return None
    seat, [stored] = take_seat(service, address.tag, address.member, get(address.key))
    if seat is None or stored is None:
        return None
    kept = unpack(stored, Kept)
    extend(service, seat, kept.session.pool)
    return Sitting(address, seat, kept, stored)


def pointed_at(service: Service, session_id: str) -> Address | None:
    """The address that a chosen id was claimed for."""
    [pointer] = service.store.run(keys.pointer_tag(session_id), [get(keys.ADDRESS)])
    return Address.parse(pointer.decode()) if pointer else None


def keeping(service: Service, address: Address, kept: Kept) -> Operation:
    """Store a session for as long as it is due."""
    retention = service.config.retention
    return put(
        address.key, pack(kept), retention if kept.played else min(retention or IDLE_SECONDS, IDLE_SECONDS)
    )


def _play(service: Service, caller: str | None, session_id: str, move: Move, viewing: Viewing) -> SessionView:
    address, seat, kept, stored = find(service, caller, session_id)
    with seat.live.lock:
        pool = seat.learning.pool
        session, profile, increments, wave = move(seat.learning, kept.session, seat.profile)
    if increments or session != kept.session:
        case = _case(pool, kept, session, caller, address)
        played = kept.played or bool(session.turns or session.outcome)
        batch = [
            *seat.unchanged(),
            expect(address.key, stored),
            keeping(service, address, Kept(session, time.time(), played, case)),
            *_remembering(seat, profile),
            *_teaching(seat, increments),
            *_concluding(kept.case, case),
        ]
        service.tend(address.tag, batch, seat.live.run(service.store, batch, seat.extension))
    with seat.live.lock:
        learning = seat.learning
        wave = wave if learning.pool is pool else None  # an outcome may have changed the causes meanwhile
        return view(learning, session, profile, viewing.limit, viewing.exclude, wave)


def _remembering(seat: Seat, profile: Profiles) -> list[Operation]:
    tastes = profile.to_bytes()
    if tastes == seat.member.profile:
        return []
    return [put(keys.member(seat.digest), pack(replace(seat.member, profile=tastes)))]


def _teaching(seat: Seat, increments: Sequence[Increments]) -> list[Operation]:
    taught = increments[0] if len(increments) == 1 else Increments.merge(increments)
    shared, private = taught.split() if seat.member.taken else (taught, None)
    batch = [append(keys.LEARNING, logs.lesson(shared))] if shared else []
    if private and seat.member.extensions:
        batch.append(append(keys.private_learning(seat.digest), logs.lesson(private)))
    return batch


def _case(pool: Pool, before: Kept, session: Session, caller: str | None, address: Address) -> bytes:
    """The session's entry in the log of outcomes, if it should have one."""
    case = game.case_of(pool, session)
    if case is None or pool.causes is None:
        return b""
    if session.outcome == before.session.outcome:
        if not before.case or unpack(before.case, Outcome).case == case:
            return before.case
    elif (
        caller
        and case.hypothesis not in pool.causes.ids
        and address.tag != keys.pool_tag(session.pool, caller)
    ):
        return b""  # a user's token may not put words of its own before everybody else
    return pack(Outcome(nonce(), address.member, case))


def _concluding(old: bytes, new: bytes) -> list[Operation]:
    if new == old:
        return []
    return [*logs.withdrawal([old] if old else []), *([append(keys.OUTCOMES, new)] if new else [])]
