"""One answer from a list. Yes or no is the commonest such list."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Self, override

import numpy as np

from asknext.arrays import Array
from asknext.errors import InvalidError
from asknext.pools.answers.base import AnswerKind, Likelihood, answer_name
from asknext.pools.spec import UNKNOWN_ANSWER, Answer, Question

_ROUNDING = 0.02  # how far from 1 typed probabilities may sum, as 0.33 three times does


class Choice(AnswerKind):
    """Each listed answer is an outcome. Where none is "yes", `p_yes` speaks of the first."""

    def __init__(self, answers: tuple[Answer, ...]) -> None:
        self.labels = self.offered = tuple(map(answer_name, answers))
        self.outcomes = len(answers)
        self.yes = self.labels.index("yes") if "yes" in self.labels else 0

    @classmethod
    @override
    def of(cls, question: Question) -> Self | None:
        return cls._shared(question.answers) if isinstance(question.answers, tuple) else None

    @override
    def validate(self, question: Question, field: str) -> None:
        if len(set(self.labels)) < max(2, self.outcomes):
            raise InvalidError('give two or more answers that differ, or "open".', f"{field}.answers")
        if UNKNOWN_ANSWER in self.labels:
            raise InvalidError('leave "unknown" out: every question takes it.', f"{field}.answers")
        for hypothesis, given in question.likelihood.items():
            if not self._fits(given):
                raise InvalidError(
                    f"give {self.outcomes} probabilities that sum to 1, for {', '.join(self.labels)}.",
                    f"{field}.likelihood.{hypothesis}",
                )

    @override
    def prior(self, p_yes: Array) -> Array:
        if self.outcomes == 2:
            return self._either(p_yes)
        return np.full((len(p_yes), self.outcomes), 1 / self.outcomes)

    @override
    def likelihoods(self, given: Sequence[Likelihood]) -> Array:
        if list not in set(map(type, given)):
            return self._either(np.array(given, dtype=float))
        table = np.array([each if isinstance(each, list) else self._either(np.array(each)) for each in given])
        return np.asarray(table / table.sum(axis=1, keepdims=True))

    @override
    def refusal(self, question: Question, answer: str) -> str:
        return f"{answer!r} is no answer to {question.id!r}: use {', '.join(self.labels)} or unknown."

    @classmethod
    @lru_cache(maxsize=4096)
    def _shared(cls, answers: tuple[Answer, ...]) -> Self:
        return cls(answers)

    def _fits(self, given: Likelihood) -> bool:
        if isinstance(given, list):
            return len(given) == self.outcomes and abs(sum(given) - 1) <= _ROUNDING
        return self.outcomes == 2

    def _either(self, p_yes: Array) -> Array:
        """(…, 2): the chances of both answers, given that of the yes."""
        return np.array([1 - p_yes, p_yes] if self.yes else [p_yes, 1 - p_yes]).T
