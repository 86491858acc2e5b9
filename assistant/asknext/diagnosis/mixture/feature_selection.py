"""Which questions bear on the cause, alone or in a pair. Clusters made on the others would follow noise."""

import math

import numpy as np

from asknext import hyperparameters as hp
from asknext.arrays import Array, Ints, Mask
from asknext.diagnosis.mixture.cases import Cases

_MOST_PAIRS = 2**21  # over all hypotheses
_MOST_CASES = 500  # of a hypothesis


def relevant_questions(cases: Cases, counts: Array) -> Mask:
    """(questions,): those whose answers differ by cause, or go with another's within a cause, by χ² tests.

    counts: (hypotheses, answers, questions).
    """
    alone = _dependence_on_cause(counts)
    compared = np.argsort(-alone, kind="stable")[: math.isqrt(_MOST_PAIRS // len(counts))]
    commonest = counts.sum(axis=0).argmax(axis=0)
    relevant = alone > hp.RELEVANT_ALONE
    relevant[compared] |= _dependence_in_pairs(cases, compared, commonest[compared]) > hp.RELEVANT_IN_A_PAIR
    varies = np.count_nonzero(counts.any(axis=0), axis=0) > 1
    idle = varies & ~relevant
    return np.asarray(~idle | (idle.sum() <= hp.HARMLESS_QUESTIONS))


def _dependence_on_cause(counts: Array) -> Array:
    """(questions,): Pearson's χ² of cause against answer, standardised."""
    by_cause, by_answer = counts.sum(axis=1, keepdims=True), counts.sum(axis=0)
    expected = by_cause * by_answer / np.maximum(by_answer.sum(axis=0), 1)
    chi_squared = ((counts - expected) ** 2 / np.maximum(expected, 1e-9)).sum(axis=(0, 1))
    freedom = (np.count_nonzero(by_cause, axis=(0, 1)) - 1) * (np.count_nonzero(by_answer, axis=0) - 1)
    return _standardised(chi_squared, freedom)


def _dependence_in_pairs(cases: Cases, questions: Ints, commonest: Ints) -> Array:
    """(questions,): χ² = (n − 1)·r² with each one's closest partner, summed over causes and standardised."""
    chi_squared, freedom = np.zeros((2, len(questions), len(questions)))
    for cause in np.unique(cases.causes):
        given = cases.answers[np.flatnonzero(cases.causes == cause)[:_MOST_CASES]][:, questions]
        known, is_commonest = given >= 0, given == commonest
        mean = is_commonest.sum(axis=0) / np.maximum(known.sum(axis=0), 1)
        centred = (is_commonest - mean) * known
        norms = np.linalg.norm(centred, axis=0)
        centred /= np.maximum(norms, 1e-9)
        chi_squared += (len(given) - 1) * (centred.T @ centred) ** 2
        freedom += np.outer(norms > 0, norms > 0)
    np.fill_diagonal(chi_squared, 0)
    return np.asarray(_standardised(chi_squared, freedom).max(axis=1))


def _standardised(chi_squared: Array, freedom: Array | Ints) -> Array:
    """Standard deviations above chance: χ² has the mean k and the variance 2k, for k degrees of freedom."""
    return np.asarray((chi_squared - freedom) / np.sqrt(2 * np.maximum(freedom, 1)))
