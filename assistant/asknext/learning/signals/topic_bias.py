"""The user finds a topic more useful than they find the rest."""

from typing import override

import numpy as np

from asknext import hyperparameters as hp
from asknext.learning.signals.base import Context, Signal
from asknext.learning.signals.features import Lookup, sum_by_user
from asknext.learning.signals.user_bias import USER_BIAS
from asknext.learning.statistics import Tally, shrunk_effect


class TopicBias(Signal):
    """A user × topic effect: Σ (crowd residual − user's bias) in the topic ÷ (their number + m)."""

    number = 1
    slope_prior = hp.TOPIC_BIAS_SLOPE
    is_personal = True
    reason = "You have found questions like it useful."

    @override
    def predict(self, context: Context) -> Lookup | None:
        user_bias = USER_BIAS.predict(context)
        if user_bias is None:
            return None
        history, items = context.history, context.items
        groups = history.groups % items.group_count
        totals = sum_by_user(groups, history.crowd_residuals, items.group_count)
        counts = sum_by_user(groups, None, items.group_count)
        explained = counts * user_bias.times(context.coefficients[USER_BIAS.number])
        effects = shrunk_effect(Tally(totals - explained, counts), hp.TOPIC_BIAS_PSEUDO_COUNT)
        return Lookup(effects, np.arange(len(effects)), items.groups)


TOPIC_BIAS = TopicBias()
