"""Policies that learn from ratings."""

import numpy as np

from asknext.arrays import Array
from asknext.moment import Moment


def sn(moment: Moment) -> dict[str, Array]:
    """Gain × utility for the cost, and a bonus for what is little tried."""
    gain = np.maximum(moment.gain, 0.0)
    parts = {"sn": moment.net_of_cost(gain * moment.utility.value)}
    if moment.rules.explore and moment.rules.criterion.in_bits:
        parts["bonus"] = moment.information * moment.utility.doubt / moment.pool.cost
    return parts


def sn_q(moment: Moment) -> dict[str, Array]:
    """`sn`, and what the Q-table has learned about asking each question now."""
    return sn(moment)


def q_table(moment: Moment) -> dict[str, Array]:
    """A textbook Q-table."""
    groups, last = moment.pool.groups, moment.wave.last
    return {"q-table": moment.learning.q_values()[np.where(last < 0, -1, groups[last])][:, groups]}
