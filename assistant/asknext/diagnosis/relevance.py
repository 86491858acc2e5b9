"""Which questions bear on the cause, alone or in a pair. Clusters made on the others would follow noise."""

import math

import numpy as np

from asknext.arrays import Array, Ints, Mask
from asknext.diagnosis.cases import Cases

_ALONE, _IN_A_PAIR = 2, 7  # standard deviations above chance. A question has many partners to be lucky with
_HARMLESS = 6  # so few idle questions hide nothing, and three of them may yet tell something together
_MOST_PAIRS = 2**21  # over all hypotheses
_MOST_CASES = 500  # of a hypothesis


def relevant(cases: Cases, counts: Array) -> Mask:
    """(questions,): those whose answers differ by cause, or go with another's within a cause.

    counts: (hypotheses, answers, questions).
    """
    alone = _dependence_on_cause(counts)
    compared = np.argsort(-alone, kind="stable")[: math.isqrt(_MOST_PAIRS // len(counts))]
    found = alone > _ALONE
    commonest = counts.sum(axis=0).argmax(axis=0)
    found[compared] |= _dependence_in_pairs(cases, compared, commonest[compared]) > _IN_A_PAIR
    idle = ~found & (np.count_nonzero(counts.any(axis=0), axis=0) > 1)
    return np.asarray(~idle | (idle.sum() <= _HARMLESS))


def _dependence_on_cause(counts: Array) -> Array:
    """(questions,): Pearson's χ² of cause against answer, standardised."""
    by_cause, by_answer = counts.sum(axis=1, keepdims=True), counts.sum(axis=0)
    expected = by_cause * by_answer / np.maximum(by_answer.sum(axis=0), 1)
    squares = ((counts - expected) ** 2 / np.maximum(expected, 1e-9)).sum(axis=(0, 1))
    freedom = (np.count_nonzero(by_cause, axis=(0, 1)) - 1) * (np.count_nonzero(by_answer, axis=0) - 1)
    return _standardised(squares, freedom)


def _dependence_in_pairs(cases: Cases, questions: Ints, commonest: Ints) -> Array:
    """(questions,): the χ² of each with its closest partner, summed over the causes and standardised."""
    squares, freedom = np.zeros((2, len(questions), len(questions)))
    for cause in np.unique(cases.causes):
        said = cases.answers[np.flatnonzero(cases.causes == cause)[:_MOST_CASES]][:, questions]
        known, usual = said >= 0, said == commonest
        surplus = (usual - usual.sum(axis=0) / np.maximum(known.sum(axis=0), 1)) * known
        spread = np.linalg.norm(surplus, axis=0)
        surplus /= np.maximum(spread, 1e-9)
        squares += (len(said) - 1) * (surplus.T @ surplus) ** 2
        freedom += np.outer(spread > 0, spread > 0)
    np.fill_diagonal(squares, 0)
    return np.asarray(_standardised(squares, freedom).max(axis=1))


def _standardised(squares: Array, freedom: Array | Ints) -> Array:
    return np.asarray((squares - freedom) / np.sqrt(2 * np.maximum(freedom, 1)))
