"""The model behind a belief: each hypothesis is a mixture of variants, the ways in which it shows itself."""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

import numpy as np

from asknext import measure
from asknext.arrays import Array, Ints, Mask
from asknext.diagnosis.twins import Twins

FLOOR = 1e-3  # the least likelihood in an update, so that a mistyped answer loses no cause for good
NEVER = -1e6  # the logarithm of a prior of 0: no evidence outweighs it, and it is still a number


@dataclass(frozen=True)
class Care:
    """How carefully people may answer. A session works out which kind of person it has.

    Only the first kind echoes a twin's answer. With the other, asking again is a check worth making.
    """

    slips: Array  # (kinds,): the share of answers that are random
    shares: Array  # (kinds,): the prior

    @cached_property
    def is_exact(self) -> bool:
        """Whether nobody answers at random."""
        return not self.slips.any()


EXACT = Care(np.zeros(1), np.ones(1))  # an author's likelihoods already allow for wrong answers
MIXED = Care(np.array([0.02, 0.2]), np.array([0.75, 0.25]))  # past cases are often tidier than live answers


@dataclass(frozen=True)
class Variants:
    """Answers are independent within a variant, but not within a hypothesis that has several."""

    likelihood: Array  # (variants, answers, questions)
    weight: Array  # (variants,): the prior, in cases
    hypothesis: Ints  # (variants,), ascending
    described: Mask  # (questions,): whether an author, a case or an outcome has said anything of it
    guess: Array  # (answers, questions): how a random answer falls
    care: Care = EXACT
    twins: Twins | None = None
    gaps: Array | None = None  # (variants, questions): the chance of "unknown", if past cases had any
    memory: float = 1.0

    @cached_property
    def starts(self) -> Ints:
        """The first variant of each hypothesis."""
        return np.flatnonzero(np.diff(self.hypothesis, prepend=-1))

    @cached_property
    def log_prior(self) -> Array:
        """(kinds of care, variants)."""
        prior = np.outer(self.care.shares, self.weight / self.weight.sum())
        return np.asarray(np.log(prior, out=np.full(prior.shape, NEVER), where=prior > 0))

    @cached_property
    def ambiguity(self) -> Array:
        """(variants, questions): the bits of an answer that are left to chance once the variant is known."""
        return np.array([measure.entropy(each, axis=0) for each in self.likelihood])

    @cached_property
    def overall(self) -> Array:
        """(answers, questions): the probability of each answer before anything is known."""
        return np.tensordot(self.weight / self.weight.sum(), self.likelihood, axes=1)

    @cached_property
    def otherwise(self) -> Array:
        """(answers, questions): the likelihood under a cause that is not on the list."""
        return np.maximum((self.overall + self.guess) / 2, FLOOR)

    def by_hypothesis(self, values: Array) -> Array:
        """Sum the last axis from variants to hypotheses."""
        return values if self._is_one_each else np.add.reduceat(values, self.starts, axis=-1)

    def joint(self, weights: Array, columns: slice) -> Array:
        """(sessions, hypotheses, answers, columns): likelihoods summed by (sessions, variants) weights."""
        likelihood = self.likelihood[..., columns]
        if self._is_one_each:
            return weights[..., np.newaxis, np.newaxis] * likelihood
        joint, first, start = np.empty((len(self.starts), len(weights), likelihood[0].size)), 0, 0
        for size, count in self._runs:
            span, out = slice(start, start + count * size), joint[first : first + count]
            each = weights[:, span].reshape(-1, count, size).swapaxes(0, 1)
            np.matmul(each, likelihood[span].reshape(count, size, -1), out=out)
            first, start = first + count, span.stop
        return joint.reshape(*joint.shape[:2], *likelihood.shape[1:]).swapaxes(0, 1)

    @cached_property
    def _is_one_each(self) -> bool:
        return len(self.starts) == len(self.weight)

    @cached_property
    def _runs(self) -> list[tuple[int, int]]:
        """A number of variants, and how many hypotheses in a row have it. One product serves them all."""
        return [(size, len(list(run))) for size, run in groupby(np.bincount(self.hypothesis).tolist())]
