"""Loading a pool as one user sees it, and a session with its pool."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from asknext.errors import NotFoundError
from asknext.learning import Learning, Profiles
from asknext_api import keys
from asknext_api.keys import Address
from asknext_api.live import LiveExtension, LivePool
from asknext_api.records import Kept, Member, head_in, member_in, pack, unpack
from asknext_api.service import Service
from asknext_api.stores.base import Operation, add, expect, get, put
from asknext_api.usecases.places import no_pool


@dataclass(slots=True)
class Seat:
    """A pool and one member of it, as they stood at one moment."""

    live: LivePool
    digest: str
    member: Member
    stored_head: bytes
    stored_member: bytes | None
    extension: LiveExtension | None

    @property
    def learning(self) -> Learning:
        return (self.extension or self.live).learning

    @property
    def profile(self) -> Profiles:
        return Profiles.from_bytes(self.member.profile) if self.member.profile else Profiles.empty(1)

    def unchanged(self) -> list[Operation]:
        """The expectations of a commit that rests on this seat."""
        return [expect(keys.HEAD, self.stored_head), expect(keys.member(self.digest), self.stored_member)]


class Sitting(NamedTuple):
    """A session as it was read, with its pool."""

    address: Address
    seat: Seat
    kept: Kept
    stored: bytes


def take_seat(service: Service, tag: str, digest: str, *reads: Operation) -> tuple[Seat | None, list[Any]]:
    """The pool with all it has learned, and the results of `reads`, in one round trip if the cache is warm.

    The seat is None if the pool is gone. It has the extension that the member used last: call `extend`.
    """
    live, extension = service.cached(tag), None
    batch = [get(keys.HEAD), get(keys.member(digest)), *reads]
    if live and live.extensions:
        with live.lock:
            extension = live.extensions.get(digest)
    stored_head, stored_member, *results = (
        live.run(service.store, batch, extension) if live else service.store.run(tag, batch)
    )
    head = head_in(stored_head)
    if head is None:
        service.forget(tag)
        return None, results
    if live is None or live.revision != head.revision:
        live, extension = service.live_pool(tag, head), None
        live.run(service.store, [])
    return Seat(live, digest, member_in(stored_member), stored_head, stored_member, extension), results


def extend(service: Service, seat: Seat, name: str) -> None:
    """Give the seat the member's extension of this name, if they have one."""
    head = seat.member.extensions.get(name)
    if head is None:
        seat.extension = None
    elif seat.extension is None or seat.extension.revision != head.revision:
        seat.extension = service.live_extension(seat.live, seat.digest, name, head)


def seat_at(service: Service, tag: str, digest: str, name: str) -> Seat:
    """The pool that goes by `name` for this member."""
    seat, _ = take_seat(service, tag, digest)
    if seat is None:
        raise no_pool(name)
    extend(service, seat, name)
    return seat


def enrol(service: Service, seat: Seat) -> Sequence[Operation]:
    """What makes the user a member, if they are none yet. Their own tag hears of it first, for an erasure."""
    if seat.stored_member:
        return []
    service.store.run(seat.digest, [add(keys.TAGS, seat.live.tag)])
    return [add(keys.MEMBERS, seat.digest), put(keys.member(seat.digest), pack(seat.member))]


def find(service: Service, caller: str | None, session_id: str) -> Sitting:
    """Load a session. Another user's looks just like one that does not exist."""
    sitting = sit(service, service.address_of(session_id))
    if sitting is None and (address := pointed_at(service, session_id)):
        sitting = sit(service, service.remember(session_id, address))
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
