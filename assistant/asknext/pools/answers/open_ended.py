"""An answer in the person's own words, which a turn carries as its note."""

from collections.abc import Sequence
from functools import cache
from typing import Self, override

import numpy as np

from asknext.arrays import Array
from asknext.errors import InvalidError
from asknext.pools.answers.base import AnswerKind, Likelihood
from asknext.pools.spec import Question


class OpenEnded(AnswerKind):
    """The models take it for a fair coin, of which any note is the first side."""

    keyword = "open"
    labels = ()
    outcomes = 2
    offered = "open"

    @classmethod
    @override
    def of(cls, question: Question) -> Self | None:
        return cls._shared() if question.answers == cls.keyword else None

    @override
    def validate(self, question: Question, field: str) -> None:
        if question.likelihood:
            raise InvalidError(
                "an open question has no answers to give probabilities for.", f"{field}.likelihood"
            )

    @override
    def prior(self, p_yes: Array) -> Array:
        return np.full((len(p_yes), 2), 0.5)

    @override
    def likelihoods(self, given: Sequence[Likelihood]) -> Array:
        return np.full((len(given), 2), 0.5)

    @override
    def refusal(self, question: Question, answer: str) -> str:
        return f"{question.id!r} is an open question: answer it with a note, or as unknown."

    @override
    def code(self, answer: str | None, note: str | None = None) -> int:
        return 0 if answer is None and note else super().code(answer)

    @classmethod
    @cache
    def _shared(cls) -> Self:
        return cls()
