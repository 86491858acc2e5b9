"""Judging a rating against others after the same answer.

People call a "no" useless though it rules out as much as a "yes". In a diagnosis that must not count against
the questions that mostly get one. "I don't know" does count against a question.
"""

from asknext.arrays import Array, Ints, Mask
from asknext.learning.statistics import Observations, Statistics, keys, shrunk_mean
from asknext.pools.questions import Questions


class AnswerBias:
    """Of some turns: the mean rating after their kind of answer, less the mean after any."""

    def __init__(self, pool: Questions, questions: Ints, answers: Ints) -> None:
        self._answered: Mask = (answers >= 0) & ~pool.is_open.take(questions)
        self._is_yes: Mask = answers == pool.yes.take(questions)

    def estimate(self, statistics: Statistics) -> Array:
        overall = shrunk_mean(statistics.rate_by_answer.sum(), 0.5, 1.0)
        by_answer = shrunk_mean(statistics.rate_by_answer, overall, 1.0)
        return self._answered * (by_answer - overall).take(self._is_yes)

    def observe(self, ratings: Ints, weights: Array) -> Observations:
        return Observations.of(
            keys.RATE_BY_ANSWER + self._is_yes.astype(int), ratings, weights * self._answered
        )
