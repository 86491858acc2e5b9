"""What a pool's author wrote of its hypotheses, as arrays."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from asknext.arrays import Array, Mask
from asknext.spec import PoolSpec

if TYPE_CHECKING:
    from asknext.pool import Pool

LIKELIHOOD_WORTH = 10.0  # cases, against which real ones are weighed
_PRIORS_WORTH = 20  # cases, or two a hypothesis if that is more
_UNSTATED_PRIOR = 1.0  # cases a hypothesis, where the author gave no probabilities at all
_DEFINED_PRIOR = 0.1  # likewise, where a table has one case a hypothesis: those are definitions, not samples


class Authored(NamedTuple):
    """Likelihoods, with `p_yes` standing in for those not given."""

    likelihood: Array  # (hypotheses, answers, questions)
    stated: Mask  # (hypotheses, questions)


def likelihoods(pool: Pool, numbers: Mapping[str, int], first: int = 0) -> Authored:
    """Of the pool's questions from position `first` on. A hypothesis that has no number is passed over."""
    likelihood = np.tile(pool.prior[first:].T, (len(numbers), 1, 1))
    stated = np.zeros((len(numbers), len(pool) - first), dtype=bool)
    for column, question in enumerate(pool.questions[first:]):
        given = {numbers[name]: each for name, each in question.likelihood.items() if name in numbers}
        if given:
            position = first + column
            table = _table(list(given.values()), yes=pool.yes[position])
            rows = np.fromiter(given, dtype=np.int64)
            likelihood[rows, : table.shape[1], column], stated[rows, column] = table, True
    return Authored(likelihood, stated)


def priors(spec: PoolSpec, ids: Sequence[str]) -> Array:
    """Each hypothesis's prior, in cases.

    Those without one share what the others leave of 1. If that is nothing, each gets the others' mean.
    """
    given = {each.id: each.prior for each in spec.hypotheses if each.prior is not None}
    if spec.cases and not given and not any(each.likelihood for each in spec.questions):
        return np.full(len(ids), _DEFINED_PRIOR if len(spec.cases) == len(ids) else _UNSTATED_PRIOR)
    total, missing = sum(given.values()), max(len(ids) - len(given), 1)
    usual = (1 - total) / missing if total < 1 - 1e-6 else total / len(given)
    weights = np.array([given.get(name, usual) for name in ids], dtype=float)
    return np.asarray(weights / weights.sum() * max(_PRIORS_WORTH, 2 * len(ids)))


def _table(given: list[float | list[float]], yes: int) -> Array:
    """(hypotheses, answers). A single number is the probability of the answer at `yes`, of two."""
    if list not in set(map(type, given)):
        p_yes = np.array(given, dtype=float)
        return np.array([1 - p_yes, p_yes] if yes else [p_yes, 1 - p_yes]).T
    table = np.array([each if isinstance(each, list) else _table([each], yes)[0] for each in given])
    return np.asarray(table / table.sum(axis=1, keepdims=True))
