"""The information-seeking criteria, as their sources state them. Nakamura (2021) reviews most.

`joint` is P(hypothesis, answer), as (..., hypotheses, answers, questions). `predicted` is P(answer), as
(..., questions, answers). Every criterion returns (..., questions).
"""

import numpy as np

from asknext import information
from asknext.arrays import Array, Ints

_HYPOTHESES, _ANSWERS = -3, -2
_NEAR = 1e-6  # this close to 1, an order or a degree is taken at its limit


def probability_gain(joint: Array) -> Array:
    """How much likelier the best guess is to be right after the answer (Baron 1985)."""
    return np.asarray(joint.max(axis=_HYPOTHESES).sum(axis=-2) - joint.sum(axis=_ANSWERS).max(axis=-2))


def impact(joint: Array) -> Array:
    """The expected absolute change in a hypothesis's probability (Wells and Lindsay 1980)."""
    return np.asarray(np.abs(joint - _belief(joint) * _predicted(joint)).mean(axis=_HYPOTHESES).sum(axis=-2))


def diagnosticity(joint: Array) -> Array:
    """The expected likelihood ratio of two hypotheses (Good 1950): 1 if useless, and maybe infinite."""
    likelihood = _ratio(joint, _belief(joint))
    high, low = likelihood.max(axis=_HYPOTHESES), likelihood.min(axis=_HYPOTHESES)
    expected = (joint.sum(axis=_HYPOTHESES) * _ratio(high, low)).sum(axis=-2)
    undecided = (_belief(joint) > 0).all(axis=(_HYPOTHESES, _ANSWERS))
    return np.where(undecided, np.where(((high > 0) & (low == 0)).any(axis=-2), np.inf, expected), 1.0)


def sharma_mittal_entropy(probabilities: Array, order: float, degree: float, axis: int = -1) -> Array:
    """The family that holds Shannon's, Rényi's and Tsallis's entropies, in nats (Crupi et al. 2018)."""
    renyi = _renyi_entropy(probabilities, order, axis)
    return renyi if abs(degree - 1) < _NEAR else np.expm1((1 - degree) * renyi) / (1 - degree)


def sharma_mittal_gain(joint: Array, order: float, degree: float) -> Array:
    """The expected fall in that entropy. It can be negative."""
    before = sharma_mittal_entropy(_belief(joint), order, degree, _HYPOTHESES)
    after = sharma_mittal_entropy(_ratio(joint, _predicted(joint)), order, degree, _HYPOTHESES)
    return np.asarray((joint.sum(axis=_HYPOTHESES) * (before - after)).sum(axis=-2))


def value_of_information(joint: Array, payoffs: Array) -> Array:
    """What deciding after the answer pays, beyond deciding now (Koller). payoffs: (decisions, hypotheses)."""
    shares = _payoff_shares(joint, payoffs)
    return np.asarray((shares.max(axis=-3) - _of_best_decision(shares)).sum(axis=-2))


def stakes(joint: Array, payoffs: Array) -> Array:
    """How far apart the best decision's expected payoffs lie, after the best answer and after the worst."""
    predicted = joint.sum(axis=_HYPOTHESES)
    after = _ratio(_payoff_shares(joint, payoffs).max(axis=-3), predicted)
    possible = predicted > 0
    return np.asarray(
        after.max(-2, where=possible, initial=-np.inf) - after.min(-2, where=possible, initial=np.inf)
    )


def outcome_uncertainty(predicted: Array, stakes: Array) -> Array:
    """Curiosity: the answer's entropy times what hangs on it (van Lieshout et al. 2018)."""
    return information.entropy(predicted) * stakes


def margin(predicted: Array) -> Array:
    """The lead of the likeliest answer over the next (Settles 2010). Less is more uncertain."""
    first, second = predicted[..., 0], np.zeros(predicted.shape[:-1])
    for chance in np.moveaxis(predicted, -1, 0)[1:]:
        first, second = np.maximum(first, chance), np.maximum(second, np.minimum(first, chance))
    return first - second


def variance(predicted: Array, answers: Ints) -> Array:
    """The variance of a question's `answers` probabilities (Saar-Tsechansky and Provost 2001). Likewise."""
    return np.asarray((predicted**2).sum(axis=-1) / answers - 1 / answers**2)


def _renyi_entropy(probabilities: Array, order: float, axis: int) -> Array:
    if abs(order - 1) < _NEAR:
        return np.asarray(information.entropy(probabilities, axis) * np.log(2))
    if order == 0:
        return np.asarray(np.log(np.maximum(np.count_nonzero(probabilities, axis=axis), 1)))
    largest = probabilities.max(axis=axis, keepdims=True)
    least_surprise = -np.log(np.where(largest > 0, largest, 1).squeeze(axis))
    if order == np.inf:
        return np.asarray(least_surprise)
    powers = (_ratio(probabilities, largest) ** order).sum(axis=axis)  # scaled, so that no order underflows
    return np.asarray(np.log(np.maximum(powers, 1)) / (1 - order) + least_surprise * (order / (order - 1)))


def _payoff_shares(joint: Array, payoffs: Array) -> Array:
    """(..., decisions, answers, questions): each answer's share of each decision's expected payoff."""
    return np.asarray((payoffs @ joint.swapaxes(_HYPOTHESES, _ANSWERS)).swapaxes(-3, -2))


def _of_best_decision(shares: Array) -> Array:
    best = shares.sum(axis=-2, keepdims=True).argmax(axis=-3, keepdims=True)
    return np.take_along_axis(shares, best, axis=-3).squeeze(-3)


def _belief(joint: Array) -> Array:
    return np.asarray(joint[..., :1].sum(axis=_ANSWERS, keepdims=True))


def _predicted(joint: Array) -> Array:
    return np.asarray(joint.sum(axis=_HYPOTHESES, keepdims=True))


def _ratio(part: Array, whole: Array) -> Array:
    """part ÷ whole, and 0 where the whole is 0."""
    return np.asarray(part / np.where(whole > 0, whole, np.inf))
