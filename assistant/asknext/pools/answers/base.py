"""What every kind of answer provides, and the codes in which arrays hold answers."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar, Literal, Self

from asknext.arrays import Array
from asknext.errors import InvalidError
from asknext.pools.spec import UNKNOWN_ANSWER, YES_NO, Answer, Question

# An answer's code is its position among its kind's outcomes, or one of these.
UNKNOWN = -1  # "I don't know"
NO_ANSWER = -2  # skipped, or only rated
UNASKED = -3

type Likelihood = float | list[float]  # as an author gives it for one hypothesis


class AnswerKind(ABC):
    """How a question is answered. A kind turns answers into codes, so the models see only a few outcomes."""

    keyword: ClassVar[str | None] = None  # what a question's `answers` says to select it, in place of a list
    labels: tuple[str, ...]  # the answers that cases and `requires` can name, in the order of their codes
    outcomes: int  # how many codes it has
    yes: int = 0  # the code that `p_yes` speaks of
    offered: tuple[str, ...] | Literal["open"]  # what a suggestion shows as its `answers`

    @classmethod
    @abstractmethod
    def of(cls, question: Question) -> Self | None:
        """The question's kind, if it is of this class. Equal kinds should be one object, to save memory."""

    @abstractmethod
    def validate(self, question: Question, field: str) -> None:
        """Raise InvalidError if the question's answers or likelihoods do not suit this kind."""

    @abstractmethod
    def prior(self, p_yes: Array) -> Array:
        """(questions, outcomes): the chance of each outcome, for questions with these `p_yes`."""

    @abstractmethod
    def likelihoods(self, given: Sequence[Likelihood]) -> Array:
        """(hypotheses, outcomes): an author's likelihoods as probabilities."""

    @abstractmethod
    def refusal(self, question: Question, answer: str) -> str:
        """Why this is no answer to the question, and what would be."""

    def check(self, question: Question, answer: Answer, field: str) -> str:
        """The answer as a session stores it. Raises InvalidError if the question does not take it."""
        name = answer_name(answer)
        if name in self.labels or name == UNKNOWN_ANSWER:
            return name
        raise InvalidError(self.refusal(question, name), field)

    def code(self, answer: str | None, note: str | None = None) -> int:
        """A stored answer as arrays hold it. One that the question no longer takes counts as none."""
        if answer in self.labels:
            return self.labels.index(answer)
        return UNKNOWN if answer == UNKNOWN_ANSWER else NO_ANSWER


def answer_name(answer: Answer) -> str:
    """The answer as a word: true and false mean yes and no."""
    return answer if isinstance(answer, str) else YES_NO[not answer]
