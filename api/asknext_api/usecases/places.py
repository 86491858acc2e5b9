"""Finding a pool by its name."""

import contextlib
from typing import NamedTuple

from asknext.edition import revise
from asknext.errors import NotFoundError
from asknext.files import load_pool, starter_names
from asknext_api import keys
from asknext_api.errors import StaleError
from asknext_api.records import Head, head_in, member_in, pack
from asknext_api.service import Service
from asknext_api.stores.base import expect, get, put


class Place(NamedTuple):
    """A pool that exists."""

    tag: str
    head: Head
    extension: bool = False  # if so, the tag is that of the pool that it extends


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
