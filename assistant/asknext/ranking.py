"""From a policy's scores to the questions to offer."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import reduce

import numpy as np

from asknext.arrays import Array, Ints
from asknext.moment import Moment

_NO_GAIN = 1e-12  # below this, a gain is rounding error
_TIE_BREAK = (
    1e-9  # the weight of information where the criterion sees no gain: too small to decide anything else
)
_FEW = 16  # up to this many, picking the best again and again is quicker than sorting


@dataclass(frozen=True, slots=True)
class Ranking:
    """The scores of a wave's questions."""

    score: Array  # (sessions, questions); -inf for a question that is not offered
    parts: Mapping[str, Array]  # the named terms that the policy summed

    def best(self, count: int) -> Ints:
        """(sessions, at most count): positions, best first, then -1. Ties go to the first in the pool."""
        count = min(count, self.score.shape[1])
        rows = np.arange(len(self.score))
        if count > _FEW:
            order = np.argsort(-self.score, axis=1, kind="stable")[:, :count]
        else:
            order, left = np.empty((len(rows), count), dtype=np.int64), self.score.copy()
            for column in order.T:
                left[rows, left.argmax(axis=1, out=column)] = -np.inf
        return np.where(np.arange(count) < (self.score > -np.inf).sum(axis=1, keepdims=True), order, -1)


def rank(moment: Moment) -> Ranking:
    """Score every question of every session by the policy."""
    scored = moment.rules.policy(moment)
    parts = scored if isinstance(scored, Mapping) else {"score": scored}
    score = reduce(np.add, parts.values())
    if moment.wave.belief is not None and not moment.rules.criterion.in_bits:
        score = score + np.where(moment.gain < _NO_GAIN, _TIE_BREAK * moment.information, 0.0)
    return Ranking(np.where(moment.offered, score, -np.inf), parts)
