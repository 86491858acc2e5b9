"""What simulated users talk to: the engine in this process, or a running service."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from asknext.arrays import Array, Ints, Mask
from asknext_lab.users.visitors import Visitors


@dataclass(frozen=True)
class Contender:
    """One side of a comparison: what its sessions start with. What is left out comes from the pool."""

    policy: str | None = None
    criterion: str | None = None
    threshold: float | None = None
    explore: bool = True

    def __str__(self) -> str:
        return "/".join(filter(None, [self.policy, self.criterion])) or "default"


class Opening(NamedTuple):
    """What people bring to their sessions."""

    who: Visitors
    facts: tuple[Ints, Ints] | None
    goals: Sequence[str | None] | None
    reads: int  # how many suggestions they choose from


class Sessions(Protocol):
    """The sessions of one wave. Arrays have a row for each that is still going."""

    def standing(self) -> tuple[Ints, Array]:
        """Each session's `Stop`, and its probability for each of the pool's hypotheses."""

    def keep(self, rows: Mask) -> None:
        """Go on with these sessions only."""

    def offers(self) -> Ints:
        """(sessions, suggestions): the best questions, padded with -1."""

    def utility(self, questions: Ints) -> Array:
        """The learned chance that an offered question is useful."""

    def reply(self, questions: Ints, answers: Ints, ratings: Ints, late: Mask) -> Array:
        """Play a turn, and return each answer's surprise. Ratings that are `late` are held back."""

    def close(self, outcomes: Ints) -> None:
        """Send the late ratings, then the outcomes: a cause or -1 for every session of the wave."""


Host = Callable[[Opening], Sessions]
