"""How far each hypothesis's answers are shrunk toward everyone's."""

import numpy as np

from asknext import hyperparameters as hp
from asknext.arrays import Array


def leave_one_out_pseudo_counts(counts: Array, overall: Array) -> Array:
    """(questions,): the strength m of the Dirichlet prior that best predicts each case from the others.

    It maximises Σ n·log((n − 1 + m·overall) ÷ (N − 1 + m)) over hypotheses and answers, less a penalty on
    log² m (Zhai and Lafferty 2002). It is large where hypotheses differ only by chance, and small where they
    settle the answer. counts: (hypotheses, answers, questions). overall: (answers, questions).
    """
    candidates = np.array(hp.SMOOTHINGS)
    pseudo_count = candidates.reshape(-1, 1, 1)
    log_likelihood = np.zeros((len(candidates), overall.shape[1]))
    for seen in counts:
        same_answer = np.maximum(seen - 1, 0)
        any_answer = np.maximum(seen.sum(axis=0) - 1, 0)
        chances = (same_answer + pseudo_count * overall) / (any_answer + pseudo_count)
        log_likelihood += (seen * np.log(chances, out=chances, where=seen > 0)).sum(axis=1)
    penalty = hp.SMOOTHING_PENALTY * np.log(candidates[:, np.newaxis]) ** 2
    return np.asarray(candidates[(log_likelihood - penalty).argmax(axis=0)])


def normalised(counts: Array) -> Array:
    """(…, answers, questions) counts as probabilities."""
    return np.asarray(counts / counts.sum(axis=-2, keepdims=True))
