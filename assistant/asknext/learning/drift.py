"""When to forget. Each time the `cusum` statistic passes a whole number, a decay epoch halves learning."""

import numpy as np

from asknext import hyperparameters as hp
from asknext.arrays import Array, Ints
from asknext.learning.statistics import Statistics


def cusum_steps(statistics: Statistics, weights: Array, residuals: Array, given: Ints) -> Array:
    """What each rating adds to the statistic. `given` is how many ratings its user gave before it.

    Learning is halved when it is very old, or when a newcomer finds it resting on a few people. It is halved
    twice when ratings keep falling short of their forecasts.
    """
    weight = float(np.add.reduce(weights))
    if not weight:
        return weights
    if _is_old(statistics) or (_rests_on_few(statistics) and weights @ (given < hp.NEWCOMER_RATINGS) > 0):
        return weights / weight
    shortfall = -float(weights @ residuals)
    level = float(statistics.cusum.total) - statistics.decay_epoch
    return weights * (_page_step(level, shortfall, weight) / weight)


def _page_step(level: float, shortfall: float, weight: float) -> float:
    """Page's (1954) CUSUM in units of its threshold: S ← max(0, S + shortfall − slack). An alarm adds 1."""
    excess = (shortfall - hp.CUSUM_SLACK * weight) / hp.CUSUM_THRESHOLD
    step = min(max(excess, -level), 1.0)
    alarm = level + step >= 1
    return step + alarm


def _is_old(statistics: Statistics) -> bool:
    questions = len(statistics.rates.weight)
    return float(statistics.pool_rate.weight) > hp.MEMORY_RATINGS + hp.MEMORY_PER_QUESTION * questions


def _rests_on_few(statistics: Statistics) -> bool:
    users = float(statistics.raters.total)
    return float(statistics.pool_rate.weight) > hp.MEMORY_PER_USER * (users + 1)
