"""Missingness: how often each component's cases leave a question unknown.

It steers the ranking and never the belief, since a blank may only mean that nobody asked.
"""

import numpy as np

from asknext import hyperparameters as hp
from asknext.arrays import Array, Ints, Mask
from asknext.pools.answers import UNKNOWN


def missing_rates(answered: Array, asked: Array, eligible: Mask) -> Array | None:
    """(hypotheses, questions): the share of "unknown" replies, shrunk by one case toward everyone's.

    answered, asked: (hypotheses, questions) counts. None if no `eligible` question has a blank.
    """
    missing = (asked - answered) * eligible
    if not missing.any():
        return None
    overall = missing.sum(axis=0) / np.maximum(asked.sum(axis=0), 1)
    return np.asarray((missing + overall) / (asked + 1))


def blend_missing_rates(of_hypothesis: Array, of_cluster: Array, clustered: Mask) -> Array:
    """(components, questions): each component's rates, moved toward its cluster's where those are known."""
    informed = clustered & of_hypothesis.any(axis=0)
    return np.asarray(of_hypothesis + hp.MISSINGNESS_BLEND * (of_cluster - of_hypothesis) * informed)


def pattern_log_likelihood(rates: Array, questions: Ints, answers: Ints) -> Array:
    """(sessions, components): log P(which of these questions got "unknown"). A skipped one says nothing."""
    missing = rates.T[questions]
    unknown = answers == UNKNOWN
    chances = np.where(unknown[..., np.newaxis], missing, 1 - missing) + hp.MISSINGNESS_NOISE
    replied = unknown | (answers >= 0)
    return np.asarray((replied[:, np.newaxis] @ np.log(chances))[:, 0])


def chance_of_an_answer(rates: Array, weights: Array) -> Array:
    """(sessions, questions), given each session's (sessions, components) weights."""
    return np.asarray(1 - (1 - hp.MISSINGNESS_NOISE) * weights @ rates)
