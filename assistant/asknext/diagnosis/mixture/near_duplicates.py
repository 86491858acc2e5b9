"""Questions that past cases show to be rewordings of one another.

Once one of a set is answered, the answer to another mostly *echoes* it, and an echo is no evidence.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from asknext import hyperparameters as hp
from asknext.arrays import Array, Codes, Ints, Mask

_MOST_QUESTIONS = 1_500  # the most telling ones are compared, pair by pair
_MOST_CASES = 2_000

type Sides = NDArray[np.int8]  # 1 or -1 for the two ways in which a set can be answered; 0 for neither


class Echoes(NamedTuple):
    """For each answer given: the chance that it came as an echo, and that any answer would have."""

    this_answer: Array
    any_answer: Array

    def mixed_into(self, likelihood: Array, share: float = 1.0) -> Array:
        """P(answer) if this share of people echo: P(echo, answer) + P(no echo) × likelihood."""
        return share * self.this_answer + (1 - share * self.any_answer) * likelihood


@dataclass(frozen=True)
class NearDuplicates:
    """Sets of such questions, numbered from 1. Set 0 holds the questions that are in none."""

    sets: Ints  # (questions,)
    sides: Sides  # (answers, questions)
    echoes: Array  # (3, answers, questions): P(a question echoes its set with this answer), by the side heard

    def silence(self, sessions: int) -> Sides:
        """(sessions, sets): the side that has been heard of each set, before any answer."""
        return np.zeros((sessions, self.sets.max() + 1), dtype=np.int8)

    def echo(self, heard: Sides) -> Array:
        """(sessions, answers, questions): the probability that each answer comes as an echo."""
        questions = np.arange(len(self.sets))
        return np.asarray(self.echoes[heard[:, self.sets], :, questions].swapaxes(1, 2))

    def hear(self, heard: Sides, questions: Ints, answers: Ints, informative: Mask) -> tuple[Sides, Echoes]:
        """What is heard after (sessions, given) answers, and their echoes as (sessions, 1, given, 1)."""
        heard = heard.copy()
        heard_before = np.zeros_like(questions)
        sessions, sets = np.arange(len(heard)), self.sets[questions] * informative
        for turn in np.flatnonzero(sets.any(axis=0)):
            heard_before[:, turn] = heard[sessions, sets[:, turn]]
            heard[sessions, sets[:, turn]] = self.sides[answers[:, turn], questions[:, turn]]
        this_answer = self.echoes[heard_before, answers, questions]
        any_answer = self.echoes[heard_before, :, questions].sum(axis=2)
        spread = np.s_[:, np.newaxis, :, np.newaxis]
        return heard, Echoes(this_answer[spread], any_answer[spread])

    def widened(self, answers: int, questions: int) -> NearDuplicates:
        """The same sets, in a pool that has so many more answers and questions."""
        more = (0, answers), (0, questions)
        return NearDuplicates(
            np.pad(self.sets, more[1]), np.pad(self.sides, more), np.pad(self.echoes, ((0, 0), *more))
        )


def find_near_duplicates(
    answers: Codes, causes: Ints, average: Array, overall: Array, pseudo_counts: Array
) -> NearDuplicates | None:
    """The sets whose (cases, questions) answers have a high partial correlation, given the cause.

    average: (hypotheses, answers, questions). overall: (answers, questions). pseudo_counts: (questions,),
    the cases that shrink a question's correlations by half.
    """
    commonest = overall.argmax(axis=0)
    expected = average[:, commonest, np.arange(len(commonest))]
    compared = np.argsort(-expected.var(axis=0), kind="stable")[:_MOST_QUESTIONS]
    given = answers[:_MOST_CASES, compared]
    residuals = (given == commonest[compared]) - expected[:, compared][causes[:_MOST_CASES]]
    correlation = _shrunk_correlation(residuals, given >= 0, pseudo_counts[compared])

    sets, strength = np.zeros(len(commonest), dtype=np.int64), np.zeros(len(commonest))
    sets[compared], strength[compared] = _leader_clusters(correlation)
    if not sets.any():
        return None
    is_commonest = np.arange(len(overall))[:, np.newaxis] == commonest
    sides = np.where(is_commonest, 1, -1) * np.sign(strength)
    echoes = np.array([0 * overall, (sides == 1) * overall, (sides == -1) * overall])
    echoes *= np.abs(strength) / np.maximum(echoes.sum(axis=1, keepdims=True), 1e-300)
    return NearDuplicates(sets, sides.astype(np.int8), echoes)


def _leader_clusters(correlation: Array) -> tuple[Ints, Array]:
    """Each question's set, and its correlation with the set's first (Hartigan's leader algorithm)."""
    sets, strength = np.zeros(len(correlation), dtype=np.int64), np.zeros(len(correlation))
    alike = np.abs(correlation) >= hp.DUPLICATE_CORRELATION
    for leader in np.flatnonzero(alike.any(axis=1)):
        followers = alike[leader] & (sets == 0)
        if not sets[leader] and followers.any():
            sets[leader] = sets[followers] = sets.max() + 1
            strength[followers] = correlation[leader, followers]
            strength[leader] = np.abs(correlation[leader, followers]).max()
    return sets, strength


def _shrunk_correlation(residuals: Array, known: Mask, pseudo_counts: Array) -> Array:
    """Pearson's r × n ÷ (n + pseudo-count), over the n cases that know both columns. The diagonal is 0."""
    counted, values = known.astype(np.float32), (residuals * known).astype(np.float32)
    norms = np.sqrt((values**2).T @ counted)
    correlation = (values.T @ values) / np.maximum(norms * norms.T, 1e-12)
    np.fill_diagonal(correlation, 0)
    cases = counted.T @ counted
    pseudo_count = np.maximum.outer(pseudo_counts, pseudo_counts)
    return np.asarray(correlation.clip(-1, 1) * cases / (cases + pseudo_count))
