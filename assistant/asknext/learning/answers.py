"""How likely each answer is, in a pool without hypotheses."""

from typing import TYPE_CHECKING

import numpy as np

from asknext import measure
from asknext.arrays import Ints
from asknext.learning import keys
from asknext.learning.tallies import Tallies

if TYPE_CHECKING:
    from asknext.pool import Pool

PRIOR_WEIGHT = 20  # what the author's `p_yes` is worth, in answers


class Forecast:
    """The author's probabilities, refined by real answers. Only what has changed is worked out again."""

    def __init__(self, pool: Pool) -> None:
        answers = np.fromiter(map(len, pool.answers), np.int64, len(pool)) * pool.settings.learn_answers
        self._counted = np.arange(pool.prior.shape[1]) < answers[:, np.newaxis]
        self._columns = pool.answer_slots + (keys.FIRST_ANSWER - keys.RATINGS)
        self._prior = PRIOR_WEIGHT * pool.prior
        self._stale = np.ones(len(pool), dtype=bool)
        self.predicted = np.empty_like(pool.prior)
        self.expected_surprise = np.empty(len(pool))

    def outdate(self, positions: Ints) -> None:
        """Note that these questions' counts have changed."""
        self._stale[positions] = True

    def refreshed(self, counts: Tallies) -> Forecast:
        """Itself, brought up to date."""
        (stale,) = self._stale.nonzero()
        if len(stale):
            seen = counts.imag[stale[:, np.newaxis], self._columns.take(stale, axis=0)]
            seen = seen * self._counted.take(stale, axis=0) + self._prior.take(stale, axis=0)
            self.predicted[stale] = predicted = seen / np.add.reduce(seen, axis=1, keepdims=True)
            self.expected_surprise[stale] = measure.entropy(predicted)
            self._stale[stale] = False
        return self
