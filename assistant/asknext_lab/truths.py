"""Hidden truths: drawn from what a pool's author wrote, or replayed from real cases."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

import numpy as np
from msgspec import Meta

from asknext.arrays import Array, Codes, Ints, Mask
from asknext.diagnosis.mixture.authored import likelihoods
from asknext.pools.answers import NO_ANSWER, UNASKED, UNKNOWN, answer_name
from asknext.pools.spec import UNKNOWN_ANSWER, Answer, Case, Probability, Strict
from asknext.state.pool import Pool
from asknext_lab.users.visitors import Visitors


class Reality(Strict, frozen=True):
    """How the world differs from what the pool says of it."""

    perturbed: Annotated[float, Meta(ge=0, le=10)] = 0.0  # the spread of the error in each answer's log-odds
    unanswerable: Probability = 0.0  # the share of questions to which everybody says "unknown"

    def draw_unanswerable(self, pool: Pool, rng: np.random.Generator) -> Mask:
        """(questions,): the ones that nobody can answer."""
        return rng.permutation(len(pool)) < round(self.unanswerable * len(pool))


class DrawnTruths:
    """A cause drawn from the priors, and answers drawn from its likelihoods or from `p_yes`."""

    def __init__(self, pool: Pool, reality: Reality, rng: np.random.Generator) -> None:
        self.unanswerable = reality.draw_unanswerable(pool, rng)
        self.priors = _bounds(pool.belief_model.priors) if pool.hypotheses else None
        written = _likelihoods(pool)
        weights = written * np.exp(rng.normal(0, reality.perturbed / np.sqrt(2), written.shape))
        weights[:, pool.is_open, 1:] = 0  # a note counts as the first answer
        self.likelihoods = _bounds(weights.transpose(2, 0, 1))

    def causes(self, who: Visitors) -> Ints:
        if self.priors is None:
            return np.full(len(who), -1)
        return self.priors.searchsorted(who.luck("cause"), "right")

    def facts(self, who: Visitors) -> None:
        return None

    def answers(self, who: Visitors, questions: Ints) -> Ints:
        passed = self.likelihoods[:, self.causes(who), questions] <= who.luck("answer", questions)
        return np.where(self.unanswerable[questions], UNKNOWN, passed.sum(axis=0))


class Cases(NamedTuple):
    """Real cases, in the terms of a pool."""

    causes: Ints  # (cases,)
    answers: Codes  # (cases, questions)
    known: Ints  # (cases, facts): the questions answered at the start, padded with -1


class CaseTruths:
    """Real cases in a random order, one a session. Past the last, they come again."""

    def __init__(self, pool: Pool, cases: Cases, reality: Reality, rng: np.random.Generator) -> None:
        self.cases, self.unanswerable = cases, reality.draw_unanswerable(pool, rng)
        self.order = rng.permutation(len(cases.causes))

    def causes(self, who: Visitors) -> Ints:
        return self.cases.causes[self._rows(who)]

    def facts(self, who: Visitors) -> tuple[Ints, Ints] | None:
        if not self.cases.known.size:
            return None
        rows = self._rows(who)
        questions = self.cases.known[rows]
        answers = np.where(questions >= 0, self.cases.answers[rows[:, np.newaxis], questions], UNASKED)
        return np.maximum(questions, 0), answers.astype(np.int64)

    def answers(self, who: Visitors, questions: Ints) -> Ints:
        answers = self.cases.answers[self._rows(who), questions].astype(np.int64)
        return np.where(self.unanswerable[questions], UNKNOWN, answers)

    def _rows(self, who: Visitors) -> Ints:
        return self.order[who.sessions % len(self.order)]


class NoTruths:
    """People who rate questions without answering them, as in a table of ratings."""

    def causes(self, who: Visitors) -> Ints:
        return np.full(len(who), -1)

    def facts(self, who: Visitors) -> None:
        return None

    def answers(self, who: Visitors, questions: Ints) -> Ints:
        return np.full(len(who), NO_ANSWER)


def cases_of(pool: Pool, cases: Sequence[Case]) -> Cases:
    """Cases as a pool's file holds them, to be played against that pool."""

    def number(position: int, answer: Answer | None) -> int:
        word = UNKNOWN_ANSWER if answer is None else answer_name(answer)
        return max(pool.kinds[position].code(word), UNKNOWN)

    blanks = [number(position, question.blank) for position, question in enumerate(pool.questions)]
    answers = np.tile(np.array(blanks, dtype=np.int8), (len(cases), 1))
    for row, case in zip(answers, cases, strict=True):
        for name, answer in case.answers.items():
            row[pool.positions[name]] = number(pool.positions[name], answer)
    numbers = pool.hypotheses.numbers
    causes = np.array([numbers.get(case.hypothesis, -1) for case in cases], dtype=np.int64)
    return Cases(causes, answers, np.empty((len(cases), 0), dtype=np.int64))


def _bounds(weights: Array) -> Array:
    """Where along [0, 1] each outcome but the last ends. Outcomes are on the first axis."""
    sums = weights.cumsum(axis=0)
    return np.asarray(sums[:-1] / sums[-1])


def _likelihoods(pool: Pool) -> Array:
    """(hypotheses or 1, questions, answers), as the author wrote them, before any smoothing."""
    if not pool.hypotheses:
        return pool.prior[np.newaxis]
    return likelihoods(pool, pool.hypotheses.numbers, len(pool.hypotheses)).likelihood.transpose(0, 2, 1)
