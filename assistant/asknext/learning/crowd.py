"""How often each question helps, whoever is asked."""

from typing import NamedTuple

import numpy as np

from asknext import hyperparameters as hp
from asknext.arrays import Array, Ints
from asknext.learning.statistics import Statistics, Tally, shrunk_effect, shrunk_mean


class Crowd(NamedTuple):
    """The arrays are (questions,)."""

    average_rate: float  # of the rated questions
    rate: Array
    reliability: Array  # the share of the rate that rests on the question's own ratings: 1 − shrinkage
    standard_error: Array


def estimate_crowd(statistics: Statistics, topics: Ints, topic_pseudo_count: float) -> Crowd:
    """Hierarchical shrinkage: each question's rate toward its topic's, and that toward the pool's.

        rate = (total + m × (pool's rate + topic's effect)) ÷ (weight + m)

    The pool's rate is that of the questions being asked, which are its better ones. So an untried question
    looks as good as those until it has had its chance.
    """
    pool_rate = shrunk_mean(statistics.pool_rate, hp.PRIOR_RATE, hp.POOL_PSEUDO_COUNT)
    inverse_precision = np.reciprocal(statistics.rates.weight + hp.QUESTION_PSEUDO_COUNT)
    own = statistics.rates * inverse_precision  # so that a much-rated question counts once in its topic
    average_rate, topic_effects = _topic_effects(own, topics, topic_pseudo_count / hp.QUESTION_PSEUDO_COUNT)
    prior_totals = (pool_rate + topic_effects) * hp.QUESTION_PSEUDO_COUNT
    rate = own.total + prior_totals.take(topics) * inverse_precision
    return Crowd(average_rate, rate, own.weight, np.sqrt(hp.RATING_VARIANCE * inverse_precision))


def _topic_effects(questions: Tally, topics: Ints, pseudo_count: float) -> tuple[float, Array]:
    """The average question's rate, and how far each topic is above it."""
    totals, weights = np.bincount(topics, questions.total), np.bincount(topics, questions.weight)
    average = sum(totals.tolist()) / (sum(weights.tolist()) or 1)
    return average, shrunk_effect(Tally(totals - average * weights, weights), pseudo_count)
