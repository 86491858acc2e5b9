"""The parameters of the mixture. Each hypothesis has components: the ways in which it shows itself."""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

import numpy as np

from asknext import hyperparameters as hp
from asknext import information
from asknext.arrays import Array, Ints, Mask
from asknext.diagnosis.mixture.ignorance import Ignorance
from asknext.diagnosis.mixture.lapses import NO_LAPSES, Lapses
from asknext.diagnosis.mixture.near_duplicates import NearDuplicates

LOG_ZERO = -1e6  # the logarithm of a prior of 0: no evidence outweighs it, and it is still a number


@dataclass(frozen=True)
class Components:
    """A latent class model: P(answers, hypothesis) = Σ over its components of weight × Π likelihood.

    Answers are independent within a component, but not within a hypothesis that has several.
    """

    likelihood: Array  # (components, answers, questions)
    weight: Array  # (components,): the prior, in cases
    hypothesis: Ints  # (components,), ascending
    described: Mask  # (questions,): whether an author, a case or an outcome has said anything of it
    guess: Array  # (answers, questions): how a random answer falls
    lapses: Lapses = NO_LAPSES
    near_duplicates: NearDuplicates | None = None
    missing_rates: Array | None = None  # (components, questions), if past cases had blanks
    ignorance: Ignorance | None = None  # if the author has left the likelihoods to be learned
    memory: float = 1.0  # the share of old evidence that outlasts an answer

    def __len__(self) -> int:
        return len(self.weight)

    @cached_property
    def starts(self) -> Ints:
        """The first component of each hypothesis."""
        return np.flatnonzero(np.diff(self.hypothesis, prepend=-1))

    @cached_property
    def log_prior(self) -> Array:
        """(types of respondent, components)."""
        prior = np.outer(self.lapses.shares, self.weight / self.weight.sum())
        return np.asarray(np.log(prior, out=np.full(prior.shape, LOG_ZERO), where=prior > 0))

    @cached_property
    def conditional_entropy(self) -> Array:
        """(components, questions): H(answer | component), in bits."""
        return np.array([information.entropy(each, axis=0) for each in self.likelihood])

    @cached_property
    def marginal_likelihood(self) -> Array:
        """(answers, questions): the probability of each answer before anything is known."""
        return np.tensordot(self.weight / self.weight.sum(), self.likelihood, axes=1)

    @cached_property
    def background_likelihood(self) -> Array:
        """(answers, questions): under an unlisted cause, which answers half like everyone, half at random."""
        return np.maximum((self.marginal_likelihood + self.guess) / 2, hp.LIKELIHOOD_FLOOR)

    @cached_property
    def is_naive_bayes(self) -> bool:
        """Whether each hypothesis is a single component, and nobody lapses."""
        return self._is_one_each and self.lapses.never

    def by_hypothesis(self, values: Array) -> Array:
        """Sum the last axis from components to hypotheses."""
        return values if self._is_one_each else np.add.reduceat(values, self.starts, axis=-1)

    def joint(self, weights: Array, columns: slice) -> Array:
        """(sessions, hypotheses, answers, columns): likelihoods summed by (sessions, components) weights."""
        likelihood = self.likelihood[..., columns]
        if self._is_one_each:
            return weights[..., np.newaxis, np.newaxis] * likelihood
        joint = np.empty((len(self.starts), len(weights), likelihood[0].size))
        for hypotheses, components, size in self._runs:
            count = hypotheses.stop - hypotheses.start
            run_weights = weights[:, components].reshape(-1, count, size).swapaxes(0, 1)
            np.matmul(run_weights, likelihood[components].reshape(count, size, -1), out=joint[hypotheses])
        return joint.reshape(*joint.shape[:2], *likelihood.shape[1:]).swapaxes(0, 1)

    @cached_property
    def _is_one_each(self) -> bool:
        return len(self.starts) == len(self)

    @cached_property
    def _runs(self) -> list[tuple[slice, slice, int]]:
        """Runs of hypotheses with equally many components, those, and that number. A run is one product."""
        runs, first = [], 0
        for size, run in groupby(np.bincount(self.hypothesis).tolist()):
            count, start = len(list(run)), int(self.starts[first])
            runs.append((slice(first, first + count), slice(start, start + count * size), size))
            first += count
        return runs
