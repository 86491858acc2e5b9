"""Sessions as arrays. The same code ranks the service's wave of one and the simulator's wave of many."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from asknext.arrays import Array, Codes, Ints, Mask
from asknext.diagnosis import Belief
from asknext.diagnosis.evidence import SideInformation, with_side_information
from asknext.learning import Goals, Profiles
from asknext.pools.answers import UNASKED
from asknext.state.model import Model
from asknext.state.pool import Pool

_NOTHING_KNOWN = SideInformation()


@dataclass(slots=True)
class Wave:
    """Sessions on one pool. Every array has a row for each, and they need not stand at the same turn."""

    profiles: Profiles
    goals: Goals | None
    seeds: NDArray[np.uint64]
    answers: Codes  # (sessions, questions)
    last: Ints  # the position of the question asked last, or -1
    turns: Ints
    insight: Array
    belief: Belief
    earlier_belief: Belief  # before the turn by which it last advanced

    @classmethod
    def start(
        cls,
        model: Model,
        profiles: Profiles,
        seeds: NDArray[np.uint64],
        side: SideInformation = _NOTHING_KNOWN,
    ) -> Wave:
        """Sessions in which nothing has been asked."""
        pool, size = model.pool, len(seeds)
        goals = Goals.of(pool.matcher, side.goals)
        answers = np.full((size, len(pool)), UNASKED, dtype=np.int8)
        turns = np.zeros(size, dtype=np.int64)
        belief = with_side_information(model.start_belief(size), pool.belief_model, side)
        return cls(profiles, goals, seeds, answers, turns - 1, turns, np.zeros(size), belief, belief)

    def __len__(self) -> int:
        return len(self.seeds)

    def __getitem__(self, rows: Ints | Mask) -> Wave:
        """A copy of some of the sessions, such as those that go on. It forgets the earlier belief."""
        belief = self.belief[rows]
        return Wave(
            self.profiles[rows],
            None if self.goals is None else self.goals[rows],
            self.seeds[rows],
            self.answers[rows],
            self.last[rows],
            self.turns[rows],
            self.insight[rows],
            belief,
            belief,
        )

    def unasked(self, pool: Pool) -> Mask:
        """(sessions, questions): those that are neither asked nor hidden."""
        return np.asarray((self.answers == UNASKED) & pool.shown)

    def observe(self, questions: Ints, answers: Ints) -> None:
        """Take in known answers, oldest first. Both are (sessions, answers); UNASKED pads a shorter row."""
        if len(self.answers) == 1 and UNASKED not in answers[0].tolist():  # the usual case, and much quicker
            self.answers.put(questions, answers)
        else:
            given = answers != UNASKED
            self.answers[given.nonzero()[0], questions[given]] = answers[given]
        self.belief = self.earlier_belief = self.belief.update(questions, answers)

    def advance(self, questions: Ints, answers: Ints, insight: Array | float) -> None:
        """Move every session on by a turn. The arrays are (sessions,)."""
        self.answers[np.arange(len(questions)), questions] = answers
        self.last = questions
        self.turns = self.turns + 1
        self.insight = self.insight + insight
        self.earlier_belief = self.belief
        self.belief = self.belief.update(questions[:, np.newaxis], answers[:, np.newaxis])
