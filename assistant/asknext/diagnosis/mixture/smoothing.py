"""How far each hypothesis's answers are shrunk toward everyone's."""

import numpy as np

from asknext import hyperparameters as hp
from asknext.arrays import Array, Mask


def leave_one_out_pseudo_counts(counts: Array, overall: Array) -> Array:
    """(questions,): the strength m of the Dirichlet prior that best predicts each case from the others.

    It maximises Σ n·log((n − 1 + m·overall) ÷ (N − 1 + m)) over hypotheses and answers, less a penalty on
    log² m (Zhai and Lafferty 2002). It is large where hypotheses differ only by chance, and small where they
    settle the answer. counts: (hypotheses, answers, questions). overall: (answers, questions).
    """
    candidates = np.array(hp.SMOOTHINGS)
    log_likelihood = _leave_one_out(counts, np.broadcast_to(overall, counts.shape), candidates)
    penalty = hp.SMOOTHING_PENALTY * np.log(candidates[:, np.newaxis]) ** 2
    return np.asarray(candidates[(log_likelihood - penalty).argmax(axis=0)])


def authors_pseudo_count(counts: Array, likelihood: Array, stated: Mask) -> float:
    """What an author's likelihoods are worth, by the same criterion over all `stated` (empirical Bayes).

    Likelihoods that outcomes bear out are worth more, so that chance does not wear them away.
    counts, likelihood: (hypotheses, answers, questions). stated: (hypotheses, questions).
    """
    candidates = np.array(hp.AUTHOR_PSEUDO_COUNTS)
    prior_means = np.maximum(likelihood, hp.LIKELIHOOD_FLOOR)
    log_likelihood = _leave_one_out(counts * stated[:, np.newaxis], prior_means, candidates).sum(axis=1)
    return float(candidates[log_likelihood.argmax()])


def _leave_one_out(counts: Array, prior_means: Array, candidates: Array) -> Array:
    """(candidates, questions): the log-probability of each answer, given the others of its hypothesis."""
    pseudo_count = candidates.reshape(-1, 1, 1)
    log_likelihood = np.zeros((len(candidates), counts.shape[2]))
    for seen, prior_mean in zip(counts, prior_means, strict=True):
        same_answer = np.maximum(seen - 1, 0)
        any_answer = np.maximum(seen.sum(axis=0) - 1, 0)
        chances = (same_answer + pseudo_count * prior_mean) / (any_answer + pseudo_count)
        log_likelihood += (seen * np.log(chances, out=chances, where=seen > 0)).sum(axis=1)
    return log_likelihood


def normalised(counts: Array) -> Array:
    """(…, answers, questions) counts as probabilities."""
    return np.asarray(counts / counts.sum(axis=-2, keepdims=True))
