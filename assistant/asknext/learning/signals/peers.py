"""People who rated as this user did found the question useful."""

from typing import override

import numpy as np

from asknext import hyperparameters as hp
from asknext.arrays import Array
from asknext.learning.signals.base import Context, Ratings, Signal
from asknext.learning.signals.features import WeightedRows
from asknext.learning.statistics import Observations, Tally, keys, shrunk_effect


class Peers(Signal):
    """Item-based collaborative filtering (Sarwar et al. 2001): Σ user residual × item covariance ÷ variance.

    The sum is over the user's earlier ratings of shared questions.
    """

    number = 3
    slope_prior = hp.PEERS_SLOPE
    is_personal = True
    reason = "It helped people who rate as you do."

    @override
    def predict(self, context: Context) -> WeightedRows | None:
        history, items = context.history, context.items
        if not len(history.slots):
            return None
        rated_buckets = history.slots % items.bucket_count
        scale = items.shared
        if items.shared_slots > items.bucket_count:  # a shared bucket speaks for its much-rated questions
            scale = scale * context.crowd.reliability
        columns = None if items.buckets_are_positions else items.buckets
        return WeightedRows(
            context.statistics.pairs,
            regression_slope,
            rated_buckets,
            history.shared_residuals,
            columns,
            scale,
        )

    @override
    def update(self, context: Context, ratings: Ratings, partial_residuals: Array) -> list[Observations]:
        """The product of each rating's residual with those of the user's latest others."""
        slots = context.history.slots[: hp.COVARIANCE_PARTNERS]
        residuals = context.history.shared_residuals[: hp.COVARIANCE_PARTNERS]
        is_partner = np.logical_and(residuals, slots != ratings.slots)
        if context.items.purged_buckets is not None:  # profiles outlive a purge
            is_partner &= ~context.items.purged_buckets.take(slots % keys.BUCKETS)
        pairs = keys.pair(ratings.buckets, slots)
        return [Observations.of(pairs, residuals * partial_residuals, ratings.weights * is_partner)]


def regression_slope(products: Tally) -> Array:
    """How much of a residual for one question shows in another: their shrunk covariance over the variance."""
    item_covariance = shrunk_effect(products, hp.COVARIANCE_PSEUDO_COUNT)
    return item_covariance / hp.RATING_VARIANCE


PEERS = Peers()
