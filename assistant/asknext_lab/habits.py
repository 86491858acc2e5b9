"""How people behave in a session. By default they are ideal: attentive, truthful and patient."""

from typing import Annotated

import numpy as np
from msgspec import Meta

from asknext.arrays import NO_RATING, UNKNOWN, Ints, Mask
from asknext.spec import Probability, Strict
from asknext_lab.visitors import Visitors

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
        """One question from each row of `offers`, which -1 pads. Whoever passes over them all takes the last."""
        if not self.passes:
            return offers[:, 0]
        passed = (who.luck("pick", turn)[:, np.newaxis] < self.passes ** np.arange(1, offers.shape[1])) & (
            offers[:, 1:] >= 0
        )
        return np.asarray(offers[np.arange(len(who)), passed.sum(axis=1)])

    def answer(self, who: Visitors, questions: Ints, truth: Ints, choices: Ints) -> Ints:
        """What people say, given the true answers and how many answers each question takes."""
        answers = truth
        if self.wrong:
            shift = 1 + (who.luck("slip", questions) * (choices - 1)).astype(np.int64)
            slips = who.chance(self.wrong, "wrong", questions) & (truth >= 0) & (choices > 1)
            answers = np.where(slips, (truth + shift) % np.maximum(choices, 1), truth)
        return np.where(who.chance(self.unknown, "unknown", questions), UNKNOWN, answers)

    def rate(self, who: Visitors, questions: Ints, useful: Mask) -> Ints:
        """The ratings that people give, sooner or later."""
        ratings = (useful ^ who.chance(self.misrates, "misrates", questions)).astype(np.int64)
        return np.where(who.chance(self.rates, "rates", questions), ratings, NO_RATING)
