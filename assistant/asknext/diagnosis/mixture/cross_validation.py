"""Choosing how far components follow their clusters, by how well that diagnoses held-out cases."""

from collections.abc import Sequence

import numpy as np

from asknext import hyperparameters as hp
from asknext import information
from asknext.arrays import Array, Ints
from asknext.diagnosis.mixture.cases import Cases
from asknext.diagnosis.mixture.clusters import cluster
from asknext.diagnosis.mixture.smoothing import normalised


def best_blend(
    cases: Cases, counts: Array, priors: Array, overall: Array, blends: Sequence[float] = hp.BLENDS
) -> float:
    """The blend with the least log-loss on held-out causes, by k-fold cross-validation.

    counts: (hypotheses, answers, questions), smoothed. overall: (answers, questions).
    """
    size = len(cases.causes)
    fold = min(size // hp.FOLDS, hp.HELD_OUT_CASES)
    log_likelihood = np.zeros(len(blends))
    for first in range(0, min(hp.HELD_OUT_CASES, hp.FOLDS * fold), fold):
        held_out = cases.rows(slice(first, first + fold))
        training = cases.rows(np.r_[:first, first + fold : size])
        average = normalised(np.maximum(counts - held_out.counts(*counts.shape[:2]), 0))
        log_likelihood += _log_likelihoods(training, held_out, average, priors, overall, blends)
    return blends[int(log_likelihood.argmax())]


def _log_likelihoods(
    training: Cases,
    held_out: Cases,
    average: Array,
    priors: Array,
    overall: Array,
    blends: Sequence[float] = hp.BLENDS,
) -> Array:
    """(blends,): the log-probability of the held-out causes, after each case is asked a few questions."""
    clusters = cluster(training, average, priors)
    questions = _questions_to_ask(held_out, overall)
    answers = np.take_along_axis(held_out.answers, questions, axis=1)
    shares = np.array(blends, dtype=np.float32).reshape(-1, 1, 1)
    averages = np.maximum(average[clusters.hypothesis], hp.LIKELIHOOD_FLOOR).T.astype(np.float32, order="C")
    deviations = clusters.deviation.T.astype(np.float32, order="C")
    posterior = np.tile(clusters.weight, (len(blends), len(answers), 1))
    for question, answer in zip(questions.T, answers.T, strict=True):
        given, known = (question, answer.clip(0)), answer[:, np.newaxis] >= 0
        posterior *= np.where(known, averages[given], 1) + shares * (deviations[given] * known)
    of_true_cause = clusters.hypothesis == held_out.causes[:, np.newaxis]
    probability = (posterior * of_true_cause).sum(axis=2) / posterior.sum(axis=2)
    return np.asarray(np.log(probability + hp.LIKELIHOOD_FLOOR).sum(axis=1))


def _questions_to_ask(cases: Cases, overall: Array) -> Ints:
    """(cases, asked): a weighted sample without replacement, which favours questions whose answers vary."""
    weights = (cases.answers >= 0) * information.entropy(overall, axis=0) ** 2 + 1e-9
    waits = np.random.default_rng(0).exponential(size=cases.answers.shape) / weights
    asked = min(hp.HELD_OUT_QUESTIONS, cases.answers.shape[1])
    return np.asarray(waits.argpartition(asked - 1, axis=1)[:, :asked])
