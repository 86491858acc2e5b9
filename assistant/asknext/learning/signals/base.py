"""What a signal is, and what it may look at."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from asknext.arrays import Array, Ints
from asknext.hyperparameters import SlopePrior
from asknext.learning.crowd import Crowd
from asknext.learning.goals import Goals
from asknext.learning.items import Items
from asknext.learning.profiles import History
from asknext.learning.signals.features import Feature
from asknext.learning.statistics import Observations, Statistics


class Context(NamedTuple):
    """A pool's learning, and a wave of sessions that are about to be asked something."""

    statistics: Statistics
    items: Items
    crowd: Crowd
    coefficients: list[float]  # by signal
    history: History
    goals: Goals | None
    states: Ints  # (sessions,): the group of the last question


class Ratings(NamedTuple):
    """The questions that those sessions then rated. Each is (sessions,)."""

    slots: Ints
    buckets: Ints
    weights: Array  # in what is shared; 0 where there was no rating
    groups: Ints
    transitions: Ints  # the first key of the step from the last question's group to this one's
    transition_weights: Array  # the weights, but 0 where the Q-table has no cell for that step


class Signal(ABC):
    """Something that moves a question's utility from the crowd's rate. Each pool learns its coefficient."""

    number: int  # its place in `SIGNALS`, and the key of its coefficient in stored learning
    slope_prior: SlopePrior
    is_personal = False  # whether it speaks of the user's own taste, and not of anybody's in that situation
    in_utility = True  # whether it counts in the utility that ranking shows, or only in a policy
    reason: str | None = None  # what a suggestion says when this lifts it

    @abstractmethod
    def predict(self, context: Context) -> Feature | None:
        """What it adds to the chance of "useful", before its coefficient. None if it has nothing to say."""

    def update(self, context: Context, ratings: Ratings, partial_residuals: Array) -> Sequence[Observations]:
        """What its own tables learn from the part of each rating that the other signals leave unexplained."""
        return ()
