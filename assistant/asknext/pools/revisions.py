"""Editing a pool: which question of the new version is which of the old, so that no learning is lost."""

import difflib
import re
from collections import Counter

from msgspec import Struct
from msgspec.structs import replace

from asknext import hyperparameters as hp
from asknext.errors import InvalidError
from asknext.pools.answers import answers_of
from asknext.pools.causes import CauseChange, follow_causes, purge_causes
from asknext.pools.ids import id_from_text
from asknext.pools.spec import YES_NO, PoolSpec, Question
from asknext.pools.validation import check

_TYPO_LIKENESS = 0.88  # difflib's ratio from which a new text counts as an old one, mended
_TYPO_SEARCH = 2_500  # pairs of texts compared at most; a larger edit compares each with the one it displaced


class Layout(Struct, frozen=True):
    """Where a pool's learning lies. Numbers given out here are never given out again.

    A question learns in its *slot*. Slots count up from 0, and down from -1 for a user's private questions.
    """

    slots: dict[str, int] = {}  # by question id: former ids and removed questions too
    allocated: int = 0  # slots given out so far
    groups: list[str | int] = []  # what the Q-table tells apart: topics, and numbers for the groups made here
    made_groups: dict[int, int] = {}  # by slot, for questions without a topic
    answers: dict[int, list[str]] = {}  # by slot: every answer that it has had, unless just yes and no
    cause_changes: list[CauseChange] = []  # oldest first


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
    mended = _mended_typos(spec.questions, questions, before.spec.questions)
    slots, allocated = _slots(
        questions, before, mended, max(taken, before.layout.allocated), private=bool(base)
    )
    by_slot = {slots[str(each.id)]: each for each in questions}
    made = {} if base else _made_groups(by_slot, before.layout.made_groups)
    groups = [] if base else [each.topic or made[slot] for slot, each in by_slot.items()]
    answers = _answers(by_slot, before.layout)
    groups = list(dict.fromkeys(before.layout.groups + groups))
    cause_changes = follow_causes(before.layout.cause_changes, before.spec, named)
    return Revision(named, Layout(slots, allocated, groups, made, answers, cause_changes))


def changes(previous: Revision | None, revision: Revision) -> Changes:
    """The questions added, removed and renamed between two revisions."""
    old, new = _ids_by_slot(previous) if previous else {}, _ids_by_slot(revision)
    return Changes(
        added=[name for slot, name in new.items() if slot not in old],
        removed=[name for slot, name in old.items() if slot not in new],
        renamed={old[slot]: name for slot, name in new.items() if old.get(slot, name) != name},
    )


def purge(revision: Revision) -> tuple[Revision, set[int]]:
    """The revision with no trace of removed questions, and the slots whose learning can now be dropped."""
    layout, live = revision.layout, _ids_by_slot(revision)
    kept = replace(
        layout,
        slots={name: slot for name, slot in layout.slots.items() if slot in live},
        made_groups={slot: group for slot, group in layout.made_groups.items() if slot in live},
        answers={slot: answers for slot, answers in layout.answers.items() if slot in live},
        cause_changes=purge_causes(layout.cause_changes),
    )
    return Revision(revision.spec, kept), set(layout.slots.values()) - live.keys()


def _ids_by_slot(revision: Revision) -> dict[int, str]:
    return {revision.layout.slots[str(each.id)]: str(each.id) for each in revision.spec.questions}


def _with_ids(questions: list[Question]) -> list[Question]:
    uses = Counter(each.id for each in questions if each.id)

    def made(text: str) -> str:
        name = id_from_text(text)
        uses[name] += 1
        return name if uses[name] == 1 else f"{name}~{uses[name]}"

    return [each if each.id else replace(each, id=made(each.text)) for each in questions]


def _mended_typos(given: list[Question], named: list[Question], old: list[Question]) -> dict[str, str]:
    """Old ids by new, for questions without an id whose text is nearly that of one that has gone."""
    old_ids, new_ids = {each.id for each in old}, {each.id for each in named} | {each.was for each in named}
    gone = {place: each for place, each in enumerate(old) if each.id not in new_ids}
    come = {place: each for place, each in enumerate(named) if not given[place].id and each.id not in old_ids}
    search = len(gone) * len(come) <= _TYPO_SEARCH
    mended = {}
    for place, question in come.items():
        nearby = list(gone) if search else [place] if place in gone else []
        likeness, best = max(
            ((_likeness(question.text, gone[at].text), at) for at in nearby), default=(0.0, 0)
        )
        if likeness >= _TYPO_LIKENESS:
            mended[str(question.id)] = str(gone.pop(best).id)
    return mended


def _likeness(new: str, old: str) -> float:
    if re.findall(r"\d+", new) != re.findall(r"\d+", old):  # "port 80" and "port 88" are two questions
        return 0.0
    matcher = difflib.SequenceMatcher(None, new.casefold(), old.casefold())
    return matcher.ratio() if matcher.quick_ratio() >= _TYPO_LIKENESS else 0.0


def _slots(
    questions: list[Question], before: Revision, mended: dict[str, str], allocated: int, private: bool
) -> tuple[dict[str, int], int]:
    old, old_ids = before.layout.slots, {each.id for each in before.spec.questions}
    new_ids = {each.id for each in questions}
    slots, claimed = dict(old), set()
    # A former id can come back as a question of its own: the slot stays with the question that holds it now.
    for number, question in sorted(enumerate(questions), key=lambda pair: pair[1].id not in old_ids):
        name = str(question.id)
        if question.was != name and question.was in new_ids:
            raise InvalidError(f"{question.was!r} is still in the pool.", f"questions[{number}].was")
        slot = old.get(question.was or mended.get(name, name), old.get(name))
        if slot is None or slot in claimed:
            slot, allocated = -1 - allocated if private else allocated, allocated + 1
        slots[name] = slot
        claimed.add(slot)
    return slots, allocated


def _made_groups(questions: dict[int, Question], before: dict[int, int]) -> dict[int, int]:
    """A group for each question without a topic. A newcomer to a large pool joins the question above it."""
    loose = [slot for slot, each in questions.items() if not each.topic]
    made = dict(before)
    first_cut = not made.keys() & set(loose)
    group = 0
    for place, slot in enumerate(loose):
        if len(loose) <= hp.FEW_QUESTIONS:
            group = min(set(range(hp.FEW_QUESTIONS)) - {made.get(other) for other in loose}, default=0)
        elif first_cut:
            group = place * hp.MADE_GROUPS // len(loose)
        group = made.setdefault(slot, group)
    return made


def _answers(questions: dict[int, Question], before: Layout) -> dict[int, list[str]]:
    answers, existing = dict(before.answers), set(before.slots.values())
    for slot, question in questions.items():
        had = answers.get(slot, YES_NO if slot in existing else ())
        ever = tuple(dict.fromkeys((*had, *answers_of(question))))
        if ever != YES_NO:
            answers[slot] = list(ever)
    return answers
