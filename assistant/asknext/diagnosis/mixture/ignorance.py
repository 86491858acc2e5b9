"""What a pool has yet to learn: the causes whose cases have seldom been asked a question."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from asknext import hyperparameters as hp
from asknext.arrays import Array, Mask


@dataclass(frozen=True)
class Ignorance:
    """Of a pool whose author gave no likelihoods."""

    asked: Array  # (hypotheses, questions): how often. Infinite where an imported case has been asked
    learnable: Mask  # (questions,): those that outcomes can teach the pool about
    is_general: bool  # whether the author has described too few of those for sessions to stop early

    @classmethod
    def of(cls, asked: Array, imported: Mask, learnable: Mask) -> Self | None:
        """`imported`: (hypotheses, questions), where an imported case was asked. None if everywhere."""
        if (imported | ~learnable).all():
            return None
        is_general = 2 * np.count_nonzero(imported.any(axis=0)) < np.count_nonzero(learnable)
        return cls(np.where(imported, np.inf, asked), learnable, bool(is_general))

    def with_asked(self, asked: Array) -> Self:
        return replace(self, asked=asked)

    def widened(self, questions: int) -> Self:
        """With so many private questions, which teach the pool nothing."""
        more = (0, questions)
        return replace(self, asked=np.pad(self.asked, ((0, 0), more)), learnable=np.pad(self.learnable, more))

    @cached_property
    def novelty(self) -> Array:
        """(hypotheses, questions): about the bits that an answer would teach of the likelihood itself.

        The expected information about a Dirichlet's parameters falls as 1 ÷ (1 + its counts)
        (Schwartenbeck et al. 2013 call it novelty).
        """
        return np.asarray(hp.NOVELTY * self.learnable / (1 + self.asked))
