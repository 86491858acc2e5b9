"""Policies that learn nothing from ratings."""

import numpy as np

from asknext.arrays import Array
from asknext.state.moment import Moment


def gain(moment: Moment) -> dict[str, Array]:
    """The most gain for the cost."""
    return {"gain": moment.net_of_cost(moment.gain)}


def fixed(moment: Moment) -> dict[str, Array]:
    """The author's order."""
    return {"fixed": -np.arange(len(moment.pool), dtype=float)}


def random(moment: Moment) -> dict[str, Array]:
    """An order that the session's seed decides."""
    return {"random": moment.noise}
