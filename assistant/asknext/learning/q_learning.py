"""The tabular Q-learner: when to ask. A state is the last question's group, and an action the next one's.

Experience is kept as tallies for each cell and replayed from them, as in Dyna-Q (Sutton 1990).
"""

import numpy as np

from asknext import hyperparameters as hp
from asknext.arrays import Array, Ints, Mask
from asknext.learning.signals import Ratings
from asknext.learning.statistics import Observations, Statistics, Tally, keys, shrunk_effect, shrunk_mean

_NOTHING = 1e-9  # a weight that only keeps 0 ÷ 0 away
_SWEEPS = 50  # after which the table has settled


def value_iteration(rewards: Array, discounts: Array | float, sweeps: int) -> Array:
    """Q(s, a) ← r + γ·max Q(a, ·) in every cell, so many times. Action a leads to state a.

    rewards, discounts: (states, actions). Returns the same shape.
    """
    values = rewards
    for _ in range(sweeps):
        values = rewards + discounts * np.maximum.reduce(values, axis=1)
    return values


def settled_values(statistics: Statistics, group_sizes: Ints) -> Array:
    """(groups, groups): the Q-table, in bit·utils. A turn that ended its session has no next value."""
    possible = group_sizes > np.eye(len(group_sizes))  # a group of one cannot follow itself
    rewards = _cell_means(statistics.rewards, hp.PRIOR_REWARD)
    discounts = hp.DISCOUNT * _cell_means(statistics.continuations, 1.0)
    return value_iteration(rewards * possible, discounts * possible, _SWEEPS)


def lookahead_values(statistics: Statistics, group_sizes: Ints) -> Array:
    """(groups,): γ × (V(group) − the mean V), where V is the value of the next few turns.

    Endings are left out, or a question would be marked down for leading to the session's aim.
    """
    rewards = _cell_means(statistics.rewards, hp.PRIOR_REWARD) * (group_sizes > 0)
    values = np.maximum.reduce(value_iteration(rewards, hp.DISCOUNT, hp.TURNS_AHEAD - 1), axis=1)
    mean_value = sum(values.tolist()) / len(values)
    return np.asarray(hp.DISCOUNT * (values - mean_value))


def textbook_values(statistics: Statistics) -> Array:
    """Watkins's Q(s, a) += α·(target − Q(s, a)) with α = 1 ÷ visits, which is the mean of the targets."""
    return shrunk_effect(statistics.textbook, _NOTHING)


def observe_transitions(
    statistics: Statistics, states: Ints, ratings: Ratings, rewards: Array, continues: Mask
) -> list[Observations]:
    """Each turn's reward, whether its session went on, and the textbook's target r + γ·max Q(s′, ·)."""
    actions, cells, weights = ratings.groups, ratings.transitions, ratings.transition_weights
    next_values = np.maximum.reduce(textbook_values(statistics), axis=1)
    targets = rewards + (hp.DISCOUNT * next_values).take(actions) * continues
    return [
        Observations.of(cells + keys.REWARD, rewards, weights),
        Observations.of(cells + keys.CONTINUATION, continues, weights),
        Observations.of(keys.textbook(states, actions), targets, weights),
    ]


def _cell_means(cells: Tally, prior: float) -> Array:
    """Each cell's mean, shrunk toward that of its action in every state."""
    by_action = shrunk_mean(cells.sum(), prior, 1.0)
    return shrunk_mean(cells, by_action, hp.CELL_PSEUDO_COUNT)
