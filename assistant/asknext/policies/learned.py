"""Policies that learn from ratings."""

import numpy as np

from asknext import hyperparameters as hp
from asknext.arrays import Array
from asknext.learning import q_learning
from asknext.learning.signals import ORDER
from asknext.pools.answers import UNASKED
from asknext.state.moment import Moment


def sn(moment: Moment) -> dict[str, Array]:
    """Gain × utility for the cost, and a bonus for questions that are little tried."""
    parts = {"sn": _sn(moment)}
    if moment.rules.explore and moment.rules.criterion.in_bits:
        parts["bonus"] = _bits_per_cost(moment) * (hp.OPTIMISM * moment.model.utility.crowd.standard_error)
    return parts | _novelty(moment)


def sn_q(moment: Moment) -> dict[str, Array]:
    """`sn`, and what the Q-learner knows of asking each question now.

    `order` is what the last question changes about this turn, and this one about later turns. `unlock` is
    the worth of the questions that wait for its answer.
    """
    if not moment.rules.criterion.in_bits:
        return sn(moment)
    learned, bits = moment.model.utility, _bits_per_cost(moment)
    lookahead = learned.lookahead_values.take(learned.items.groups)
    # With hypotheses the gain on offer dwindles, and so does what later turns can bring.
    later = lookahead * bits if moment.pool.hypotheses else lookahead / moment.pool.cost
    parts = {"sn": _sn(moment), "order": _by_state(moment, bits, ORDER.effects(learned.statistics), later)}
    if moment.pool.requirements:
        parts["unlock"] = _unlocking(moment, bits * moment.utility.value)
    if moment.rules.explore:
        optimism = bits * (hp.OPTIMISM * learned.crowd.standard_error)
        parts["bonus"] = _by_state(moment, bits, ORDER.standard_errors(learned.statistics), optimism)
    return parts | _novelty(moment)


def q_table(moment: Moment) -> dict[str, Array]:
    """A baseline: textbook ε-greedy Q-learning, with no prior and no replay. In a group, chance picks."""
    learned, noise = moment.model.utility, moment.noise
    values = q_learning.textbook_values(learned.statistics)[learned.items.states[moment.wave.last]]
    coin = noise[:, :1] * 2**20 % 1  # the low digits of one number
    greedy = (coin >= hp.EPSILON) | (not moment.rules.explore)
    return {"q-table": values[:, learned.items.groups] * greedy, "random": noise * 1e-9}


def _sn(moment: Moment) -> Array:
    gain = np.maximum(moment.gain, 0.0)
    if moment.rules.criterion.subtracts_cost:
        return moment.net_of_cost(gain * moment.utility.value)
    return moment.net_of_cost(gain) * moment.utility.value


def _novelty(moment: Moment) -> dict[str, Array]:
    """What an answer would teach the pool counts like its gain, but as exploration."""
    if moment.novelty is None:
        return {}
    return {"novelty": moment.novelty * moment.utility.value / moment.pool.cost}


def _by_state(moment: Moment, bits: Array, table: Array, rest: Array) -> Array:
    """bits × the coefficient of order × table[each session's state, each question's group] + rest."""
    learned = moment.model.utility
    table = learned.coefficients[ORDER.number] * table
    states, groups = learned.items.states.take(moment.wave.last), learned.items.groups
    if len(bits) == 1 and len(states) > len(table):  # cheaper once for each state than for each session
        return (bits * table.take(groups, axis=1) + rest).take(states, axis=0)
    return bits * table.take(states, axis=0).take(groups, axis=1) + rest


def _bits_per_cost(moment: Moment) -> Array:
    """The gain as a turn can earn it, which is finite."""
    return np.minimum(np.maximum(moment.gain, 0.0), hp.MOST_SURPRISE) / moment.pool.cost


def _unlocking(moment: Moment, worth: Array) -> Array:
    """By how much a question and the best one that it may unlock, on average, beat the question alone."""
    needs, pool, answers = moment.pool.requirements, moment.pool, moment.wave.answers
    accepted = needs.accepts[:, : moment.predicted.shape[2]]
    chance = np.vecdot(moment.predicted[:, needs.needed], accepted)
    share = chance / (1 + chance) * ((answers[:, needs.waiting] == UNASKED) & pool.shown[needs.waiting])
    lift, rows = np.zeros_like(worth), np.arange(len(worth))[:, np.newaxis]
    for _ in range(hp.UNLOCKING_STEPS):
        better = (worth + lift)[:, needs.waiting] - worth[:, needs.needed]
        np.maximum.at(lift, (rows, needs.needed), share * better)
    return lift
