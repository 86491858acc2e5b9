"""Questions that past cases show to be rewordings of one another. A second answer mostly echoes the first."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from asknext.arrays import Array, Ints, Mask

_CORRELATION = 0.8  # within a hypothesis; below this, variants account for what two questions share
_MOST_QUESTIONS = 1_500  # the most telling ones are compared, pair by pair
_MOST_CASES = 2_000

Sides = NDArray[np.int8]  # 1 or -1 for the two ways in which a set of twins can be answered; 0 for neither


@dataclass(frozen=True)
class Twins:
    """Sets of twins, numbered from 1. Set 0 holds the questions that have none."""

    sets: Ints  # (questions,)
    sides: Sides  # (answers, questions)
    echoes: (
        Array  # (3, answers, questions): P(a question echoes its set, with this answer), by the side heard
    )

    def silence(self, sessions: int) -> Sides:
        """(sessions, sets): what has been heard before any answer."""
        return np.zeros((sessions, self.sets.max() + 1), dtype=np.int8)

    def echo(self, heard: Sides) -> Array:
        """(sessions, answers, questions): the probability that each answer comes as an echo."""
        return np.asarray(self.echoes[heard[:, self.sets], :, np.arange(len(self.sets))].swapaxes(1, 2))

    def hear(self, heard: Sides, questions: Ints, answers: Ints, counts: Mask) -> tuple[Sides, Array, Array]:
        """What is heard after (sessions, facts) answers; the chance of each as an echo, and of any echo."""
        heard, before = heard.copy(), np.zeros_like(questions)
        rows, sets = np.arange(len(heard)), self.sets[questions] * counts
        for fact in np.flatnonzero(sets.any(axis=0)):
            before[:, fact] = heard[rows, sets[:, fact]]
            heard[rows, sets[:, fact]] = self.sides[answers[:, fact], questions[:, fact]]
        return heard, self.echoes[before, answers, questions], self.echoes[before, :, questions].sum(axis=2)

    def widened(self, answers: int, questions: int) -> Twins:
        """The same twins, in a pool that has so many more answers and questions."""
        more = (0, answers), (0, questions)
        return Twins(
            np.pad(self.sets, more[1]), np.pad(self.sides, more), np.pad(self.echoes, ((0, 0), *more))
        )


def find_twins(
    answers: NDArray[np.int8], causes: Ints, average: Array, overall: Array, doubt: Array
) -> Twins | None:
    """The twins among the questions of (cases, questions) answers, if there are any.

    average: (hypotheses, answers, questions). overall: (answers, questions). doubt: (questions,), the number
    of cases that it takes to half believe that a question is a twin.
    """
    commonest = overall.argmax(axis=0)
    expected = average[:, commonest, np.arange(len(commonest))]
    compared = np.argsort(-expected.var(axis=0), kind="stable")[:_MOST_QUESTIONS]
    said = answers[:_MOST_CASES, compared]
    surplus = (said == commonest[compared]) - expected[:, compared][causes[:_MOST_CASES]]
    correlation = _correlation(surplus, said >= 0, doubt[compared])

    sets, strength = np.zeros(len(commonest), dtype=np.int64), np.zeros(len(commonest))
    alike = np.abs(correlation) >= _CORRELATION
    for first in np.flatnonzero(alike.any(axis=1)):
        others = alike[first] & (sets[compared] == 0)
        if not sets[compared[first]] and others.any():
            sets[compared[first]] = sets[compared[others]] = sets.max() + 1
            strength[compared[others]] = correlation[first, others]
            strength[compared[first]] = np.abs(correlation[first, others]).max()
    if not sets.any():
        return None
    sides = np.where(np.arange(len(overall))[:, np.newaxis] == commonest, 1, -1) * np.sign(strength)
    echoes = np.array([0 * overall, (sides == 1) * overall, (sides == -1) * overall])
    echoes *= np.abs(strength) / np.maximum(echoes.sum(axis=1, keepdims=True), 1e-300)
    return Twins(sets, sides.astype(np.int8), echoes)


def _correlation(surplus: Array, known: Mask, doubt: Array) -> Array:
    """Between the columns of `surplus`, over the cases in which both are known; 0 of a column with itself."""
    counted, values = known.astype(np.float32), (surplus * known).astype(np.float32)
    spread, cases = np.sqrt((values**2).T @ counted), counted.T @ counted
    correlation = (values.T @ values) / np.maximum(spread * spread.T, 1e-12)
    np.fill_diagonal(correlation, 0)
    return np.asarray(correlation.clip(-1, 1) * cases / (cases + np.maximum.outer(doubt, doubt)))
