"""When to forget. Ratings add evidence, from which `Statistics` works out the decay epoch."""

import numpy as np

from asknext import hyperparameters as hp
from asknext.arrays import Array, Ints
from asknext.learning.statistics import Observations, Statistics, keys

_SHORTFALL_KEY = np.array([keys.SHORTFALL])


def observe_drift(statistics: Statistics, weights: Array, residuals: Array, given: Ints) -> Observations:
    """Each rating's evidence for a halving. `given` is how many ratings its user gave before it.

    Learning is halved when it is very old, or when a newcomer finds it resting on a few people. It is halved
    twice when ratings keep falling short of their forecasts.
    """
    weight = float(np.add.reduce(weights))
    if _is_old(statistics) or (_rests_on_few(statistics) and weights @ (given < hp.NEWCOMER_RATINGS) > 0):
        return Observations(np.full(len(weights), keys.HALVING_VOTES), weights, weights)
    step = _page_step(statistics.shortfall, -float(weights @ residuals), weight)
    shares = weights * (step / (weight or 1))
    return Observations(_SHORTFALL_KEY.repeat(len(weights)), shares, weights)


def _page_step(level: float, shortfall: float, weight: float) -> float:
    """The change in Page's (1954) CUSUM, S ← max(0, S + shortfall − slack), in units of its threshold."""
    excess = (shortfall - hp.CUSUM_SLACK * weight) / hp.CUSUM_THRESHOLD
    return max(excess, -level)


def _is_old(statistics: Statistics) -> bool:
    questions = len(statistics.rates.weight)
    return float(statistics.pool_rate.weight) > hp.MEMORY_RATINGS + hp.MEMORY_PER_QUESTION * questions


def _rests_on_few(statistics: Statistics) -> bool:
    users = float(statistics.raters.total)
    return float(statistics.pool_rate.weight) > hp.MEMORY_PER_USER * (users + 1)
