"""Sessions as arrays. The same code ranks the service's wave of one and the simulator's wave of many."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from asknext.arrays import UNASKED, Array, Ints, Mask
from asknext.diagnosis import Belief
from asknext.learning import Goals, Profiles
from asknext.pool import Pool


@dataclass(slots=True)
class Wave:
    """Sessions on one pool that have had the same number of turns. Every array has a row for each."""

    profiles: Profiles
    goals: Goals | None
    seeds: NDArray[np.uint64]
    answers: NDArray[np.int8]  # (sessions, questions)
    last: Ints  # the position of the question asked last, or -1
    insight: Array
    belief: Belief | None
    turns: int = 0
    earlier_belief: Belief | None = None  # before the turn by which it last advanced

    @classmethod
    def start(cls, pool: Pool, profiles: Profiles, goals: Goals | None, seeds: NDArray[np.uint64]) -> Wave:
        """Sessions in which nothing has been asked."""
        size = len(seeds)
        answers = np.full((size, len(pool)), UNASKED, dtype=np.int8)
        belief = pool.causes.start(size) if pool.causes else None
        return cls(profiles, goals, seeds, answers, np.full(size, -1), np.zeros(size), belief)

    def __len__(self) -> int:
        return len(self.seeds)

    def __getitem__(self, rows: Ints | Mask) -> Wave:
        """A copy of some of the sessions, such as those that go on."""
        return Wave(
            self.profiles[rows],
            None if self.goals is None else self.goals[rows],
            self.seeds[rows],
            self.answers[rows],
            self.last[rows],
            self.insight[rows],
            None if self.belief is None else self.belief[rows],
            self.turns,
        )

    def unasked(self, pool: Pool) -> Mask:
        """(sessions, questions): those that are neither asked nor hidden."""
        return np.asarray((self.answers == UNASKED) & pool.shown)

    def observe(self, questions: Ints, answers: Ints) -> None:
        """Take in answers, oldest first. Both are (sessions, facts); UNASKED pads a shorter row."""
        given = answers != UNASKED
        self.answers[given.nonzero()[0], questions[given]] = answers[given]
        if self.belief is not None:
            self.belief = self.belief.after(questions, answers)

    def advance(self, questions: Ints, answers: Ints, insight: Array | float) -> None:
        """Move every session on by a turn. The arrays are (sessions,)."""
        self.answers[np.arange(len(questions)), questions] = answers
        self.last, self.insight, self.turns = questions, self.insight + insight, self.turns + 1
        if self.belief is not None:
            self.earlier_belief = self.belief
            self.belief = self.belief.after(questions[:, np.newaxis], answers[:, np.newaxis])
