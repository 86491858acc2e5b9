"""A weighted sum with its weight, and the estimators that need no more than that."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from asknext.arrays import Array, Ints


@dataclass(slots=True)
class Tally:
    """Σ weight × value, and Σ weight. Both have the same shape, and are indexed together."""

    total: Array
    weight: Array

    def __getitem__(self, index: Any) -> Tally:
        return Tally(self.total[index], self.weight[index])

    def __mul__(self, factor: Array | float) -> Tally:
        return Tally(self.total * factor, self.weight * factor)

    def take(self, indices: Ints) -> Tally:
        """Some rows. Indices wrap around."""
        return Tally(self.total.take(indices, 0, mode="wrap"), self.weight.take(indices, 0, mode="wrap"))

    def sum(self) -> Tally:
        """Over the first axis."""
        return Tally(np.add.reduce(self.total), np.add.reduce(self.weight))


def shrunk_mean(tally: Tally, prior: Array | float, pseudo_count: float) -> Array:
    """The posterior mean under a prior worth `pseudo_count` observations.

    >>> shrunk_mean(Tally(total=3, weight=4), prior=0.6, pseudo_count=8)
    0.65
    """
    return (tally.total + prior * pseudo_count) / (tally.weight + pseudo_count)


def shrunk_effect(tally: Tally, pseudo_count: float) -> Array:
    """The posterior mean under a prior of 0, which is ridge regression on an indicator.

    >>> shrunk_effect(Tally(total=3, weight=4), pseudo_count=8)
    0.25
    """
    return tally.total / (tally.weight + pseudo_count)


def standard_error(tally: Tally, variance: float, pseudo_count: float) -> Array:
    """Of a shrunk mean of values with this variance: √(variance ÷ (weight + pseudo-count))."""
    return np.sqrt(variance / (tally.weight + pseudo_count))
