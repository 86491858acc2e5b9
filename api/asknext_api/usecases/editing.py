"""Writing pools. An edit is checked and compiled before anything is stored."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from asknext import edition as editions
from asknext.edition import Edition
from asknext.errors import InvalidError, NotFoundError
from asknext.pool import Pool
from asknext.rules import Rules
from asknext.spec import PoolSpec, Question
from asknext_api import keys, logs
from asknext_api.bodies import PoolChanges
from asknext_api.errors import ConflictError
from asknext_api.live import LivePool
from asknext_api.records import Head, head_in, pack, unpack
from asknext_api.service import Service
from asknext_api.stores.base import Operation, add, expect, get, put, tail
from asknext_api.usecases.clearing import clear_pool
from asknext_api.usecases.places import no_pool, own_place, place_of, shared_place
from asknext_api.usecases.seats import enrol, take_seat

# From the pool as it stands and the one that it extends, the pool as it should be.
Edit = Callable[[PoolSpec, Pool | None], PoolSpec]


class _Draft(NamedTuple):
    pool: Pool
    head: Head
    stored: bytes
    changes: editions.Changes


def put_pool(service: Service, digest: str | None, name: str, spec: PoolSpec, size: int) -> PoolChanges:
    """Create or replace a pool that came as `size` bytes. `digest` is its owner's, or None."""
    base = spec.extends if digest else None
    return service.retrying(name, _write, service, digest, name, base, lambda *_: spec, size)


def put_question(
    service: Service, digest: str | None, name: str, question_id: str, question: Question
) -> PoolChanges:
    """Add a question, or replace it where it stands."""
    if question.id not in (None, question_id):
        raise InvalidError("it differs from the id in the path. To rename, PUT the new id with `was`.", "id")
    new = replace(question, id=question_id)

    def edit(spec: PoolSpec, _: Pool | None) -> PoolSpec:
        ids = [each.id for each in spec.questions]
        if new.was and new.was in ids:
            spec = _following_rename(spec, new.was, question_id)
        place = next((ids.index(old) for old in (new.id, new.was) if old in ids), len(ids))
        questions = [*spec.questions[:place], new, *spec.questions[place + 1 :]]
        return replace(spec, questions=questions, hide=[each for each in spec.hide if each != question_id])

    return _amend(service, digest, name, edit)


def delete_question(service: Service, digest: str | None, name: str, question_id: str) -> PoolChanges:
    """Remove a question. In a user's extension, one of the shared pool's is hidden."""

    def edit(spec: PoolSpec, base: Pool | None) -> PoolSpec:
        if any(each.id == question_id for each in spec.questions):
            return _without(spec, question_id)
        if base is None or question_id not in base.positions:
            raise NotFoundError(f"the pool has no question {question_id!r}.", "question")
        return replace(spec, hide=list(dict.fromkeys([*spec.hide, question_id])))

    return _amend(service, digest, name, edit)


def purge(service: Service, digest: str | None, name: str) -> int:
    """Drop what a pool's removed questions had learned. Returns how many there were."""

    def attempt() -> int:
        tag, _, extension = place_of(service, digest, name)
        key, log = keys.EDITION, keys.LEARNING
        if digest and extension:
            key, log = keys.extension(digest, name), keys.private_learning(digest)
        stored, entries = service.store.run(tag, [get(key), tail(log)])
        if stored is None:
            raise no_pool(name)
        edition, slots = editions.purge(unpack(stored, Edition))
        if slots:  # the head stays, as the compiled pool is the same
            service.store.run(
                tag, [expect(key, stored), put(key, pack(edition)), *logs.purging(log, entries, slots)]
            )
        return len(slots)

    return service.retrying(name, attempt)


def _following_rename(spec: PoolSpec, old: str, new: str) -> PoolSpec:
    """The pool with a question's new id wherever `requires` and cases name it."""

    def renamed[T](answers: dict[str, T]) -> dict[str, T]:
        return {new if name == old else name: answer for name, answer in answers.items()}

    return replace(
        spec,
        questions=[replace(each, requires=renamed(each.requires)) for each in spec.questions],
        cases=[replace(case, answers=renamed(case.answers)) for case in spec.cases],
    )


def _without(spec: PoolSpec, question_id: str) -> PoolSpec:
    others = [each for each in spec.questions if each.id != question_id]
    if waiting := next((each.id for each in others if question_id in each.requires), None):
        raise ConflictError(f"{waiting!r} requires this one. Change or delete it first.", "question")
    cases = [
        replace(case, answers={name: answer for name, answer in case.answers.items() if name != question_id})
        for case in spec.cases
    ]
    return replace(spec, questions=others, cases=cases)


def _amend(service: Service, digest: str | None, name: str, edit: Edit) -> PoolChanges:
    """Edit a pool that exists. A user who has none of that name gets an extension of the shared one."""

    def attempt() -> PoolChanges:
        if digest and (own := own_place(service, digest, name)):
            return _write(service, digest, name, own.head.extends, edit, 0)
        place_of(service, None, name)  # raises if there is none
        return _write(service, digest, name, name if digest else None, edit, 0)

    return service.retrying(name, attempt)


def _write(
    service: Service, digest: str | None, name: str, base: str | None, edit: Edit, size: int
) -> PoolChanges:
    if digest and base:
        if shared_place(service, base) is None:
            raise InvalidError(f"there is no shared pool {base!r} to extend.", "extends")
        tag, draft = keys.pool_tag(base), _write_extension(service, digest, name, base, edit, size)
    else:
        tag, draft = keys.pool_tag(name, digest), _write_alone(service, digest, name, edit, size)
    if digest:
        service.store.run(digest, [put(keys.own_pool(name), tag.encode())])
    changes = draft.changes
    return PoolChanges(name, int(draft.pool.shown.sum()), changes.added, changes.removed, changes.renamed, [])


def _write_alone(service: Service, digest: str | None, name: str, edit: Edit, size: int) -> _Draft:
    store, tag = service.store, keys.pool_tag(name, digest)
    stored_head, stored = store.run(tag, [get(keys.HEAD), get(keys.EDITION)])
    draft = service.heavy(size + len(stored or b""), lambda: _draft(stored, edit, PoolSpec()))
    if stored_head and head_in(stored_head) is None:  # a deletion may have been cut short
        clear_pool(store, tag, stored_head)
        stored_head = None
    store.run(digest or keys.SERVICE, [add(keys.POOLS, name)])
    store.run(
        tag,
        [expect(keys.HEAD, stored_head), put(keys.EDITION, draft.stored), put(keys.HEAD, pack(draft.head))],
    )
    service.keep(LivePool(tag, draft.head.revision, draft.pool, len(draft.stored)))
    return draft


def _write_extension(service: Service, digest: str, name: str, base: str, edit: Edit, size: int) -> _Draft:
    tag, key = keys.pool_tag(base), keys.extension(digest, name)
    seat, [stored] = take_seat(service, tag, digest, get(key))
    if seat is None:
        raise no_pool(base, "extends")
    member, pool, size = seat.member, seat.live.learning.pool, size + seat.live.stored_bytes
    draft = service.heavy(size, lambda: _draft(stored, edit, PoolSpec(extends=base), pool, member.taken))
    taken = draft.pool.edition.layout.allocated
    member = replace(member, extensions=member.extensions | {name: draft.head}, taken=taken)
    service.store.run(digest, [add(keys.POOLS, name)])
    writes: list[Operation] = [put(key, draft.stored), put(keys.member(digest), pack(member))]
    service.store.run(tag, [*seat.unchanged(), *enrol(service, seat), *writes])
    return draft


def _draft(
    stored: bytes | None, edit: Edit, blank: PoolSpec, base: Pool | None = None, taken: int = 0
) -> _Draft:
    previous = unpack(stored, Edition) if stored else None
    spec = edit(previous.spec if previous else blank, base)
    edition = editions.revise(spec, previous, None if base is None else base.edition, taken)
    pool = Pool(edition, base)
    Rules.of(pool)
    return _Draft(pool, Head.of(edition), pack(edition), editions.changes(previous, edition))
