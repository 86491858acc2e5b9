"""Active inference (Schwartenbeck et al. 2013): seek answers like those that are preferred.

Its value is −KL(predicted ‖ preferred), in nats, over the answers of all questions together: the entropy
of its answer, plus the expected log-preference. The choice is a softmax whose precision is inferred.
"""

import numpy as np

from asknext import hyperparameters as hp
from asknext import information
from asknext.arrays import Array
from asknext.criteria import gains
from asknext.state.moment import Moment

_NATS = np.log(2)  # in a bit
_ROUNDS, _SETTLED = 100, 1e-9


def active_inference(moment: Moment) -> dict[str, Array]:
    """Entropy plus expected utility, plus the chance that makes the highest score a draw from the softmax.

    With hypotheses, the entropy that is only noise is taken off again, as ambiguity (Friston et al. 2015).
    """
    entropy, expected_utility = policy_value(moment.predicted, _preference(moment)[..., np.newaxis])
    parts = {"entropy": entropy, "expected_utility": expected_utility}
    if moment.pool.hypotheses:
        parts["ambiguity"] = _NATS * moment.information - entropy
    if moment.rules.explore:
        values = np.where(moment.offered, sum(parts.values()), -1e300)
        precision, _ = infer_precision(values - values.max(axis=1, keepdims=True), *hp.PRECISION_PRIOR)
        parts["chance"] = -np.log(-np.log(np.maximum(moment.noise, 1e-300))) / precision[:, np.newaxis]
    return parts


def policy_value(predicted: Array, log_preferred: Array) -> tuple[Array, Array]:
    """−KL(predicted ‖ preferred) over the last axis, as the paper's entropy and expected utility."""
    return _NATS * information.entropy(predicted), np.asarray((predicted * log_preferred).sum(axis=-1))


def infer_precision(values: Array, shape: float, rate: float) -> tuple[Array, Array]:
    """The inverse temperature that agrees with the choices it makes (Friston et al. 2013), and those choices.

    values: (sessions, choices), none above 0. Returns (sessions,) and (sessions, choices).
    """
    precision, gaps = np.full(len(values), shape / rate), values - values.max(axis=1, keepdims=True)
    for _ in range(_ROUNDS):
        choices = np.exp(precision[:, np.newaxis] * gaps)
        choices /= choices.sum(axis=1, keepdims=True)
        precision, before = shape / (rate - (choices * values).sum(axis=1)), precision
        if np.abs(precision - before).max(initial=0) < _SETTLED:
            break
    return precision, choices


def _preference(moment: Moment) -> Array:
    """The expected logarithm of the preference for a question's answer, less what all questions share.

    With decisions, that is what deciding after the answer pays, less its cost. Otherwise a question is
    preferred in proportion to its utility for the cost.
    """
    pool = moment.pool
    if pool.hypotheses.decisions:
        return gains.value_of_information(moment) - pool.cost
    return np.log(np.maximum(moment.utility.value, 1e-6) / pool.cost)
