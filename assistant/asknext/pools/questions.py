"""A pool's questions as arrays, with a row for each in the author's order."""

from collections import defaultdict
from functools import cached_property
from typing import Self

import numpy as np

from asknext import hyperparameters as hp
from asknext.arrays import Array, Ints, Mask
from asknext.errors import NotFoundError
from asknext.pools.answers import AnswerKind, kind_of
from asknext.pools.answers.slots import slots_of
from asknext.pools.requirements import Requirements
from asknext.pools.revisions import Revision
from asknext.pools.spec import YES_NO, Question, Settings


class Questions:
    """What a revision says of its questions, in the form that the models need. It never changes.

    With `base`, the revision is a user's extension of that pool: the shared questions keep their positions,
    hidden ones included, and the user's own follow.
    """

    def __init__(self, revision: Revision, base: Self | None = None) -> None:
        spec, layout = revision.spec, revision.layout
        self.revision, self.base = revision, base
        self.title: str | None = spec.title or (base.title if base else None)
        self.settings: Settings = spec.settings or (base.settings if base else Settings())
        self.questions: list[Question] = (base.questions if base else []) + spec.questions
        self.ids = [str(each.id) for each in self.questions]
        self.cost: Array = np.array([each.cost for each in self.questions], dtype=float)

        own_slots = [layout.slots[str(each.id)] for each in spec.questions]
        self.slots: Ints = np.array([*(base.slots if base else ()), *own_slots], dtype=np.int64)
        self.by_slot = {slot: position for position, slot in enumerate(self.slots.tolist())}
        # By id, former ids too. A user's own question stands in for a shared one with the same id.
        own = {name: self.by_slot[slot] for name, slot in layout.slots.items() if slot in self.by_slot}
        self.positions: dict[str, int] = (base.positions if base else {}) | own
        self.shown: Mask = self._shown()
        self.requirements = Requirements(self.questions, self.positions)

        self.topic_names = list(dict.fromkeys(each.topic for each in self.questions))  # None is "no topic"
        numbers = {topic: number for number, topic in enumerate(self.topic_names)}
        self.topics: Ints = np.array([numbers[each.topic] for each in self.questions], dtype=np.int64)
        self.group_names: list[str | None] = base.group_names if base else _group_names(revision)
        self.group_numbers: Ints = self._group_numbers()
        self.groups: Ints = np.where(
            self.group_numbers < hp.MOST_GROUPS, self.group_numbers, -1
        )  # Q-table rows

        self.kinds = [kind_of(each) for each in self.questions]
        self.answers = [kind.labels for kind in self.kinds]
        self.outcomes: Ints = np.array([kind.outcomes for kind in self.kinds], dtype=np.int64)
        self.yes: Ints = np.array([kind.yes for kind in self.kinds], dtype=np.int64)
        self.is_open: Mask = np.array([not answers for answers in self.answers], dtype=bool)
        self.has_open = bool(self.is_open.any())
        self.prior: Array = self._prior()
        self.answer_slots: Ints = self._answer_slots()

    def __len__(self) -> int:
        return len(self.questions)

    def __bool__(self) -> bool:
        return True  # even with no questions

    @cached_property
    def may_be_purged(self) -> bool:
        """Whether a purge may have dropped some of what past turns taught."""
        layout = self.revision.layout
        has_gaps = len(layout.known_slots()) < layout.allocated or None in layout.groups
        return has_gaps or (self.base is not None and self.base.may_be_purged)

    def position(self, question: str, field: str = "question") -> int:
        """The row of a question, by its id or a former one."""
        if question not in self.positions:
            raise NotFoundError(f"the pool has no question {question!r}. It may have been removed.", field)
        return self.positions[question]

    def _shown(self) -> Mask:
        """The questions that are neither hidden nor stood in for."""
        shown = np.array([self.positions[name] == at for at, name in enumerate(self.ids)], dtype=bool)
        hidden = [self.positions[name] for name in self.revision.spec.hide if name in self.positions]
        shown[hidden] = False
        return shown

    def _group_numbers(self) -> Ints:
        """The lasting number of each question's topic or made group. A private topic has none: -1."""
        layout = (self.base or self).revision.layout
        numbers = {group: number for number, group in enumerate(layout.groups)}
        pairs = zip(self.questions, self.slots.tolist(), strict=True)
        groups = (each.topic or layout.made_groups.get(slot, -1) for each, slot in pairs)
        return np.array([numbers.get(group, -1) for group in groups], dtype=np.int64)

    def _prior(self) -> Array:
        """(questions, answers): P(answer) as the author gave it."""
        by_kind: dict[AnswerKind, list[int]] = defaultdict(list)
        for position, kind in enumerate(self.kinds):
            by_kind[kind].append(position)
        p_yes = np.array([each.p_yes for each in self.questions], dtype=float)
        prior = np.zeros((len(self), self.outcomes.max(initial=2)))
        for kind, positions in by_kind.items():
            prior[positions, : kind.outcomes] = kind.prior(p_yes[positions])
        return prior

    def _answer_slots(self) -> Ints:
        """(questions, answers): where each answer is counted, which stays put when answers are reordered."""
        slots = np.tile(np.arange(self.prior.shape[1], dtype=np.int64), (len(self), 1))
        shared = self.base.revision.layout.answers if self.base else {}
        listed = shared | self.revision.layout.answers
        for position, (slot, answers) in enumerate(zip(self.slots.tolist(), self.answers, strict=True)):
            if answers != YES_NO or slot in listed:
                own = slots_of(listed.get(slot, YES_NO), answers)
                slots[position, : len(own)] = own
        return slots


def _group_names(revision: Revision) -> list[str | None]:
    """Of the groups that the Q-table has rows for. One that has been purged has no name."""
    groups = revision.layout.groups[: hp.MOST_GROUPS]
    return [f"group {group + 1}" if isinstance(group, int) else group for group in groups]
