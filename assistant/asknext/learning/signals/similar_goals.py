"""The question has helped in sessions whose goals had the same words."""

from typing import override

from asknext import hyperparameters as hp
from asknext.arrays import Array
from asknext.learning.signals.base import Context, Ratings, Signal
from asknext.learning.signals.features import WeightedRows
from asknext.learning.statistics import Observations, Tally, keys, shrunk_effect
from asknext.learning.statistics.matrices import FoldedMatrix


class SimilarGoals(Signal):
    """Hashed word × question effects (Weinberger et al. 2009), averaged over the goal's words."""

    number = 4
    slope_prior = hp.SIMILAR_GOALS_SLOPE
    reason = "It has helped with similar goals."

    @override
    def predict(self, context: Context) -> WeightedRows | None:
        goals, items, statistics = context.goals, context.items, context.statistics
        if goals is None or not statistics.layout.words:
            return None
        by_slot = FoldedMatrix(statistics.goal_words, items.shared_slots)
        return WeightedRows(by_slot, word_effect, goals.words.T, goals.shares.T, items.slots, items.shared)

    @override
    def update(self, context: Context, ratings: Ratings, partial_residuals: Array) -> list[Observations]:
        goals = context.goals
        if goals is None:
            return []
        cells = keys.goal_word(goals.words.T, ratings.slots)
        return [Observations.of(cells, partial_residuals, ratings.weights * (goals.shares.T > 0))]


def word_effect(residuals: Tally) -> Array:
    """How much more a question helped when a goal held a word."""
    return shrunk_effect(residuals, hp.WORD_PSEUDO_COUNT)


SIMILAR_GOALS = SimilarGoals()
