"""What a criterion or a policy has to go on when the next question is chosen."""

from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from asknext import measure
from asknext.arrays import Array, Mask, mix
from asknext.learning import Learning, Utility, estimate_utility
from asknext.wave import Wave

if TYPE_CHECKING:
    from asknext.rules import Rules

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)


class Moment:
    """A wave about to be ranked. Its arrays, made on demand, broadcast to (sessions, questions)."""

    def __init__(self, learning: Learning, wave: Wave, rules: Rules) -> None:
        self.learning, self.pool, self.wave, self.rules = learning, learning.pool, wave, rules

    @cached_property
    def offered(self) -> Mask:
        """The questions that may be asked: not yet asked, not hidden, and waiting for no answer."""
        offered = self.wave.unasked(self.pool)
        return offered & self.pool.requirements.met(self.wave.answers) if self.pool.requirements else offered

    @cached_property
    def predicted(self) -> Array:
        """(sessions or 1, questions, answers): the probability of each answer."""
        belief = self.wave.belief
        return self.learning.predicted[np.newaxis] if belief is None else belief.predicted

    @cached_property
    def information(self) -> Array:
        """Expected surprise in bits, whatever the criterion."""
        belief = self.wave.belief
        if belief is None:
            return self.learning.expected_surprise[np.newaxis]
        return np.where(self.pool.is_open, measure.OPEN_SURPRISE, belief.information_gain)

    @cached_property
    def gain(self) -> Array:
        """What the session's criterion makes of each question. More is better."""
        return self.rules.criterion.gain(self)

    @cached_property
    def utility(self) -> Utility:
        """The learned chance that each user finds each question useful, and where it comes from."""
        return estimate_utility(self.learning, self.wave.profiles, self.wave.goals)

    @cached_property
    def noise(self) -> Array:
        """Uniform numbers in [0, 1), fixed by the session's seed, its turn and the question (SplitMix64)."""
        counters = np.arange(len(self.pool), dtype=np.uint64) + np.uint64((self.wave.turns << 32) + 1)
        return np.asarray((mix(mix(self.wave.seeds)[:, np.newaxis] + counters * _GOLDEN) >> 11) * 2.0**-53)

    def net_of_cost(self, value: Array) -> Array:
        """Value per unit of cost, or value less cost where the criterion measures both in payoffs."""
        return value - self.pool.cost if self.rules.criterion.subtracts_cost else value / self.pool.cost
