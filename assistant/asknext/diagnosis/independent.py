"""The belief of a pool without hypotheses, where no answer says anything about another.

An answer's surprise is then Shannon's, −log2 P(answer), and a question's gain is the entropy of its answer.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np

from asknext import information
from asknext.arrays import Array, Ints, Mask
from asknext.diagnosis.base import BaseRates
from asknext.diagnosis.hypotheses import Hypotheses
from asknext.pools.questions import Questions


@dataclass(frozen=True)
class IndependentModel:
    """A `BeliefModel` with nothing to fit."""

    hypotheses: Hypotheses  # none

    priors = np.zeros(0)
    nbytes = 0

    def start(self, sessions: int, base_rates: BaseRates) -> IndependentBelief:
        return IndependentBelief(base_rates, np.zeros((sessions, 0)), np.zeros(sessions, dtype=bool))

    def extended(self, questions: Questions) -> Self:
        return self


@dataclass(slots=True)
class IndependentBelief:
    """A `Belief` that no evidence moves. It follows the base rates as the pool learns them."""

    base_rates: BaseRates
    probabilities: Array  # (sessions, 0)
    never: Mask  # (sessions,)

    answerable = 1.0
    novelty = None
    is_ignorant = False

    def __getitem__(self, rows: Ints | Mask | slice) -> IndependentBelief:
        return IndependentBelief(self.base_rates, self.probabilities[rows], self.never[rows])

    def update(self, questions: Ints, answers: Ints) -> Self:
        return self

    def weigh(self, log_likelihood: Array) -> Self:
        return self

    @property
    def predicted(self) -> Array:
        return self.base_rates.probabilities[np.newaxis]

    @property
    def information_gain(self) -> Array:
        return self.base_rates.entropy[np.newaxis]

    @property
    def most_surprise(self) -> Array:
        return self.base_rates.most_surprise[np.newaxis]

    def surprises(self, questions: Ints) -> tuple[Array, Array]:
        predicted = self.base_rates.probabilities.take(questions, axis=0)
        return predicted, information.capped_surprise(predicted)

    def surprise_of(self, answers: Ints) -> Array:
        return information.surprise(self.predicted[:, np.arange(len(answers)), answers])

    def measure(self, criterion: Callable[[Array], Array]) -> Array:
        """As for a single hypothesis that is certain."""
        return criterion(self.predicted.swapaxes(1, 2)[:, np.newaxis])

    @property
    def nothing_fits(self) -> Mask:
        return self.never

    def is_confident(self, confidence: float) -> Mask:
        return self.never

    def can_help(self, remaining: Mask) -> Mask:
        return np.asarray(remaining.any(axis=1))
