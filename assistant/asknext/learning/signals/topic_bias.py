"""The user finds a topic more useful than they find the rest."""

from functools import partial
from typing import override

from asknext import hyperparameters as hp
from asknext.arrays import Array
from asknext.learning.signals.base import Context, Signal
from asknext.learning.signals.features import PerTopic
from asknext.learning.signals.user_bias import USER_BIAS, user_bias
from asknext.learning.statistics import Tally


class TopicBias(Signal):
    """A user × topic effect: Σ (crowd residual − user's bias) in the topic ÷ (their number + m)."""

    number = 1
    slope_prior = hp.TOPIC_BIAS_SLOPE
    is_personal = True
    reason = "You have found questions like it useful."

    @override
    def predict(self, context: Context) -> PerTopic | None:
        history = context.history
        if not len(history.slots):
            return None
        explained = context.coefficients[USER_BIAS.number] * user_bias(history)
        return PerTopic(
            context.items, partial(topic_effect, explained), history.topics, history.crowd_residuals
        )


def topic_effect(explained: Array, residuals: Tally) -> Array:
    """The shrunk mean of a topic's residuals, less what each user's general bias has `explained` of them."""
    return (residuals.total - residuals.weight * explained) / (residuals.weight + hp.TOPIC_BIAS_PSEUDO_COUNT)


TOPIC_BIAS = TopicBias()
