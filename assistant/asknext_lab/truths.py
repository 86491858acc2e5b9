"""Hidden truths: drawn from what a pool's author wrote, or replayed from real cases."""

from collections.abc import Sequence
from typing import Annotated

import numpy as np
from msgspec import Meta

from asknext.arrays import NO_ANSWER, UNASKED, UNKNOWN, Array, Ints, Mask
from asknext.pool import Pool
from asknext.spec import Case, Probability, Strict, answer_name
from asknext_lab.visitors import Visitors, draw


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
        self.priors = pool.causes.start(1).probabilities if pool.causes else None
        written = _likelihoods(pool)
        self.weights = written * np.exp(rng.normal(0, reality.perturbed / np.sqrt(2), written.shape))
        self.weights[:, pool.is_open, 1:] = 0  # a note counts as the first answer

    def causes(self, who: Visitors) -> Ints:
        return np.full(len(who), -1) if self.priors is None else draw(self.priors, who.luck("cause"))

    def facts(self, who: Visitors) -> None:
        return None

    def answers(self, who: Visitors, questions: Ints) -> Ints:
        answers = draw(self.weights[self.causes(who), questions], who.luck("answer", questions))
        return np.where(self.unanswerable[questions], UNKNOWN, answers)


class CaseTruths:
    """Real cases in a random order, one a session. `known` lists each case's questions answered at the start."""

    def __init__(
        self,
        pool: Pool,
        cases: Sequence[Case],
        known: Sequence[Sequence[str]],
        reality: Reality,
        rng: np.random.Generator,
    ) -> None:
        numbers = {name: number for number, name in enumerate(pool.causes.ids if pool.causes else [])}
        self.labels = np.array([numbers.get(case.hypothesis, -1) for case in cases], dtype=np.int64)
        self.table = _answer_table(pool, cases)
        self.table[:, reality.draw_unanswerable(pool, rng)] = UNKNOWN
        self.known = np.full((len(cases), max(map(len, known), default=0)), -1)
        for row, names in zip(self.known, known, strict=False):
            row[: len(names)] = [pool.positions[name] for name in names]
        self.order = rng.permutation(len(cases))

    def causes(self, who: Visitors) -> Ints:
        return self.labels[self._rows(who)]

    def facts(self, who: Visitors) -> tuple[Ints, Ints] | None:
        if not self.known.size:
            return None
        rows = self._rows(who)
        questions = self.known[rows]
        answers = np.where(questions >= 0, self.table[rows[:, np.newaxis], questions], UNASKED)
        return np.maximum(questions, 0), answers.astype(np.int64)

    def answers(self, who: Visitors, questions: Ints) -> Ints:
        return self.table[self._rows(who), questions].astype(np.int64)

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


def _likelihoods(pool: Pool) -> Array:
    """(hypotheses or 1, questions, answers), as the author wrote them and not as the engine has smoothed them."""
    numbers = {name: number for number, name in enumerate(pool.causes.ids if pool.causes else [])}
    table = np.tile(pool.prior, (max(len(numbers), 1), 1, 1))
    for position, question in enumerate(pool.questions):
        for name, given in question.likelihood.items():
            chances = (
                given if isinstance(given, list) else [given, 1 - given][:: -1 if pool.yes[position] else 1]
            )
            table[numbers[name], position, : len(chances)] = chances
    return table


def _answer_table(pool: Pool, cases: Sequence[Case]) -> "np.typing.NDArray[np.int8]":
    """(cases, questions). An answer that the pool does not take is unknown."""

    def number(position: int, answer: str | bool | None) -> int:
        return UNKNOWN if answer is None else max(pool.answer_number(position, answer_name(answer)), UNKNOWN)

    blanks = [number(position, question.blank) for position, question in enumerate(pool.questions)]
    table = np.tile(np.array(blanks, dtype=np.int8), (len(cases), 1))
    for row, case in zip(table, cases, strict=True):
        for name, answer in case.answers.items():
            row[pool.positions[name]] = number(pool.positions[name], answer)
    return table
