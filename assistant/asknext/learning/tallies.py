"""All that is learned is a tally: a weighted sum of values, and the sum of their weights.

A tally is held as one complex number, sum + weight·i, so that one addition updates both.
"""

import numpy as np
from numpy.typing import NDArray

from asknext.arrays import Array

Tallies = NDArray[np.complex128]


def mean(tallies: Tallies, prior: Array | float, prior_weight: float) -> Array:
    """The mean value, shrunk toward a prior that counts for so much weight."""
    return (tallies.real + prior * prior_weight) / (tallies.imag + prior_weight)


def deviation(tallies: Tallies, prior_weight: float) -> Array:
    """The mean value, shrunk toward 0."""
    return tallies.real / (tallies.imag + prior_weight)
