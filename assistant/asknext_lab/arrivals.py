"""Who comes when, and in waves of what size."""

from collections.abc import Iterator

import numpy as np

from asknext.pool import Pool
from asknext_lab.habits import Habits
from asknext_lab.visitors import Visitors

COHORT = 4096  # people who all make one visit before any of them makes the next
CONTRARY = -1  # the number of the contrary user

_GROWTH = 8  # a wave is at most this fraction of the sessions before it, so it misses little that it could have used
_CELLS = 2**17  # sessions × questions in a wave: its arrays stay in the processor's cache
_BELIEF_CELLS = 2**22  # sessions × questions × hypotheses


def largest_wave(pool: Pool) -> int:
    """The most sessions to rank at once."""
    hypotheses = len(pool.causes.ids) if pool.causes else 1
    return max(1, min(_CELLS, _BELIEF_CELLS // hypotheses) // len(pool))


def arrivals(users: int, habits: Habits, seed: int, largest: int) -> Iterator[Visitors]:
    """A run's waves. Their size decides neither who comes nor in what order."""
    seen = contrary = 0
    contrary_at = np.linspace(
        0, users * habits.visits * habits.contrary_span, habits.contrary, endpoint=False
    )
    due = [*contrary_at.astype(int).tolist(), users * habits.visits]
    for first in range(0, users, COHORT):
        for visit in range(habits.visits):
            waiting = np.arange(first, min(first + COHORT, users))
            while len(waiting):
                while due[contrary] <= seen:
                    yield Visitors.of(seed, np.array([seen]), np.array([CONTRARY]), contrary)
                    contrary += 1
                size = min(1 + seen // _GROWTH, largest, len(waiting), due[contrary] - seen)
                yield Visitors.of(seed, np.arange(seen, seen + size), waiting[:size], visit)
                seen, waiting = seen + size, waiting[size:]
