"""What the rest of the engine may ask of a belief, whichever model is behind it.

Arrays have a row for each session of a wave. Where all sessions agree, one row may stand for them.
"""

from collections.abc import Callable
from typing import Protocol, Self

from asknext.arrays import Array, Ints, Mask
from asknext.diagnosis.hypotheses import Hypotheses
from asknext.pools.questions import Questions


class BaseRates(Protocol):
    """How each question is answered by people at large, as far as that is known now."""

    @property
    def probabilities(self) -> Array:
        """(questions, answers)."""

    @property
    def entropy(self) -> Array:
        """(questions,): in bits."""

    @property
    def most_surprise(self) -> Array:
        """(questions,): the bits that the rarest possible answer would earn."""


class Belief(Protocol):
    """What the sessions of a wave believe. It never changes: evidence gives a new one."""

    def __getitem__(self, rows: Ints | Mask | slice) -> Self:
        """The beliefs of some of the sessions."""

    def update(self, questions: Ints, answers: Ints) -> Self:
        """After more answers. Both are (sessions, answers given), oldest first, in codes."""

    def weigh(self, log_likelihood: Array) -> Self:
        """After evidence other than answers. log_likelihood: (sessions, hypotheses); −inf rules one out."""

    @property
    def probabilities(self) -> Array:
        """(sessions, hypotheses)."""

    @property
    def predicted(self) -> Array:
        """(sessions, questions, answers): the probability of each answer, if there is one."""

    @property
    def answerable(self) -> Array | float:
        """(sessions, questions): the chance of an answer other than "unknown"."""

    @property
    def information_gain(self) -> Array:
        """(sessions, questions): the expected surprise, in bits."""

    @property
    def most_surprise(self) -> Array:
        """(sessions, questions): the bits in the rarest possible answer, as far as a turn can earn."""

    @property
    def novelty(self) -> Array | None:
        """(sessions, questions): the bits that an answer would teach the pool. None if it knows enough."""

    @property
    def is_ignorant(self) -> bool:
        """Whether the pool must learn most of its likelihoods from outcomes."""

    def surprises(self, questions: Ints) -> tuple[Array, Array]:
        """For one question a session: each answer's probability, and the bits that it would earn.

        What the probabilities leave of 1 is for "unknown". A wave of one may ask about several questions.
        """

    def surprise_of(self, answers: Ints) -> Array:
        """(sessions, questions): the bits in one given answer to each question. answers: (questions,)."""

    def measure(self, criterion: Callable[[Array], Array]) -> Array:
        """(sessions, questions): a function of P(hypothesis, answer), which supposes that there is an answer.

        The criterion takes (sessions, hypotheses, answers, questions), and returns (sessions, questions).
        """

    @property
    def nothing_fits(self) -> Mask:
        """The sessions whose answers speak against every hypothesis."""

    def is_confident(self, confidence: float) -> Mask:
        """The sessions in which a hypothesis fits the answers, and has at least this probability."""

    def can_help(self, remaining: Mask) -> Mask:
        """The sessions that may yet learn something from these (sessions, questions)."""


class BeliefModel(Protocol):
    """What a pool knows before any session. It never changes, so sessions can share it."""

    @property
    def hypotheses(self) -> Hypotheses:
        """What its beliefs range over."""

    @property
    def priors(self) -> Array:
        """(hypotheses,): their probabilities before any evidence."""

    @property
    def nbytes(self) -> int:
        """About how much memory it holds, leaving out what an extension shares with its pool."""

    def start(self, sessions: int, base_rates: BaseRates) -> Belief:
        """The beliefs of so many sessions before any evidence."""

    def extended(self, questions: Questions) -> BeliefModel:
        """The same model, for a user's extension of its pool."""
