"""Editing a pool: each version, with a layout that carries the learning over from the one before."""

from collections import Counter

from msgspec import Struct
from msgspec.structs import replace

from asknext.pools.answers import answers_of
from asknext.pools.answers.slots import follow_answers
from asknext.pools.causes import follow_causes, purge_causes
from asknext.pools.groups import BySlot, follow_groups, groups_in_use, made_groups
from asknext.pools.ids import id_from_text
from asknext.pools.layout import ANSWER_SLOTS, Label, Layout
from asknext.pools.spec import YES_NO, PoolSpec, Question
from asknext.pools.succession import former_questions, inherited_slots
from asknext.pools.validation import check

__all__ = ["Changes", "Layout", "Revision", "changes", "purge", "revise"]


class Revision(Struct, frozen=True):
    """One version of a pool: checked, every question with an id. This is what a store keeps."""

    spec: PoolSpec
    layout: Layout


class Changes(Struct, frozen=True):
    """What an edit did to a pool's questions."""

    added: list[str]
    removed: list[str]
    renamed: dict[str, str]  # the new id, by the old


def revise(
    spec: PoolSpec, previous: Revision | None = None, base: Revision | None = None, taken: int = 0
) -> Revision:
    """Check `spec`, and make it the revision that follows `previous`.

    `base` is the pool that it extends. A user's extensions of one pool must not share slots: `taken` is the
    most that any of them has allocated.
    """
    before = previous or Revision(PoolSpec(), Layout())
    questions = _with_ids(spec.questions)
    named = replace(spec, questions=questions)
    check(named, base.spec if base else None)
    layout, old = before.layout, _by_slot(before)

    made_ids = {str(each.id) for each, given in zip(questions, spec.questions, strict=True) if not given.id}
    inherited = inherited_slots(questions, made_ids, before.spec.questions, layout)
    allocated = max(taken, layout.allocated)
    new: BySlot = {}
    answers = dict(layout.answers)
    for question in questions:
        slot = inherited.get(str(question.id))
        ever = [] if slot is None else _answers_ever(question, old.get(slot), layout.answers.get(slot))
        if slot is None or len(ever) > ANSWER_SLOTS:
            slot, allocated = -1 - allocated if base else allocated, allocated + 1
            ever = follow_answers((), (), answers_of(question))
        new[slot], answers[slot] = question, ever

    slots = {str(question.id): slot for slot, question in new.items()}
    made = {} if base else made_groups(new, layout.made_groups)
    revised = replace(
        layout,
        slots=layout.slots | slots,
        allocated=allocated,
        groups=[] if base else follow_groups(layout.groups, old, new, made),
        made_groups=made,
        answers={slot: ever for slot, ever in answers.items() if tuple(ever) != YES_NO},
        cause_changes=follow_causes(layout.cause_changes, before.spec, named),
        former=former_questions(before.spec.questions, layout, slots),
        first_slots=_first_slots(layout, slots),
    )
    return Revision(named, revised)


def changes(previous: Revision | None, revision: Revision) -> Changes:
    """The questions added, removed and renamed between two revisions."""
    old, new = _ids_by_slot(previous) if previous else {}, _ids_by_slot(revision)
    return Changes(
        added=[name for slot, name in new.items() if slot not in old],
        removed=[name for slot, name in old.items() if slot not in new],
        renamed={old[slot]: name for slot, name in new.items() if old.get(slot, name) != name},
    )


def purge(revision: Revision) -> tuple[Revision, set[int]]:
    """The revision with no trace of removed questions and topics, and the slots that it has dropped."""
    layout, live = revision.layout, _by_slot(revision)
    slots = {name: slot for name, slot in layout.slots.items() if slot in live}
    in_use = set(groups_in_use(live, layout.made_groups)) if layout.groups else set()
    kept = replace(
        layout,
        slots=slots,
        groups=[group if group in in_use else None for group in layout.groups],
        made_groups={slot: group for slot, group in layout.made_groups.items() if slot in live},
        answers={slot: answers for slot, answers in layout.answers.items() if slot in live},
        cause_changes=purge_causes(layout.cause_changes),
        former=[],
        first_slots={
            name: slot for name, slot in layout.first_slots.items() if name in slots or slot in live
        },
        purged=layout.purged or len(slots) < len(layout.slots),
    )
    return Revision(revision.spec, kept), layout.known_slots() - live.keys()


def _by_slot(revision: Revision) -> BySlot:
    return {revision.layout.slots[str(each.id)]: each for each in revision.spec.questions}


def _ids_by_slot(revision: Revision) -> dict[int, str]:
    return {revision.layout.slots[str(each.id)]: str(each.id) for each in revision.spec.questions}


def _with_ids(questions: list[Question]) -> list[Question]:
    uses = Counter(each.id for each in questions if each.id)

    def made(text: str) -> str:
        name = id_from_text(text)
        uses[name] += 1
        return name if uses[name] == 1 else f"{name}~{uses[name]}"

    return [each if each.id else replace(each, id=made(each.text)) for each in questions]


def _answers_ever(question: Question, old: Question | None, had: list[Label] | None) -> list[Label]:
    """Every answer of a question that keeps its slot. Format 1 listed nothing for an open one's note."""
    ever = YES_NO if had is None else had or [None]
    return follow_answers(ever, answers_of(old) if old else (), answers_of(question))


def _first_slots(layout: Layout, slots: dict[str, int]) -> dict[str, int | None]:
    """The layout's `first_slots`, once the ids have these slots."""
    first_slots = dict(layout.first_slots)
    for name, slot in slots.items():
        had = layout.slots.get(name)
        if had != slot and (had is not None or layout.purged):
            first_slots.setdefault(name, had)
    return first_slots
