"""Creating and editing pools. `owner` is None for a shared pool."""

from msgspec.structs import replace

from asknext.errors import InvalidError, NotFoundError
from asknext.pools.spec import PoolSpec, Question
from asknext.state.pool import Pool
from asknext_api.errors import ConflictError
from asknext_api.persistence.database import Database
from asknext_api.persistence.pool_refs import own_pool, pool_of, shared_pool
from asknext_api.persistence.pool_writes import Edit, purge_pool, write_extension, write_pool
from asknext_api.schemas import PoolChanges


def put_pool(db: Database, owner: str | None, name: str, spec: PoolSpec, size: int) -> PoolChanges:
    """Create or replace a pool that came as `size` bytes."""
    base = spec.extends if owner else None
    return db.retrying(name, _write, db, owner, name, base, lambda *_: spec, size)


def put_question(
    db: Database, owner: str | None, name: str, question_id: str, question: Question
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

    return _amend(db, owner, name, edit)


def delete_question(db: Database, owner: str | None, name: str, question_id: str) -> PoolChanges:
    """Remove a question. In a user's extension, one of the shared pool's is hidden."""

    def edit(spec: PoolSpec, base: Pool | None) -> PoolSpec:
        if any(each.id == question_id for each in spec.questions):
            return _without(spec, question_id)
        if base is None or question_id not in base.positions:
            raise NotFoundError(f"the pool has no question {question_id!r}.", "question")
        return replace(spec, hide=list(dict.fromkeys([*spec.hide, question_id])))

    return _amend(db, owner, name, edit)


def purge(db: Database, owner: str | None, name: str) -> int:
    """Drop what a pool's removed questions had learned. Returns how many there were."""
    return db.retrying(name, lambda: purge_pool(db, owner, pool_of(db, owner, name)))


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


def _amend(db: Database, owner: str | None, name: str, edit: Edit) -> PoolChanges:
    """Edit a pool that exists. A user who has none of that name gets an extension of the shared one."""

    def attempt() -> PoolChanges:
        if owner and (own := own_pool(db, owner, name)):
            return _write(db, owner, name, own.head.extends, edit, 0)
        pool_of(db, None, name)  # raises if there is none
        return _write(db, owner, name, name if owner else None, edit, 0)

    return db.retrying(name, attempt)


def _write(
    db: Database, owner: str | None, name: str, extends: str | None, edit: Edit, size: int
) -> PoolChanges:
    if owner and extends:
        base = shared_pool(db, extends)
        if base is None:
            raise InvalidError(f"there is no shared pool {extends!r} to extend.", "extends")
        written = write_extension(db, owner, name, base, edit, size)
    else:
        written = write_pool(db, owner, name, edit, size)
    changes = written.changes
    return PoolChanges(
        name, int(written.pool.shown.sum()), changes.added, changes.removed, changes.renamed, []
    )
