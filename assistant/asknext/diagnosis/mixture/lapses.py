"""Lapses: answers given at random, as in the psychometric function of Wichmann and Hill (2001)."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from asknext import hyperparameters as hp
from asknext.arrays import Array


@dataclass(frozen=True)
class Lapses:
    """The types of respondent, by how often they lapse. A session infers which type it has.

    The first type is the careful one. Only that repeats its answer to a near-duplicate question: with the
    others, asking again is a check worth making.
    """

    rates: Array  # (types,)
    shares: Array  # (types,): the prior

    @cached_property
    def never(self) -> bool:
        """Whether nobody answers at random."""
        return not self.rates.any()


NO_LAPSES = Lapses(np.zeros(1), np.ones(1))  # an author's likelihoods already allow for wrong answers
LIVE_LAPSES = Lapses(np.array(hp.LAPSE_RATES), np.array(hp.LAPSE_SHARES))


def with_lapses(likelihood: Array, guess: Array, lapse_rate: Array) -> Array:
    """P(answer | component) for somebody who answers at random with probability `lapse_rate`."""
    attentive = (1 - lapse_rate) * likelihood
    attentive += lapse_rate * guess
    return attentive
