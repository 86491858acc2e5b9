"""The tabular Q-learner: when to ask. A state is the last question's group, and an action the next one's.

Experience is kept as tallies for each cell and replayed from them, as in Dyna-Q (Sutton 1990).
"""

import numpy as np

from asknext.arrays import Array, Ints, Mask
from asknext.learning import keys
from asknext.learning.crowd import RATING_VARIANCE
from asknext.learning.tallies import Tallies, deviation, mean

DISCOUNT = 0.7

_EFFECT_WEIGHT = 2.0  # what "the order makes no difference" is worth, in ratings of one cell
_FIRST_REWARD = 0.4  # bit·utils expected of a group that nobody has rated
_REWARD_WEIGHT = 2.0  # what a group's mean is worth, in ratings of one cell
_TURNS_AHEAD = 2  # that a ranking looks
_NOTHING = 1e-9  # a weight that only keeps 0 ÷ 0 away
_SWEEPS = 50  # after which the table has settled


def order_effect(tallies: Tallies) -> Array:
    """What each cell adds to the chance of "useful"."""
    return deviation(tallies, _EFFECT_WEIGHT)


def order_doubt(tallies: Tallies) -> Array:
    """The standard error of each cell's effect."""
    return np.sqrt(RATING_VARIANCE / (tallies.imag + _EFFECT_WEIGHT))


def replay(rewards: Array, discounts: Array | float, sweeps: int) -> Array:
    """Q(s, a) ← r + γ·max Q(a, ·) in every cell, so many times. Action a leads to state a.

    rewards, discounts: (states, actions). Returns the same shape.
    """
    values = rewards
    for _ in range(sweeps):
        values = rewards + discounts * np.maximum.reduce(values, axis=1)
    return values


def settled_values(cells: Tallies, sizes: Ints) -> Array:
    """(groups, groups): the Q-table, in bit·utils. A turn that ended its session has no next value.

    sizes: the questions in each group. A group of one cannot follow itself.
    """
    possible = sizes > np.eye(len(sizes))
    rewards = _by_cell(cells[..., keys.REWARD], _FIRST_REWARD)
    discounts = DISCOUNT * _by_cell(cells[..., keys.GOES_ON], 1.0)
    return replay(rewards * possible, discounts * possible, _SWEEPS)


def prospects(cells: Tallies, sizes: Ints) -> Array:
    """(groups,): how much more the next turns bring after each group than after the average one.

    Endings are left out, or a question would be marked down for leading to the session's aim.
    """
    rewards = _by_cell(cells[..., keys.REWARD], _FIRST_REWARD) * (sizes > 0)
    values = np.maximum.reduce(replay(rewards, DISCOUNT, _TURNS_AHEAD - 1), axis=1)
    return np.asarray(DISCOUNT * (values - sum(values.tolist()) / len(values)))


def textbook_values(targets: Tallies) -> Array:
    """Watkins's Q(s, a) += α·(target − Q(s, a)) with α = 1 ÷ visits, which is the mean of the targets."""
    return deviation(targets, _NOTHING)


def textbook_target(targets: Tallies, actions: Ints, rewards: Array, goes_on: Mask) -> Array:
    """r + γ·max Q(s′, ·) for each turn."""
    best = np.maximum.reduce(textbook_values(targets), axis=1)
    return np.asarray(rewards + (DISCOUNT * best).take(actions) * goes_on)


def _by_cell(tallies: Tallies, first_guess: float) -> Array:
    """Each cell's mean, shrunk toward that of its action in every state."""
    return mean(tallies, mean(np.add.reduce(tallies), first_guess, 1.0), _REWARD_WEIGHT)
