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
        return [Observations.of(cells, partial_residuals, ratings.transition_weights)]

    @staticmethod
    def effects(statistics: Statistics) -> Array:
        """(groups, next groups): what each step adds to the chance of "useful"."""
        return shrunk_effect(statistics.order_effects, hp.ORDER_PSEUDO_COUNT)

    @staticmethod
    def standard_errors(statistics: Statistics) -> Array:
        """(groups, next groups): of those effects.

        Topics that a full table has no room for get the mean, or they would look untried for ever.
        """
        errors = standard_error(statistics.order_effects, hp.RATING_VARIANCE, hp.ORDER_PSEUDO_COUNT)
        if len(errors) == keys.GROUPS:
            errors[:, 0] = errors[:, 1:].mean(axis=1)
        return errors


ORDER = Order()
