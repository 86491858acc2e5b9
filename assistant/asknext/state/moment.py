"""What there is to go on when the next question is chosen, and the rules by which it is."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import numpy as np

from asknext import hyperparameters as hp
from asknext.arrays import Array, Mask, mix
from asknext.learning import Forecast, Utility
from asknext.state.model import Model
from asknext.state.wave import Wave

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)

type Policy = Callable[[Moment], Array | dict[str, Array]]


@dataclass(frozen=True, slots=True)
class Criterion:
    """A way to value questions. `gain` takes a moment, and returns (sessions or 1, questions)."""

    gain: Callable[..., Array]
    needs: Literal["hypotheses", "two hypotheses", "decisions"] | None = None
    in_bits: bool = False
    subtracts_cost: bool = False  # its gain is in payoffs, as costs then are
    parameters: Mapping[str, float] = field(default_factory=dict)  # the largest value of each; the least is 0


@dataclass(frozen=True, slots=True)
class Rules:
    """A criterion and a policy that fit the pool, and the insight at which a session is done."""

    criterion: Criterion
    policy: Policy
    threshold: float | None = None
    explore: bool = True


class Moment:
    """A wave about to be ranked. Its arrays, made on demand, broadcast to (sessions, questions)."""

    def __init__(self, model: Model, wave: Wave, rules: Rules) -> None:
        self.model, self.pool, self.wave, self.rules = model, model.pool, wave, rules
        self.forecast = Forecast(model.utility, wave.profiles, wave.goals, wave.last)

    @cached_property
    def offered(self) -> Mask:
        """The questions that may be asked: not yet asked, not hidden, and waiting for no answer."""
        offered = self.wave.unasked(self.pool)
        return offered & self.pool.requirements.met(self.wave.answers) if self.pool.requirements else offered

    @cached_property
    def predicted(self) -> Array:
        """(sessions or 1, questions, answers): the probability of each answer."""
        return self.wave.belief.predicted

    @cached_property
    def information(self) -> Array:
        """Expected surprise in bits, whatever the criterion."""
        bits = self.wave.belief.information_gain
        return np.where(self.pool.is_open, hp.OPEN_SURPRISE, bits) if self.pool.has_open else bits

    @cached_property
    def novelty(self) -> Array | None:
        """The bits that each answer would teach the pool, early in a session that explores. Else None."""
        novelty = self.wave.belief.novelty
        if novelty is None or not (self.rules.explore and self.rules.criterion.in_bits):
            return None
        return novelty * (self.wave.turns < hp.EXPLORING_TURNS)[:, np.newaxis]

    @cached_property
    def gain(self) -> Array:
        """What the session's criterion makes of each question. More is better."""
        return self.rules.criterion.gain(self)

    @cached_property
    def utility(self) -> Utility:
        """The learned chance that each user finds each question useful, and where it comes from."""
        return self.forecast.utility()

    @cached_property
    def noise(self) -> Array:
        """Uniform numbers in [0, 1), fixed by the session's seed, its turn and the question (SplitMix64)."""
        turns = self.wave.turns.astype(np.uint64)
        states = mix(self.wave.seeds) + (turns << np.uint64(32)) * _GOLDEN
        steps = np.arange(1, len(self.pool) + 1, dtype=np.uint64) * _GOLDEN
        return np.asarray((mix(states[:, np.newaxis] + steps) >> 11) * 2.0**-53)

    def net_of_cost(self, value: Array) -> Array:
        """Value per unit of cost, or value less cost where the criterion measures both in payoffs."""
        return value - self.pool.cost if self.rules.criterion.subtracts_cost else value / self.pool.cost
