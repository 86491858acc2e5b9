"""How users differ from the crowd, inferred from their latest ratings."""

from typing import NamedTuple

import numpy as np

from asknext.arrays import Array, Ints, Mask
from asknext.learning.crowd import RATING_VARIANCE
from asknext.learning.keys import Signal
from asknext.learning.model import Learning
from asknext.learning.profiles import Recent
from asknext.learning.tallies import deviation

OWN_STEP = 0.5  # of the way to a user's rating, that the same question's utility goes for them

# What "no different from the crowd" is worth, in ratings.
_ENTHUSIASM_WEIGHT = 7.0
_TOPIC_WEIGHT = 6.0
_PAIR_WEIGHT = 100.0
_OVERLAP = 0.002  # how much each further rating repeats what the others say of a user


class Taste(NamedTuple):
    """Each is a difference in the chance of "useful"."""

    enthusiasm: Array  # (users, 1)
    topics: Array  # (users, groups)
    peers: Array  # (users, buckets)


def infer_taste(learning: Learning, recent: Recent) -> Taste:
    """First the user's general level, then what is left in each topic, then what goes with their quirks."""
    groups, buckets = learning.sums.shape.groups, learning.sums.shape.buckets
    rows = np.arange(len(recent.slots))[:, np.newaxis]
    places = (recent.groups % groups + rows * groups).ravel()
    errors = _added_up(places, recent.errors, groups)
    counts = _added_up(places, recent.errors != 0, groups)
    everywhere = np.ones((groups, 1))
    count = counts @ everywhere
    enthusiasm = errors @ everywhere / (count + _ENTHUSIASM_WEIGHT)
    topics = (errors - counts * (enthusiasm * learning.trust[Signal.ENTHUSIASM])) / (counts + _TOPIC_WEIGHT)

    quirks = recent.quirks * (recent.slots >= 0) / (RATING_VARIANCE + _OVERLAP * count)
    rated = recent.slots % buckets
    return Taste(
        enthusiasm,
        topics,
        _peers(learning, rated, _added_up((rated + rows * buckets).ravel(), quirks, buckets)),
    )


def _peers(learning: Learning, rated: Ints, quirks: Array) -> Array:
    """Each quirk, times the crowd's covariance of its question with every other."""
    pairs, (used,) = learning.sums.pairs, np.bincount(rated.ravel()).nonzero()
    covariance = deviation(pairs.take(used, axis=0) + pairs.take(used, axis=1).T, _PAIR_WEIGHT)
    return quirks.take(used, axis=1) @ covariance


def _added_up(places: Ints, values: Array | Mask, width: int) -> Array:
    return np.bincount(places, values.ravel(), len(values) * width).reshape(-1, width)
