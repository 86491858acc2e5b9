"""How much one user's turns count in what everybody shares.

The admin and the library are trusted to speak for many. A turn sent with a user's own token is not, so the
weights of all that one token sends have a finite sum.
"""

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
    return np.maximum(_inverse_square(given, allowance), hp.LEAST_RATER_WEIGHT)


def bounded_rater_weight(statistics: Statistics, given: Ints) -> Array:
    """The same for users with their own tokens. One user's weights sum to about twice the allowance.

    It has no floor, and the average leaves the user out, so nobody raises their own allowance. While a pool
    has few raters, one would be most of its evidence, so each counts in proportion to their number.
    """
    users = float(statistics.raters.total)
    other_users = max(users - 1, 1)
    taught_by_others = float(statistics.raters.weight) - given
    allowance = np.maximum(hp.FULL_WEIGHT_RATINGS, hp.HEAVY_RATER_FACTOR * taught_by_others / other_users)
    return _inverse_square(given, allowance) * min((users + 1) / hp.RATER_QUORUM, 1.0)


def repeat_weight(repeats: Ints, evidence: Array) -> Array:
    """The weight of a turn on a question that its user has met before: 2^−max(0, repeats − share × evidence).

    The series is geometric, so one user is worth about 2 observations and that share of the `evidence`.

    >>> repeat_weight(np.array([0, 1, 2, 2]), evidence=np.array([0, 0, 0, 40]))
    array([1.  , 0.5 , 0.25, 1.  ])
    """
    full_repeats = np.minimum(hp.REPEAT_SHARE * evidence, hp.MOST_FULL_REPEATS)
    return np.exp2(np.minimum(full_repeats - repeats, 0.0))


def _inverse_square(given: Ints, allowance: Array | float) -> Array:
    return np.square(allowance / np.maximum(given, allowance))
