"""The question's topic does better, or worse, after the last question's."""

from typing import override

from asknext import hyperparameters as hp
from asknext.arrays import Array
from asknext.learning.signals.base import Context, Ratings, Signal
from asknext.learning.signals.features import Lookup
from asknext.learning.statistics import Observations, Statistics, keys, shrunk_effect, standard_error


class Order(Signal):
    """A state × action effect: the shrunk mean residual of asking from one group after another.

    It is no part of utility. The policy `sn-q` adds it to the score.
    """

    number = 6
    slope_prior = hp.ORDER_SLOPE
    in_utility = False

    @override
    def predict(self, context: Context) -> Lookup:
        return Lookup(self.effects(context.statistics), context.states, context.items.groups)

    @override
    def update(self, context: Context, ratings: Ratings, partial_residuals: Array) -> list[Observations]:
        cells = ratings.transitions + keys.ORDER_EFFECT
        return [Observations.of(cells, partial_residuals, ratings.weights)]

    @staticmethod
    def effects(statistics: Statistics) -> Array:
        """(groups, next groups): what each step adds to the chance of "useful"."""
        return shrunk_effect(statistics.order_effects, hp.ORDER_PSEUDO_COUNT)

    @staticmethod
    def standard_errors(statistics: Statistics) -> Array:
        """(groups, next groups): of those effects."""
        return standard_error(statistics.order_effects, hp.RATING_VARIANCE, hp.ORDER_PSEUDO_COUNT)


ORDER = Order()
