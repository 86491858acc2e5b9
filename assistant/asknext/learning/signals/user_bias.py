"""The user finds more useful than others do, or less."""

from typing import override

import numpy as np

from asknext import hyperparameters as hp
from asknext.arrays import Array
from asknext.learning.profiles import History
from asknext.learning.signals.base import Context, Signal
from asknext.learning.signals.features import PerUser


class UserBias(Signal):
    """The user's baseline (Koren 2008): Σ crowd residuals ÷ (their number + a pseudo-count)."""

    number = 0
    slope_prior = hp.USER_BIAS_SLOPE
    is_personal = True

    @override
    def predict(self, context: Context) -> PerUser | None:
        return PerUser(user_bias(context.history)) if len(context.history.slots) else None


def user_bias(history: History) -> Array:
    """(users,)."""
    return np.asarray(np.add.reduce(history.crowd_residuals) / (history.counts + hp.USER_BIAS_PSEUDO_COUNT))


USER_BIAS = UserBias()
