"""Reading, listing and deleting pools. `digest` is the owner's, or None for a shared pool."""

import heapq
from collections.abc import Iterator
from itertools import groupby, islice

from msgspec.structs import replace

from asknext.edition import Edition
from asknext.files import starter_names
from asknext.report import Report, report
from asknext.spec import PoolSpec
from asknext_api import keys, logs
from asknext_api.bodies import Paging, PoolPage, PoolSummary
from asknext_api.errors import ConflictError
from asknext_api.records import Head, head_in, member_in, pack, unpack
from asknext_api.service import Service
from asknext_api.stores.base import Store, batches, delete, drop, expect, get, names, put, tail
from asknext_api.usecases.clearing import clear_pool, clear_sessions
from asknext_api.usecases.places import no_pool, own_place, place_for, place_of, shared_place
from asknext_api.usecases.seats import seat_at
from asknext_api.usecases.sessions import sessions_in
from asknext_api.usecases.showing import snapshot

_MEMBERS_A_TRIP = 256


def spec_of(service: Service, digest: str | None, name: str) -> PoolSpec:
    place = place_of(service, digest, name)
    key = keys.extension(digest, name) if digest and place.extension else keys.EDITION
    [stored] = service.store.run(place.tag, [get(key)])
    if stored is None:
        raise no_pool(name)
    return service.heavy(len(stored), lambda: unpack(stored, Edition).spec)


def report_on(service: Service, digest: str | None, name: str) -> Report:
    """What the pool that a session of this user would use has learned."""

    def attempt() -> Report:
        place = place_for(service, digest, name) if digest else place_of(service, None, name)
        seat = seat_at(service, place.tag, digest or "", name)
        with seat.live.lock:
            learning = snapshot(seat.learning)
        return service.heavy(seat.live.stored_bytes, lambda: report(learning))

    return service.retrying(name, attempt)


def listing(service: Service, digest: str | None, paging: Paging) -> PoolPage:
    page = list(islice(heads(service, digest, paging.cursor), paging.limit + 1))
    pools = [
        PoolSummary(name, head.title, head.questions, head.hypotheses, head.extends) for name, head in page
    ]
    return PoolPage(pools[: paging.limit], page[-2][0] if len(page) > paging.limit else None)


def heads(service: Service, digest: str | None, after: str = "") -> Iterator[tuple[str, Head]]:
    """The pools that exist, by name."""
    starters = [] if digest else [name for name in starter_names() if name > after]
    for name, _ in groupby(
        heapq.merge(names(service.store, digest or keys.SERVICE, keys.POOLS, after), starters)
    ):
        if place := own_place(service, digest, name) if digest else shared_place(service, name):
            yield name, place.head


def delete_shared(service: Service, name: str, force: bool) -> None:
    """Delete a shared pool with its sessions and learning. Only `force` takes users' extensions with it."""
    store, tag = service.store, keys.pool_tag(name)

    def attempt() -> bool:
        [stored] = store.run(tag, [get(keys.HEAD)])
        starter = name in starter_names()
        if not force and head_in(stored) and (owners := _owners(store, tag)):
            raise ConflictError(
                f"{owners:,} of its users added questions of their own to this pool. "
                "Delete those pools first, or pass ?force=true to delete them too.",
                "force",
            )
        if stored or starter:
            clear_pool(store, tag, stored, tombstone=starter)
            store.run(keys.SERVICE, [drop(keys.POOLS, name)])
        return head_in(stored) is not None if stored else starter

    if not service.retrying(name, attempt):
        raise no_pool(name)


def delete_own(service: Service, digest: str, name: str) -> None:
    """Delete a user's pool. Its sessions go too, unless it extends a pool of the same name."""
    existed = own_place(service, digest, name)
    service.retrying(name, clear_own, service.store, digest, name)
    for tag in names(service.store, digest, keys.TAGS):
        service.retrying(name, _clear_extension, service.store, tag, digest, name)
    service.store.run(digest, [delete(keys.own_pool(name)), drop(keys.POOLS, name)])
    if not existed:
        raise no_pool(name)


def clear_own(store: Store, digest: str, name: str) -> None:
    """Remove the user's pool of this name that stands alone, if there is one."""
    tag = keys.pool_tag(name, digest)
    [stored] = store.run(tag, [get(keys.HEAD)])
    if stored:
        clear_pool(store, tag, stored)
        store.run(digest, [drop(keys.TAGS, tag)])


def _clear_extension(store: Store, tag: str, digest: str, name: str) -> None:
    key, log = keys.extension(digest, name), keys.private_learning(digest)
    stored_member, stored, entries = store.run(tag, [get(keys.member(digest)), get(key), tail(log)])
    if stored is None:
        return
    if tag != keys.pool_tag(name):
        for address, kept in sessions_in(store, tag, digest):
            if kept.session.pool == name:
                clear_sessions(store, [address], logs.withdrawal(kept.case))
    member = member_in(stored_member)
    others = {other: head for other, head in member.extensions.items() if other != name}
    slots = set(unpack(stored, Edition).layout.slots.values())
    batch = [
        expect(keys.member(digest), stored_member),
        delete(key),
        put(keys.member(digest), pack(replace(member, extensions=others))),
        *(logs.purging(log, entries, slots) if others else [delete(log)]),
    ]
    store.run(tag, batch)


def _owners(store: Store, tag: str) -> int:
    """How many members have an extension with questions in it."""
    owners = 0
    for digests in batches(names(store, tag, keys.MEMBERS), _MEMBERS_A_TRIP):
        members = map(member_in, store.run(tag, [get(keys.member(digest)) for digest in digests]))
        owners += sum(any(head.questions for head in member.extensions.values()) for member in members)
    return owners
