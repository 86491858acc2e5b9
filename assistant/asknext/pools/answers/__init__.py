"""The kinds of answer, a file each.

To add one, subclass `AnswerKind`, list it in `KINDS`, and let `spec.Question` take its `keyword`.
"""

from asknext.pools.answers.base import NO_ANSWER, UNASKED, UNKNOWN, AnswerKind, answer_name
from asknext.pools.answers.choice import Choice
from asknext.pools.answers.open_ended import OpenEnded
from asknext.pools.spec import Answer, Question

__all__ = [
    "KEYWORDS",
    "NO_ANSWER",
    "UNASKED",
    "UNKNOWN",
    "AnswerKind",
    "answer_name",
    "answers_of",
    "check_answer",
    "kind_of",
]

KINDS: tuple[type[AnswerKind], ...] = (Choice, OpenEnded)
KEYWORDS = {kind.keyword for kind in KINDS if kind.keyword}


def kind_of(question: Question) -> AnswerKind:
    """How a question is answered."""
    for candidate in KINDS:
        if kind := candidate.of(question):
            return kind
    raise TypeError(f"no kind of answer takes {question.answers!r}")


def answers_of(question: Question) -> tuple[str, ...]:
    """The answers that a question lists: none for an open one."""
    return kind_of(question).labels


def check_answer(question: Question, answer: Answer, field: str) -> str:
    """The answer as a session stores it. Raises InvalidError if the question does not take it."""
    return kind_of(question).check(question, answer, field)
