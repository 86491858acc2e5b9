"""How often each question helps, whoever is asked."""

from typing import NamedTuple

import numpy as np

from asknext.arrays import Array, Ints
from asknext.learning import keys
from asknext.learning.sums import Sums

FIRST_GUESS = 0.6  # the share of useful ratings expected of a new pool
RATING_VARIANCE = 0.2

# What each prior is worth, in ratings.
_POOL_WEIGHT = 10.0
_QUESTION_WEIGHT = 8.0
TOPIC_WEIGHT = 30.0
GROUP_WEIGHT = 80.0  # where no topics are named: mere neighbours are less alike


class Crowd(NamedTuple):
    """The arrays are (questions,)."""

    usual: float  # the rate of the average rated question
    rate: Array
    certainty: Array  # the share of the rate that rests on the question's own ratings
    doubt: Array  # the rate's standard error


def estimate_crowd(sums: Sums, topics: Ints, topic_weight: float) -> Crowd:
    """Each question's rate, shrunk toward its topic's, which is shrunk toward the pool's.

    The pool's rate is that of the questions being asked, which are its better ones. So an untried question
    looks as good as those until it has had its chance.
    """
    overall = complex(sums.overall[keys.POOL_RATE])
    pool_rate = (overall.real + FIRST_GUESS * _POOL_WEIGHT) / (overall.imag + _POOL_WEIGHT)
    inverse = np.reciprocal(sums.rates.imag + _QUESTION_WEIGHT)
    own, certainty = sums.rates.real * inverse, sums.rates.imag * inverse
    usual, leads = _topic_leads(own, certainty, topics, topic_weight)
    prior = (pool_rate + leads) * _QUESTION_WEIGHT
    return Crowd(usual, own + prior.take(topics) * inverse, certainty, np.sqrt(RATING_VARIANCE * inverse))


def _topic_leads(own: Array, certainty: Array, topics: Ints, prior_weight: float) -> tuple[float, Array]:
    """The average question's rate, and how far each topic is above it. A much-rated question counts once."""
    rates, weights = np.bincount(topics, own), np.bincount(topics, certainty)
    average = sum(rates.tolist()) / (sum(weights.tolist()) or 1)
    return average, (rates - average * weights) / (weights + prior_weight / _QUESTION_WEIGHT)
