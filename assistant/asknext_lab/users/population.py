"""Simulated users: what is true for them, what they find useful, and how they behave.

None of it is known to the assistant, and none of it comes from the assistant's scores.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from asknext.arrays import Array, Ints
from asknext.state.pool import Pool
from asknext_lab.users.habits import Habits
from asknext_lab.users.visitors import Visitors


class Truths(Protocol):
    """What is the case in each session. The same visitors must always get the same results."""

    def causes(self, who: Visitors) -> Ints:
        """(sessions,): the position of the true hypothesis, or -1 where the pool lacks it."""

    def facts(self, who: Visitors) -> tuple[Ints, Ints] | None:
        """Questions and answers known at the start, both (sessions, facts). UNASKED pads the answers."""

    def answers(self, who: Visitors, questions: Ints) -> Ints:
        """(sessions,): the true answer to each session's question."""


class Tastes(Protocol):
    """What people find useful."""

    def __call__(self, who: Visitors, questions: Ints, answers: Ints, previous: Ints) -> Array:
        """(sessions,): the chance that each question helps. `previous` is the question before, or -1."""


@dataclass(frozen=True)
class Population:
    """A pool, and the people who come to it."""

    pool: Pool
    truths: Truths
    tastes: Tastes
    habits: Habits = field(default_factory=Habits)
    goals: Callable[[Visitors], Sequence[str | None]] | None = None
