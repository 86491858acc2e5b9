"""What a pool's author wrote of its hypotheses, as arrays."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from asknext import hyperparameters as hp
from asknext.arrays import Array, Ints, Mask
from asknext.pools.questions import Questions
from asknext.pools.spec import PoolSpec, hypothesis_ids


class Authored(NamedTuple):
    """Likelihoods, with `p_yes` standing in for those not given."""

    likelihood: Array  # (hypotheses, answers, questions)
    stated: Mask  # (hypotheses, questions)


def likelihoods(pool: Questions, numbers: Mapping[str, int], hypotheses: int, first: int = 0) -> Authored:
    """Of the pool's questions from position `first` on. A hypothesis that has no number is passed over."""
    likelihood = np.tile(pool.prior[first:].T, (hypotheses, 1, 1))
    stated = np.zeros((hypotheses, len(pool) - first), dtype=bool)
    for column, question in enumerate(pool.questions[first:]):
        given = {numbers[name]: each for name, each in question.likelihood.items() if name in numbers}
        if given:
            kind, rows = pool.kinds[first + column], np.fromiter(given, dtype=np.int64)
            likelihood[rows, : kind.outcomes, column] = kind.likelihoods(list(given.values()))
            stated[rows, column] = True
    return Authored(likelihood, stated)


def priors(spec: PoolSpec, sizes: Ints) -> Array:
    """The parameters of a Dirichlet prior over the hypotheses, in cases. `sizes` counts their real ones.

    Those without a prior share what the others leave of 1. If that is nothing, each gets the others' mean.
    A cause that only outcomes name has next to none.
    """
    given = {each.id: each.prior for each in spec.hypotheses if each.prior is not None}
    if sizes.any() and not given and not any(each.likelihood for each in spec.questions):
        are_definitions = (sizes == 1).all()
        return np.full(len(sizes), hp.DEFINITION_PRIOR if are_definitions else hp.LAPLACE_PRIOR)
    ids = hypothesis_ids(spec)
    unlisted = np.full(len(sizes) - len(ids), hp.DEFINITION_PRIOR)
    total, missing = sum(given.values()), max(len(ids) - len(given), 1)
    default = (1 - total) / missing if total < 1 - 1e-6 else total / len(given)
    weights = np.array([given.get(name, default) for name in ids], dtype=float)
    pseudo_count = max(hp.PRIORS_PSEUDO_COUNT, hp.PRIOR_PER_HYPOTHESIS * len(ids))
    return np.concatenate([weights / (weights.sum() or 1) * pseudo_count, unlisted])
