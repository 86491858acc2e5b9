"""What the service sends. Names that a later service may add to, such as `done`, are plain strings."""

from datetime import datetime
from typing import Literal

from msgspec import Struct


class Suggestion(Struct, frozen=True):
    """A question to ask next, and why. A number that has no finite value is None."""

    question: str
    text: str
    answers: tuple[str, ...] | Literal["open"]  # an open question is answered with a note
    topic: str | None
    help: str | None
    cost: float
    p_yes: float | None
    surprise: float | None  # of a yes, in bits
    gain: float | None
    utility: float
    sn: float | None
    score: float | None
    parts: dict[str, float | None]  # the terms of which the score is the sum
    reason: str


class Hypothesis(Struct, frozen=True):
    """A possible cause."""

    id: str
    text: str
    probability: float
    change: float  # what the last turn added to its probability


class Decision(Struct, frozen=True):
    """The decision with the best expected payoff."""

    id: str
    text: str
    expected_payoff: float


class Turn(Struct, frozen=True):
    """A question that has been asked."""

    question: str
    text: str | None  # None once the question has left the pool
    answer: str | None
    useful: bool | None
    note: str | None
    surprise: float
    insight: float


class Session(Struct, frozen=True):
    """Where a session stands, and what to ask next."""

    id: str
    user: str
    pool: str
    goal: str | None
    criterion: str
    policy: str
    insight: float  # in bit·utils
    normalised_insight: float
    threshold: float | None
    done: str | None  # "threshold", "confident" or "exhausted"
    advice: str | None  # why it is done, or that nothing fits, in words
    suggestions: list[Suggestion]
    hypotheses: list[Hypothesis]  # most likely first
    nothing_fits: bool
    ruled_out: tuple[str, ...]
    decision: Decision | None
    outcome: str | None
    answers: dict[str, str]  # known at the start
    turns: list[Turn]


class SessionSummary(Struct, frozen=True):
    """A session in a list."""

    id: str
    pool: str
    goal: str | None
    turns: int
    insight: float
    outcome: str | None
    started: datetime
    updated: datetime


class PoolSummary(Struct, frozen=True):
    """A pool in a list."""

    name: str
    title: str | None
    questions: int  # of an extension, only its own
    hypotheses: int
    extends: str | None


class PoolChanges(Struct, frozen=True):
    """What a write did to a pool."""

    name: str
    questions: int
    added: list[str]
    removed: list[str]
    renamed: dict[str, str]  # the new id, by the old
    notes: list[str]  # of a file: what was taken, what was left out, how blanks were read
