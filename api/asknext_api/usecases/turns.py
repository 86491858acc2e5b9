"""A move in a session: one read, one step of the engine, one commit."""

import time
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from asknext import game
from asknext.learning import Increments, Learning, Profiles
from asknext.pool import Pool
from asknext.session import Session
from asknext.views import SessionView
from asknext_api import keys, logs
from asknext_api.bodies import Viewing
from asknext_api.keys import Address
from asknext_api.records import Kept, Outcome, nonce, pack, unpack
from asknext_api.service import IDLE_SECONDS, Service
from asknext_api.stores.base import Operation, append, expect, put
from asknext_api.usecases.seats import Seat, find
from asknext_api.usecases.showing import prepare, show_step

Move = Callable[[Learning, Session, Profiles], game.Step]


def play(service: Service, caller: str | None, session_id: str, move: Move, viewing: Viewing) -> SessionView:
    """Make a move. `caller` is the digest of a user who may reach only their own sessions."""
    address = service.address_of(session_id)
    subject = address.member if address else session_id  # all of a user's sessions write to one profile
    return service.retrying(subject, _play, service, caller, session_id, move, viewing)


def keeping(service: Service, address: Address, kept: Kept) -> Operation:
    """Store a session for as long as it is due."""
    retention = service.config.retention
    return put(
        address.key, pack(kept), retention if kept.played else min(retention or IDLE_SECONDS, IDLE_SECONDS)
    )


def _play(service: Service, caller: str | None, session_id: str, move: Move, viewing: Viewing) -> SessionView:
    address, seat, kept, stored = find(service, caller, session_id)
    prepare(service, seat, kept.session)
    with seat.live.lock:
        pool = seat.learning.pool
        session, profile, increments, _ = step = move(seat.learning, kept.session, seat.profile)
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
    return show_step(service, seat, step, pool, viewing)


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
    return [*logs.withdrawal(old), *([append(keys.OUTCOMES, new)] if new else [])]
