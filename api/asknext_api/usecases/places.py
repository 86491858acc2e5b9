"""Finding a pool by its name, and loading it as one user sees it."""

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from asknext.edition import revise
from asknext.errors import NotFoundError
from asknext.files import load_pool, starter_names
from asknext.learning import Learning, Profiles
from asknext_api import keys
from asknext_api.errors import StaleError
from asknext_api.live import LiveExtension, LivePool
from asknext_api.records import Head, Member, head_in, member_in, pack
from asknext_api.service import Service
from asknext_api.stores.base import Operation, add, expect, get, put


class Place(NamedTuple):
    """A pool that exists."""

    tag: str
    head: Head
    extension: bool = False  # if so, the tag is that of the pool that it extends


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


def shared_place(service: Service, name: str) -> Place | None:
    """A shared pool. A starter pool is stored when it is first asked for."""
    tag = keys.pool_tag(name)
    [stored] = service.store.run(tag, [get(keys.HEAD)])
    if stored is None and name in starter_names():
        edition = revise(load_pool(name).spec)
        seeding = [put(keys.HEAD, pack(Head.of(edition, untouched=True))), put(keys.EDITION, pack(edition))]
        with contextlib.suppress(StaleError):
            service.store.run(tag, [expect(keys.HEAD, None), *seeding])
        return shared_place(service, name)
    head = head_in(stored)
    return Place(tag, head) if head else None


def own_place(service: Service, digest: str, name: str) -> Place | None:
    """A user's own pool, whether it stands alone or extends a shared one."""
    [pointer] = service.store.run(digest, [get(keys.own_pool(name))])
    if pointer is None:
        return None
    tag = pointer.decode()
    stored_head, stored_member = service.store.run(tag, [get(keys.HEAD), get(keys.member(digest))])
    head, extension = head_in(stored_head), tag != keys.pool_tag(name, digest)
    if head and extension:
        head = member_in(stored_member).extensions.get(name)
    return Place(tag, head, extension) if head else None


def place_of(service: Service, digest: str | None, name: str) -> Place:
    """The user's own pool, or with no user the shared one."""
    place = own_place(service, digest, name) if digest else shared_place(service, name)
    if place is None:
        raise no_pool(name)
    return place


def place_for(service: Service, digest: str, name: str) -> Place:
    """The pool that a user's session would use: their own if there is one, else the shared one."""
    return own_place(service, digest, name) or place_of(service, None, name)


def no_pool(name: str, field: str = "pool") -> NotFoundError:
    return NotFoundError(f"there is no pool {name!r}. Check the name, or create it with PUT.", field)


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
