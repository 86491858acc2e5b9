"""All that a pool has learned from turns."""

import copy
from typing import NamedTuple

import numpy as np

from asknext import hyperparameters as hp
from asknext.arrays import Array, Ints
from asknext.learning import q_learning
from asknext.learning.answer_rates import AnswerRates
from asknext.learning.crowd import Crowd, estimate_crowd
from asknext.learning.items import Items
from asknext.learning.signals import ORDER, SIGNALS
from asknext.learning.statistics import Delta, Statistics
from asknext.pools.questions import Questions

_BYTES_PER_QUESTION = 100  # of the arrays that say where it lies, and those worked out for it
_BYTES_PER_ANSWER = 25
_BYTES_PER_POOL = 20_000


class Counts(NamedTuple):
    """How often each question was asked, rated, and rated useful. These never decay."""

    asked: Ints
    rated: Ints
    useful: Ints


class UtilityModel:
    """A pool's statistics, and the estimates made from them. It depends on the deltas applied alone."""

    # Worked out when first needed.
    _crowd: Crowd | None = None
    _coefficients: list[float] | None = None
    _lookahead_values: Array | None = None

    def __init__(self, pool: Questions) -> None:
        self.pool = pool
        self.items = Items(pool)
        self.statistics = Statistics(self.items.layout)
        self.answer_rates = AnswerRates(pool, self.statistics)

    def apply(self, *deltas: Delta) -> None:
        """Learn, or unlearn."""
        for delta in deltas:
            self.answer_rates.outdate(self.statistics.add(delta))
        self._crowd = self._coefficients = self._lookahead_values = None

    def plus(self, *deltas: Delta) -> UtilityModel:
        """A copy that has learned these too."""
        other = copy.copy(self)
        other.statistics = self.statistics.copy()
        other.answer_rates = AnswerRates(self.pool, other.statistics)
        other.apply(*deltas)
        return other

    def totals(self) -> Delta:
        """Everything applied so far, even to questions that this pool lacks."""
        return self.statistics.totals()

    @property
    def nbytes(self) -> int:
        """About the memory that it takes."""
        worked_out = _BYTES_PER_QUESTION * len(self.pool) + _BYTES_PER_ANSWER * self.pool.prior.size
        return _BYTES_PER_POOL + self.statistics.nbytes + worked_out

    @property
    def counts(self) -> Counts:
        ratings = self.statistics.ratings
        asked = self.statistics.unanswered + self.statistics.answers.sum(axis=1)
        return Counts(*np.array([asked, ratings.weight, ratings.total], dtype=np.int64))

    @property
    def crowd(self) -> Crowd:
        """How often each question helps, whoever is asked."""
        if self._crowd is None:
            if len(self.pool.topic_names) > 1:
                self._crowd = estimate_crowd(self.statistics, self.pool.topics, hp.TOPIC_PSEUDO_COUNT)
            else:
                self._crowd = estimate_crowd(self.statistics, self.items.topics, hp.NEIGHBOUR_PSEUDO_COUNT)
        return self._crowd

    @property
    def coefficients(self) -> list[float]:
        """By signal: Bayesian regression through the origin, (Σ xy + precision × mean) ÷ (Σ x² + precision).

        x is the signal's feature and y its partial residual. A signal that foretells nothing falls to 0.
        """
        if self._coefficients is None:
            products, squares = self.statistics.slopes.total.tolist(), self.statistics.slopes.weight.tolist()
            self._coefficients = []
            for signal in SIGNALS:
                mean, precision = signal.slope_prior
                slope = (products[signal.number] + mean * precision) / (squares[signal.number] + precision)
                self._coefficients.append(0.0 if slope < 0 else min(slope, hp.LARGEST_SLOPE))
        return self._coefficients

    @property
    def lookahead_values(self) -> Array:
        """(groups,): the bit·utils by which each betters the turns after it, as far as order matters here."""
        if self._lookahead_values is None:
            values = q_learning.lookahead_values(self.statistics, self.items.group_sizes)
            self._lookahead_values = min(self.coefficients[ORDER.number], 1.0) * values
        return self._lookahead_values

    def q_values(self) -> Array:
        """(groups + 1, groups): the Q-table in bit·utils. The last row is the start of a session."""
        values = q_learning.settled_values(self.statistics, self.items.group_sizes)
        return np.roll(values, -1, axis=0)[:, 1:]
