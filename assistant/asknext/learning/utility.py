"""The chance that a user finds a question useful."""

from dataclasses import dataclass

import numpy as np

from asknext.arrays import Array
from asknext.learning.goals import Goals
from asknext.learning.profiles import Profiles
from asknext.learning.sums import Learning


@dataclass(frozen=True, slots=True)
class Utility:
    """P(useful), and how unsure it is."""

    value: Array
    doubt: Array


def estimate_utility(learning: Learning, profiles: Profiles, goals: Goals | None) -> Utility:
    _, rated, useful = learning.counts
    mean = (useful.sum() + 5) / (rated.sum() + 10)
    value = ((useful + 20 * mean) / (rated + 20))[np.newaxis]
    if goals is not None:
        value = value + 0.5 * (1 - value) * goals.match
    return Utility(value, np.sqrt(0.17 / (rated + 20)))
