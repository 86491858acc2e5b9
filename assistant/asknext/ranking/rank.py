"""From a policy's scores to the questions to offer."""

import sys
from dataclasses import dataclass

import numpy as np

from asknext.arrays import Array, Ints, add_up
from asknext.state.moment import Moment

_NO_GAIN = 1e-12  # below this, a gain is rounding error
_TIE_BREAK = 1e-9  # the weight of information where the criterion sees no gain: it decides nothing else
_LOWEST = -sys.float_info.max  # of a question that is offered


@dataclass(frozen=True, slots=True)
class Ranking:
    """The scores of a wave's questions."""

    score: Array  # (sessions, questions); -inf for a question that is not offered
    parts: dict[str, Array]  # the named terms that the policy summed

    def best(self, count: int) -> Ints:
        """(sessions, at most count): positions, best first, then -1. Ties go to the first in the pool."""
        sessions, questions = self.score.shape
        best = np.full((sessions, min(count, questions)), -1)
        if sessions < count:  # loop over whichever are fewer: the sessions, or the places to fill
            for row, score in zip(best, self.score, strict=True):
                found = _highest(score, len(row))
                row[: len(found)] = found
            return best
        rows, left = np.arange(sessions), self.score.copy() if count > 1 else self.score
        for column in best.T:
            top = left.argmax(axis=1)
            np.copyto(column, top, where=left[rows, top] > -np.inf)
            if count > 1:
                left[rows, top] = -np.inf
        return best


def rank(moment: Moment) -> Ranking:
    """Score every question of every session by the policy."""
    scored = moment.rules.policy(moment)
    parts = scored if isinstance(scored, dict) else {"score": scored}
    score = add_up(list(parts.values()), moment.offered.shape)
    if not moment.rules.criterion.in_bits and moment.pool.hypotheses:
        score += np.where(moment.gain < _NO_GAIN, _TIE_BREAK * moment.information, 0.0)
    np.putmask(score, ~moment.offered, -np.inf)
    return Ranking(score, parts)


def _highest(score: Array, count: int) -> Ints:
    """The positions of one session's highest scores, without sorting the rest."""
    if not count:
        return np.zeros(0, dtype=np.int64)
    parted = score.copy()
    parted.partition(len(score) - count)
    (contenders,) = (score >= max(parted.item(-count), _LOWEST)).nonzero()
    return contenders.take((-score.take(contenders)).argsort(kind="stable")[:count])
