"""Policies that learn from ratings."""

import numpy as np

from asknext import measure
from asknext.arrays import UNASKED, Array
from asknext.learning import q_learning
from asknext.moment import Moment

# The benefit of the doubt, in standard errors.
_OPTIMISM = 0.66
_ORDER_OPTIMISM = 1.0

_UNLOCKING_STEPS = 3  # of a chain of `requires`, through which a question's worth is passed back
_EPSILON = 0.1  # the share of turns on which the textbook learner picks at random


def sn(moment: Moment) -> dict[str, Array]:
    """Gain × utility for the cost, and a bonus for questions that are little tried."""
    parts = {"sn": moment.net_of_cost(np.maximum(moment.gain, 0.0) * moment.utility.value)}
    if moment.rules.explore and moment.rules.criterion.in_bits:
        parts["bonus"] = _bits_per_cost(moment) * (_OPTIMISM * moment.learning.crowd.doubt)
    return parts


def sn_q(moment: Moment) -> dict[str, Array]:
    """`sn`, and what the Q-learner knows of asking each question now.

    `order` is what the last question changes about this turn, `ahead` what this one changes about later
    turns, and `unlock` the worth of the questions that wait for its answer.
    """
    if not moment.rules.criterion.in_bits:
        return sn(moment)
    learning, bits = moment.learning, _bits_per_cost(moment)
    effect, doubt = learning.order_after(moment.wave.last)
    # With hypotheses the gain on offer dwindles, and so does what later turns can bring.
    scale = 1 / moment.pool.cost if moment.wave.belief is None else bits
    parts = {
        "sn": np.maximum(moment.gain, 0.0) / moment.pool.cost * moment.utility.value,
        "order": bits * effect.take(learning.groups, axis=1),
        "ahead": scale * learning.prospects().take(learning.groups),
    }
    if moment.pool.requirements:
        parts["unlock"] = _unlocking(moment, bits * moment.utility.value)
    if moment.rules.explore:
        parts["bonus"] = bonus = (_ORDER_OPTIMISM * doubt).take(learning.groups, axis=1)
        bonus += _OPTIMISM * learning.crowd.doubt
        bonus *= bits
    return parts


def q_table(moment: Moment) -> dict[str, Array]:
    """A baseline: textbook ε-greedy Q-learning, with no prior and no replay. Within a group it picks at random."""
    learning, noise = moment.learning, moment.noise
    values = q_learning.textbook_values(learning.sums.textbook)[learning.states[moment.wave.last]]
    coin = noise[:, :1] * 2**20 % 1  # the low digits of one number
    greedy = (coin >= _EPSILON) | (not moment.rules.explore)
    return {"q-table": values[:, learning.groups] * greedy, "random": noise * 1e-9}


def _bits_per_cost(moment: Moment) -> Array:
    """The gain as a turn can earn it, which is finite."""
    return np.minimum(np.maximum(moment.gain, 0.0), measure.MOST_SURPRISE) / moment.pool.cost


def _unlocking(moment: Moment, worth: Array) -> Array:
    """How much better a question's turn and that of the best one it may unlock are, on average, than its own."""
    needs, pool, answers = moment.pool.requirements, moment.pool, moment.wave.answers
    accepted = needs.accepts[:, : moment.predicted.shape[2]]
    chance = np.vecdot(moment.predicted[:, needs.needed], accepted)
    share = chance / (1 + chance) * ((answers[:, needs.waiting] == UNASKED) & pool.shown[needs.waiting])
    lift, rows = np.zeros_like(worth), np.arange(len(worth))[:, np.newaxis]
    for _ in range(_UNLOCKING_STEPS):
        better = (worth + lift)[:, needs.waiting] - worth[:, needs.needed]
        np.maximum.at(lift, (rows, needs.needed), share * better)
    return lift
