"""How often each answer is given, whatever the cause."""

import numpy as np

from asknext import hyperparameters as hp
from asknext import information
from asknext.arrays import Array, Ints
from asknext.learning.items import Items
from asknext.learning.rater_weight import repeat_weight
from asknext.learning.statistics import Observations, Statistics, keys
from asknext.pools.questions import Questions


class AnswerRates:
    """The Dirichlet posterior mean: (count + m × the author's probability) ÷ (all counts + m).

    Only the questions whose counts have changed are worked out again, and only when they are needed.
    """

    def __init__(self, pool: Questions, statistics: Statistics) -> None:
        self._slots, self._statistics = pool.answer_slots, statistics
        learned = pool.outcomes * ~pool.is_open * pool.settings.learn_answers
        self._counted = (np.arange(pool.prior.shape[1]) < learned[:, np.newaxis]).astype(float)
        self._prior_counts = hp.ANSWER_PSEUDO_COUNT * pool.prior
        self._stale = np.ones(len(pool), dtype=bool)
        self._unmeasured = self._stale.copy()  # for `most_surprise`, which only views need
        self._any_stale = True
        self._probabilities = np.empty_like(pool.prior)
        self._entropy = np.empty(len(pool))
        self._most_surprise = np.empty(len(pool))

    @property
    def probabilities(self) -> Array:
        """(questions, answers)."""
        if self._any_stale:
            self._refresh()
        return self._probabilities

    @property
    def entropy(self) -> Array:
        """(questions,): in bits."""
        if self._any_stale:
            self._refresh()
        return self._entropy

    @property
    def most_surprise(self) -> Array:
        """(questions,): the capped bits of the rarest answer that is possible."""
        (changed,) = self._unmeasured.nonzero()
        self._most_surprise[changed] = information.most_surprise(self.probabilities.take(changed, axis=0))
        self._unmeasured[changed] = False
        return self._most_surprise

    def outdate(self, positions: Ints) -> None:
        """Note that these questions' counts have changed."""
        self._stale[positions] = self._unmeasured[positions] = self._any_stale = True

    def _refresh(self) -> None:
        (stale,) = self._stale.nonzero()
        cells = stale[:, np.newaxis], self._slots.take(stale, axis=0)
        counts = self._statistics.answers[cells] - self._statistics.answer_discounts[cells]
        counts *= self._counted.take(stale, axis=0)
        counts += self._prior_counts.take(stale, axis=0)
        probabilities = counts / np.add.reduce(counts, axis=1, keepdims=True)
        self._probabilities[stale] = probabilities
        self._entropy[stale] = information.entropy(probabilities)
        self._stale[stale] = self._any_stale = False

    def discounts(self, questions: Ints, repeats: Ints) -> Array:
        """1 − the weight of each answer from a user's token. The evidence is the effective answers so far."""
        counts = self._statistics.answers[questions] - self._statistics.answer_discounts[questions]
        slots = self._slots.take(questions, axis=0)
        still_offered = np.take_along_axis(counts, slots, axis=1) * self._counted.take(questions, axis=0)
        return 1.0 - repeat_weight(repeats, np.add.reduce(still_offered, axis=1))


def observe_answers(
    pool: Questions, items: Items, questions: Ints, answers: Ints, discounts: Array
) -> Observations:
    """One count for each turn: under its answer, or as unanswered. The total holds its discount."""
    columns = pool.answer_slots[questions, np.maximum(answers, 0)] + keys.FIRST_ANSWER
    columns[answers < 0] = keys.UNANSWERED
    return Observations(items.rows.take(questions) + columns, discounts, np.ones(len(questions)))
