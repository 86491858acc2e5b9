"""How much a user's rating counts in what everybody shares."""

import numpy as np

from asknext import hyperparameters as hp
from asknext.arrays import Array, Ints
from asknext.learning.statistics import Statistics


def rater_weight(statistics: Statistics, given: Ints) -> Array:
    """The weight of each user's next rating, after they have `given` so many: min(1, allowance ÷ given)².

    The allowance is twice what the pool's average user has taught, which a lone user never reaches.
    """
    users, taught = float(statistics.raters.total), float(statistics.raters.weight)
    allowance = max(hp.FULL_WEIGHT_RATINGS, hp.HEAVY_RATER_FACTOR * taught / max(users, 1))
    return np.maximum(np.square(allowance / np.maximum(given, allowance)), hp.LEAST_RATER_WEIGHT)
