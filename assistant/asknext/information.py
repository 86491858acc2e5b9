"""The Shannon-Neumann measure of insight (Siregar 2021), and the information theory under it."""

import numpy as np
from numpy.typing import ArrayLike

from asknext import hyperparameters as hp
from asknext.arrays import Array

_TINY = 1e-300  # stands in for 0 under a logarithm, so that 0 log 0 = 0


def surprise(probability: ArrayLike) -> Array:
    """Bits in an event of this probability: infinite for an impossible one."""
    with np.errstate(divide="ignore"):
        return np.asarray(0.0 - np.log2(np.asarray(probability, dtype=float)))


def capped_surprise(probability: Array) -> Array:
    """The bits that an answer of this probability can earn."""
    return np.asarray(0.0 - np.log2(np.maximum(probability, 2.0**-hp.MOST_SURPRISE)))


def entropy(probabilities: Array, axis: int = -1) -> Array:
    """The expected surprise of a distribution, in bits."""
    return np.asarray(0.0 - np.add.reduce(probabilities * np.log2(np.maximum(probabilities, _TINY)), axis))


def kl_divergence(after: Array, before: Array) -> Array:
    """Σ after × log2(after ÷ before) over the last axis: the bits by which a belief has moved."""
    ratios = np.maximum(after, _TINY) / np.maximum(before, _TINY)
    return np.asarray(np.vecdot(after, np.log2(ratios)))


def insight(bits: ArrayLike, useful: ArrayLike) -> Array:
    """Bit·utils: an answer's surprise times its utility."""
    return np.asarray(np.minimum(bits, hp.MOST_SURPRISE) * useful)


def most_surprise(predicted: Array) -> Array:
    """The bits that the rarest possible answer would earn. Answers are on the last axis."""
    return capped_surprise(np.minimum.reduce(predicted, axis=-1, where=predicted > 0, initial=1.0))


def source_entropy(p_yes: Array) -> float:
    """Siregar's entropy of a pool, −Σ p log p. It is an entropy only if the questions exclude one another."""
    return float(entropy(p_yes))


def distance_from_equilibrium(p_yes: Array) -> float:
    """Bits by which a pool falls short of log n, with its P(yes) scaled to sum to 1. Equal ones give 0."""
    if not p_yes.any():
        return 0.0
    return max(0.0, float(np.log2(len(p_yes))) - source_entropy(p_yes / p_yes.sum()))
