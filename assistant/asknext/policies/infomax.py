"""Infomax control (Fasel et al. 2010)."""

import numpy as np

from asknext.arrays import Array
from asknext.moment import Moment


def infomax(moment: Moment) -> dict[str, Array]:
    """Information, less the cost of a change of topic."""
    pool, last = moment.pool, moment.wave.last[:, np.newaxis]
    moves = (last >= 0) & (pool.topics[last] != pool.topics)
    return {"gain": moment.information / pool.cost, "move": np.where(moves, -pool.settings.move_cost, 0.0)}
