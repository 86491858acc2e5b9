"""A pool compiled into arrays, with a row for each question in the author's order."""

import copy
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from asknext import limits, measure
from asknext.arrays import NO_ANSWER, UNKNOWN, Array, Ints, Mask
from asknext.diagnosis import Causes
from asknext.edition import Edition, revise
from asknext.errors import NotFoundError
from asknext.requirements import Requirements
from asknext.spec import UNKNOWN_ANSWER, Case, PoolSpec, Question, Settings, answers_of

MOST_GROUPS = 32  # the Q-table's side; further topics share a group with an earlier one


class Pool:
    """What an edition says, in the form that ranking needs. It never changes, so sessions can share it.

    With `base`, the edition is a user's extension of that pool: the shared questions keep their positions,
    hidden ones included, and the user's own follow.
    """

    def __init__(self, edition: Edition, base: Pool | None = None) -> None:
        spec, layout = edition.spec, edition.layout
        self.edition, self.base = edition, base
        self._original: Pool | None = None
        self.title: str | None = spec.title or (base.title if base else None)
        self.settings: Settings = spec.settings or (base.settings if base else Settings())
        self.questions: list[Question] = (base.questions if base else []) + spec.questions
        self.ids = [str(each.id) for each in self.questions]
        self.answers = [answers_of(each) for each in self.questions]
        self.cost: Array = np.array([each.cost for each in self.questions], dtype=float)
        self.is_open: Mask = np.array([not answers for answers in self.answers], dtype=bool)

        own_slots = [layout.slots[str(each.id)] for each in spec.questions]
        self.slots: Ints = np.array([*(base.slots if base else ()), *own_slots], dtype=np.int64)
        self.by_slot = {slot: position for position, slot in enumerate(self.slots.tolist())}
        # By id, former ids too. A user's own question stands in for a shared one with the same id.
        self.positions: dict[str, int] = (base.positions if base else {}) | {
            name: self.by_slot[slot] for name, slot in layout.slots.items() if slot in self.by_slot
        }
        self.shown: Mask = np.array(
            [self.positions[name] == at for at, name in enumerate(self.ids)], dtype=bool
        )
        self.shown[[self.positions[name] for name in spec.hide if name in self.positions]] = False
        self.requirements = Requirements(self.questions, self.positions)

        topics = {
            topic: number for number, topic in enumerate(dict.fromkeys(q.topic for q in self.questions))
        }
        self.topic_names = list(topics)  # None stands for the questions without one
        self.topics: Ints = np.array([topics[each.topic] for each in self.questions], dtype=np.int64)
        self.group_names: list[str] = base.group_names if base else _group_names(edition)
        self.groups = self._groups()
        self.prior: Array = self._prior()
        self.answer_slots: Ints = self._answer_slots()
        self.causes: Causes | None = self._causes()

    @classmethod
    def of(cls, spec: PoolSpec) -> Pool:
        """Check and compile a pool that has no earlier edition."""
        return cls(revise(spec))

    def __len__(self) -> int:
        return len(self.questions)

    def __bool__(self) -> bool:
        return True  # even with no questions

    def with_causes(self, causes: Causes | None) -> Pool:
        """The same questions, with what outcomes have added to its causes."""
        pool = copy.copy(self)
        pool.causes, pool._original = causes, self.original
        return pool

    def with_outcomes(self, added: Sequence[Case], removed: Sequence[Case] = ()) -> Pool:
        """The same questions, with cases from sessions' outcomes added to its causes or taken back."""
        if not self.causes or not (added or removed):
            return self
        return self.with_causes(self.causes.with_outcomes(added, removed))

    @property
    def original(self) -> Pool:
        """The pool as it was compiled, which stands for its questions in caches."""
        return self._original or self

    def position(self, question: str, field: str = "question") -> int:
        """The row of a question, by its id or a former one."""
        if question not in self.positions:
            raise NotFoundError(f"the pool has no question {question!r}. It may have been removed.", field)
        return self.positions[question]

    def answer_number(self, position: int, answer: str | None) -> int:
        """An answer as arrays hold it. One that the question no longer takes counts as none."""
        answers = self.answers[position]
        if answer in answers:
            return answers.index(answer)
        return UNKNOWN if answer == UNKNOWN_ANSWER else NO_ANSWER

    @cached_property
    def most_insight(self) -> float:
        """The insight that normalises to 1."""
        return measure.most_insight(
            (self.causes.start(1).predicted[0] if self.causes else self.prior)[self.shown]
        )

    def _groups(self) -> Ints:
        """Each question's group in the Q-table. A private topic has none, which is -1."""
        layout = (self.base or self).edition.layout
        numbers = {group: number % MOST_GROUPS for number, group in enumerate(layout.groups)}
        pairs = zip(self.questions, self.slots.tolist(), strict=True)
        return np.array(
            [numbers.get(each.topic or layout.made_groups.get(slot, -1), -1) for each, slot in pairs],
            dtype=np.int64,
        )

    def _prior(self) -> Array:
        """(questions, answers): P(answer) as the author gave it. An open question is a fair coin."""
        counts = np.array([len(answers) or 2 for answers in self.answers], dtype=np.int64).reshape(-1, 1)
        prior = (np.arange(counts.max(initial=2)) < counts) / counts
        two = np.flatnonzero((counts[:, 0] == 2) & ~self.is_open)
        p_yes = np.array([self.questions[position].p_yes for position in two], dtype=float)
        prior[two, self.yes[two]], prior[two, 1 - self.yes[two]] = p_yes, 1 - p_yes
        return np.asarray(prior)

    @cached_property
    def yes(self) -> Ints:
        """The answer that `p_yes` speaks of: "yes", or the first where there is no such answer."""
        return np.array(
            [answers.index("yes") if "yes" in answers else 0 for answers in self.answers], dtype=np.int64
        )

    def _answer_slots(self) -> Ints:
        """(questions, answers): where each answer is counted, which stays put when answers are reordered."""
        slots = np.tile(np.arange(self.prior.shape[1], dtype=np.int64), (len(self), 1))
        shared = self.base.edition.layout.answers if self.base else {}
        for slot, ever in (shared | self.edition.layout.answers).items():
            if slot in self.by_slot:
                answers = self.answers[self.by_slot[slot]]
                slots[self.by_slot[slot], : len(answers)] = [
                    ever.index(each) % limits.ANSWERS for each in answers
                ]
        return slots

    def _causes(self) -> Causes | None:
        if self.base:
            return self.base.causes.extended(self) if self.base.causes else None
        spec = self.edition.spec
        return Causes.fit(self) if spec.hypotheses or spec.cases else None


def _group_names(edition: Edition) -> list[str]:
    names = [group if isinstance(group, str) else f"group {group + 1}" for group in edition.layout.groups]
    return [", ".join(names[number::MOST_GROUPS]) for number in range(min(len(names), MOST_GROUPS))]
