"""The model behind a belief: each hypothesis is a mixture of variants, the ways in which it shows itself."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from asknext import measure
from asknext.arrays import Array, Ints

_NEVER = -1e6  # the logarithm of a prior of 0: no evidence outweighs it, and it is still a number


@dataclass(frozen=True)
class Variants:
    """Answers are independent within a variant, but not within a hypothesis that has several."""

    likelihood: Array  # (variants, answers, questions)
    support: Array  # (variants, questions): the number of cases that a likelihood is worth
    weight: Array  # (variants,): the prior, in cases
    hypothesis: Ints  # (variants,), ascending
    memory: float = 1.0

    def __len__(self) -> int:
        return len(self.weight)

    @cached_property
    def starts(self) -> Ints:
        """The first variant of each hypothesis."""
        return np.flatnonzero(np.diff(self.hypothesis, prepend=-1))

    @cached_property
    def spans(self) -> list[slice]:
        """The variants of each hypothesis."""
        return list(map(slice, self.starts.tolist(), [*self.starts[1:].tolist(), len(self)]))

    @cached_property
    def is_plain(self) -> bool:
        """Whether every hypothesis has just one variant."""
        return len(self.starts) == len(self)

    @cached_property
    def log_prior(self) -> Array:
        """(variants,)."""
        return np.log(self.weight / self.weight.sum(), out=np.full(len(self), _NEVER), where=self.weight > 0)

    @cached_property
    def ambiguity(self) -> Array:
        """(variants, questions): the bits of an answer that are left to chance once the variant is known."""
        return np.array([measure.entropy(each, axis=0) for each in self.likelihood])

    @cached_property
    def overall(self) -> Array:
        """(answers, questions): the probability of each answer before anything is known."""
        return np.tensordot(self.weight / self.weight.sum(), self.likelihood, axes=1)
