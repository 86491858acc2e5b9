"""How much a rating counts: less from a user who has given many, and less as it grows old."""

import numpy as np

from asknext.arrays import Array, Ints
from asknext.learning import keys
from asknext.learning.sums import Sums

_FULL_VOICE = 20.0  # ratings of one user that always count in full
_LEAST_WEIGHT = 1 / 64

_SLACK = 0.08  # by which ratings may fall short of their forecasts with no alarm
_ALARM = 12.0  # the shortfall beyond that, summed, at which all that has been learned is halved twice
_MEMORY, _MEMORY_PER_QUESTION = 200_000, 20  # ratings, at which it is halved in any case
_MEMORY_PER_USER = 40  # the same, when somebody new arrives
_NEW = 5  # ratings for which somebody is new


def voice(sums: Sums, counts: Ints) -> Array:
    """The weight of each user's next rating, given how many they have given.

    It falls once they have given twice as many as the pool's average user. A lone user never has.
    """
    newcomers = sums.newcomers
    usual = max(_FULL_VOICE, 2 * newcomers.imag / max(newcomers.real, 1))
    return np.maximum(np.square(usual / np.maximum(counts, usual)), _LEAST_WEIGHT)


def ticks(sums: Sums, weights: Array, residuals: Array, counts: Ints) -> Array:
    """What each turn adds to the clock, at each whole step of which all that fades is halved.

    The rest of the clock is a CUSUM (Page 1954) of how far ratings fall short of their forecasts, and its
    alarm adds a second step. Learning is also halved when it is very old, or when a newcomer finds it
    resting on a few people.
    """
    weight = float(np.add.reduce(weights))
    if not weight:
        return weights
    held = sums.overall[keys.POOL_RATE].imag
    few = held > _MEMORY_PER_USER * (sums.newcomers.real + 1) and weights @ (counts < _NEW) > 0
    if few or held > _MEMORY + _MEMORY_PER_QUESTION * len(sums.rates):
        return weights / weight
    shortfall = -(float(weights @ residuals) + _SLACK * weight) / _ALARM
    evidence = sums.clock - sums.level
    step = min(max(shortfall, -evidence), 1.0)
    return weights * ((step + (evidence + step >= 1)) / weight)
