"""The user has rated this very question before."""

from typing import override

from asknext import hyperparameters as hp
from asknext.learning.signals.base import Context, Signal
from asknext.learning.signals.features import Sparse


class OwnRating(Signal):
    """The delta rule (Widrow and Hoff 1960): each rating moves the question by a step × its user residual.

    The step is scaled by the crowd's reliability: a little-rated question's rate has already moved toward the
    rating, which would otherwise count twice.
    """

    number = 2
    slope_prior = hp.OWN_RATING_SLOPE
    is_personal = True
    reason = "It has helped you before."

    @override
    def predict(self, context: Context) -> Sparse | None:
        history = context.history
        if not len(history.slots):
            return None
        steps = hp.OWN_RATING_STEP * history.user_residuals
        return Sparse(context.items, history.slots, steps, context.crowd.reliability)


OWN_RATING = OwnRating()
