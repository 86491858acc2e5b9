"""Policies that learn from ratings."""

import numpy as np

from asknext import measure
from asknext.arrays import UNASKED, Array
from asknext.learning import Signal, keys, q_learning
from asknext.moment import Moment

_OPTIMISM = 0.66  # the benefit of the doubt, in standard errors of a question's rate
_UNLOCKING_STEPS = 3  # of a chain of `requires`, through which a question's worth is passed back
_EPSILON = 0.1  # the share of turns on which the textbook learner picks at random


def sn(moment: Moment) -> dict[str, Array]:
    """Gain × utility for the cost, and a bonus for questions that are little tried."""
    parts = {"sn": _sn(moment)}
    if moment.rules.explore and moment.rules.criterion.in_bits:
        parts["bonus"] = _bits_per_cost(moment) * (_OPTIMISM * moment.learning.crowd.doubt)
    return parts


def sn_q(moment: Moment) -> dict[str, Array]:
    """`sn`, and what the Q-learner knows of asking each question now.

    `order` is what the last question changes about this turn, and this one about later turns. `unlock` is
    the worth of the questions that wait for its answer.
    """
    if not moment.rules.criterion.in_bits:
        return sn(moment)
    learning, bits, trust = moment.learning, _bits_per_cost(moment), moment.learning.trust[Signal.ORDER]
    states, rows = learning.states.take(moment.wave.last), None
    if len(states) > learning.sums.shape.groups and len(bits) == 1:  # cheaper once for each state
        states, rows = np.arange(learning.sums.shape.groups), states
    cells = learning.sums.cells[..., keys.EFFECT].take(states, axis=0)
    order = bits * (trust * q_learning.order_effect(cells)).take(learning.groups, axis=1)
    ahead = learning.prospects.take(learning.groups)
    # With hypotheses the gain on offer dwindles, and so does what later turns can bring.
    order += ahead / moment.pool.cost if moment.wave.belief is None else ahead * bits
    parts = {"sn": _sn(moment), "order": order if rows is None else order.take(rows, axis=0)}
    if moment.pool.requirements:
        parts["unlock"] = _unlocking(moment, bits * moment.utility.value)
    if moment.rules.explore:
        doubt = (trust * q_learning.order_doubt(cells)).take(learning.groups, axis=1)
        bonus = bits * (doubt + _OPTIMISM * learning.crowd.doubt)
        parts["bonus"] = bonus if rows is None else bonus.take(rows, axis=0)
    return parts


def q_table(moment: Moment) -> dict[str, Array]:
    """A baseline: textbook ε-greedy Q-learning, with no prior and no replay. In a group, chance picks."""
    learning, noise = moment.learning, moment.noise
    values = q_learning.textbook_values(learning.sums.textbook)[learning.states[moment.wave.last]]
    coin = noise[:, :1] * 2**20 % 1  # the low digits of one number
    greedy = (coin >= _EPSILON) | (not moment.rules.explore)
    return {"q-table": values[:, learning.groups] * greedy, "random": noise * 1e-9}


def _sn(moment: Moment) -> Array:
    gain = np.maximum(moment.gain, 0.0)
    if moment.rules.criterion.subtracts_cost:
        return moment.net_of_cost(gain * moment.utility.value)
    return moment.net_of_cost(gain) * moment.utility.value


def _bits_per_cost(moment: Moment) -> Array:
    """The gain as a turn can earn it, which is finite."""
    return np.minimum(np.maximum(moment.gain, 0.0), measure.MOST_SURPRISE) / moment.pool.cost


def _unlocking(moment: Moment, worth: Array) -> Array:
    """By how much a question and the best one that it may unlock, on average, beat the question alone."""
    needs, pool, answers = moment.pool.requirements, moment.pool, moment.wave.answers
    accepted = needs.accepts[:, : moment.predicted.shape[2]]
    chance = np.vecdot(moment.predicted[:, needs.needed], accepted)
    share = chance / (1 + chance) * ((answers[:, needs.waiting] == UNASKED) & pool.shown[needs.waiting])
    lift, rows = np.zeros_like(worth), np.arange(len(worth))[:, np.newaxis]
    for _ in range(_UNLOCKING_STEPS):
        better = (worth + lift)[:, needs.waiting] - worth[:, needs.needed]
        np.maximum.at(lift, (rows, needs.needed), share * better)
    return lift
