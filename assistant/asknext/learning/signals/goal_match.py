"""The question's text is like the goal."""

from typing import override

from asknext import hyperparameters as hp
from asknext.arrays import Array
from asknext.learning.signals.base import Context, Signal


class GoalMatch(Signal):
    """It pulls on the utility that the other signals give, so `Forecast` applies it after those."""

    number = 5
    slope_prior = hp.GOAL_MATCH_SLOPE
    reason = "It matches your goal."

    @override
    def predict(self, context: Context) -> None:
        return None

    @staticmethod
    def pull(match: Array, best_match: Array, utility: Array) -> Array:
        """Half the way to 1 for a goal's best match and to 0 for none, and less if even the best is weak."""
        return (match - best_match * utility) / 2


GOAL_MATCH = GoalMatch()
