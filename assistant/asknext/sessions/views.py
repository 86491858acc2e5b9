"""A session as its user sees it. The library returns these, and the service sends them as JSON."""

from typing import Literal

from msgspec import Struct

from asknext.ranking.stopping import Done


class Suggestion(Struct, frozen=True):
    """A question to ask next, and why. A number that has no finite value is null in JSON."""

    question: str
    text: str
    answers: tuple[str, ...] | Literal["open"]
    topic: str | None
    help: str | None
    cost: float
    p_yes: float | None  # null where "yes" is not among the answers
    surprise: float | None  # of a yes, in bits
    gain: float | None
    utility: float
    sn: float | None
    score: float | None
    parts: dict[str, float | None]  # the terms of which the score is the sum
    reason: str


class HypothesisView(Struct, frozen=True):
    """A possible cause."""

    id: str
    text: str
    probability: float
    change: float  # what the last turn added to its probability


class DecisionView(Struct, frozen=True):
    """The decision with the best expected payoff."""

    id: str
    text: str
    expected_payoff: float


class TurnView(Struct, frozen=True):
    """A question that has been asked."""

    question: str
    text: str | None  # null once the question has left the pool
    answer: str | None
    useful: bool | None
    note: str | None
    surprise: float
    insight: float


class SessionView(Struct, frozen=True):
    """Where a session stands, and what to ask next."""

    id: str
    user: str
    pool: str
    goal: str | None
    criterion: str
    policy: str
    insight: float  # in bit·utils
    normalised_insight: float  # as a share of the most that the pool can give
    threshold: float | None
    done: Done | None
    advice: str | None  # why it is done, or that nothing fits, in words
    suggestions: list[Suggestion]
    hypotheses: list[HypothesisView]  # most likely first
    nothing_fits: bool  # the answers contradict every hypothesis
    ruled_out: tuple[str, ...]
    decision: DecisionView | None
    outcome: str | None
    answers: dict[str, str]  # known at the start
    turns: list[TurnView]
