"""How people behave in a session. By default they are ideal: attentive, truthful and patient."""

from typing import Annotated, NamedTuple

import numpy as np
from msgspec import Meta

from asknext.arrays import NO_RATING, Array, Ints, Mask
from asknext.pools.answers import UNKNOWN
from asknext.pools.spec import Probability, Strict
from asknext_lab.users.visitors import Visitors

_SHOWN = 5  # suggestions on a person's screen


class Habits(Strict, frozen=True):
    """The chances of each slip and whim."""

    passes: Probability = 0.0  # passes over a suggestion for the next one down
    wrong: Probability = 0.0  # gives another answer than the true one
    unknown: Probability = 0.0  # answers "unknown"
    rates: Probability = 1.0  # rates a turn at all
    misrates: Probability = 0.0  # gives the opposite rating
    late: Probability = 0.0  # keeps a rating until the session's end
    gives_up: Probability = 0.0  # leaves after a question that was of no use
    tells_outcome: Probability = 0.0  # says at the end what the cause was
    stays: bool = False  # goes on when the session is done
    visits: Annotated[int, Meta(ge=1, le=1000)] = 1  # sessions that each person has
    contrary: Annotated[int, Meta(ge=0, le=100_000)] = (
        0  # sessions of one more user, who reverses every rating
    )
    contrary_span: Probability = 1.0  # the first share of the run, over which those are spread

    @property
    def reads(self) -> int:
        """How many suggestions a person chooses from."""
        return _SHOWN if self.passes else 1

    def pick(self, who: Visitors, offers: Ints, turn: int) -> Ints:
        """One question from each row of `offers`, which -1 pads. Nobody passes over the last."""
        if not self.passes:
            return offers[:, 0]
        reaches = who.luck("pick", turn)[:, np.newaxis] < self.passes ** np.arange(1, offers.shape[1])
        passed = reaches & (offers[:, 1:] >= 0)
        return np.asarray(offers[np.arange(len(who)), passed.sum(axis=1)])

    def whims(self, who: Visitors, questions: Ints) -> Whims:
        """What comes over each person on meeting their question."""
        chances = [self.wrong, self.unknown, self.rates, self.misrates, self.late, self.gives_up]
        if any(0 < chance < 1 for chance in chances) or self.wrong:
            luck = who.luck("whims", questions * len(_DRAWS) + _DRAWS)
        else:  # nothing is left to chance
            luck = np.zeros((len(_DRAWS), len(who)))
        return Whims(luck[-1], *(luck[:-1] < np.array(chances)[:, np.newaxis]))


class Whims(NamedTuple):
    """Which habits show in one turn. Every array has a row for each session."""

    slip: Array  # uniform: it picks the wrong answer
    wrong: Mask
    unknown: Mask
    rates: Mask
    misrates: Mask
    late: Mask
    gives_up: Mask

    def answers(self, truth: Ints, choices: Ints) -> Ints:
        """What people say, given the true answers and how many answers each question takes."""
        if self.wrong.any():
            other = (truth + 1 + (self.slip * (choices - 1)).astype(np.int64)) % np.maximum(choices, 1)
            truth = np.where(self.wrong & (truth >= 0), other, truth)
        return np.where(self.unknown, UNKNOWN, truth)

    def ratings(self, useful: Mask) -> Ints:
        """The ratings that people give, sooner or later."""
        return np.where(self.rates, useful ^ self.misrates, NO_RATING)


_DRAWS = np.arange(len(Whims._fields))[:, np.newaxis]
