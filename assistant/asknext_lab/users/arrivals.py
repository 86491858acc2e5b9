"""Who comes when, and in waves of what size."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from asknext.state.pool import Pool
from asknext_lab.users.habits import Habits
from asknext_lab.users.visitors import Visitors

COHORT = 4096  # people who all make one visit before any of them makes the next
CONTRARY = -1  # the number of the contrary user

_FASTEST = 1 / 8  # a wave's size, as a share of the sessions before it
_SWEEP = 1 / 6  # the most that one pass over the pool, a wave at a time, may add to the ratings so far
_SHORT_RUN = 2_000  # sessions; in a longer run, what is lost at the start counts for less
_CELLS = 2**17  # sessions × questions in a wave, so that its arrays stay in the processor's cache
_BELIEF_CELLS = 2**22  # sessions × questions × hypotheses
_TURN_CELLS = 2**19  # sessions × turns


class Pace(NamedTuple):
    """How waves grow."""

    share: float  # of the sessions so far
    largest: int

    @classmethod
    def of(cls, pool: Pool, sessions: int, turns: int, largest: int | None, growth: float | None) -> Pace:
        """By `growth`, or else as fast as keeps the results close to those of waves of one.

        The sessions of a wave see one model, so they try much the same questions, and a large early wave
        wastes ratings. With hypotheses, their answers soon set them apart.
        """
        hypotheses = len(pool.hypotheses.ids) if pool.hypotheses else 1
        fits = min(min(_CELLS, _BELIEF_CELLS // hypotheses) // len(pool), _TURN_CELLS // turns)
        careful = _SWEEP * turns / len(pool) * max(1, sessions / _SHORT_RUN) ** 0.5
        share = _FASTEST if pool.hypotheses else min(careful, _FASTEST)
        return cls(growth or share, max(1, min(fits, largest or fits)))


def arrivals(users: int, habits: Habits, seed: int, pace: Pace) -> Iterator[Visitors]:
    """A run's waves. Their size decides neither who comes nor in what order."""
    seen = contrary = 0
    sessions = users * habits.visits
    span = sessions * habits.contrary_span
    due = [*(int(span * each / habits.contrary) for each in range(habits.contrary)), sessions]
    for first in range(0, users, COHORT):
        for visit in range(habits.visits):
            waiting = np.arange(first, min(first + COHORT, users))
            while len(waiting):
                while due[contrary] <= seen:
                    yield Visitors.of(seed, np.array([seen]), np.array([CONTRARY]), contrary)
                    contrary += 1
                size = min(1 + int(seen * pace.share), pace.largest, len(waiting), due[contrary] - seen)
                yield Visitors.of(seed, np.arange(seen, seen + size), waiting[:size], visit)
                seen, waiting = seen + size, waiting[size:]
