"""From a turn to what it teaches. Each table learns what the others leave unexplained of a rating."""

from typing import NamedTuple

import numpy as np

from asknext.arrays import Array, Ints, Mask
from asknext.learning import influence, keys
from asknext.learning.goals import Goals
from asknext.learning.keys import Signal
from asknext.learning.lessons import Lessons
from asknext.learning.model import Learning
from asknext.learning.profiles import Profiles
from asknext.learning.q_learning import DISCOUNT, order_effects, textbook_values
from asknext.learning.tallies import Tallies, mean
from asknext.learning.utility import Utility

_PARTNERS = 9  # earlier ratings of the same user, with which a rating is paired

_Entries = tuple[Ints, Tallies]  # keys, and what to add to them. Both are (entries, turns)

_OVERALL = np.array([[keys.CLOCK, *Signal, keys.NEWCOMERS, keys.POOL_RATE]]).T
_CELL = np.array(
    [[*(keys.CELLS + field for field in (keys.EFFECT, keys.REWARD, keys.GOES_ON)), keys.TEXTBOOK]]
).T
_CELL_WIDTH = np.array([[3, 3, 3, 1]]).T


class Experience(NamedTuple):
    """One turn of each session. Each is (sessions,)."""

    previous: Ints  # the question before, or -1
    questions: Ints
    answers: Ints
    ratings: Ints
    surprise: Array
    expected: Array
    insight: Array
    final: Mask  # whether it ended the session


def learn(learning: Learning, profiles: Profiles, goals: Goals | None, experience: Experience) -> Lessons:
    """Work out what the turns teach, and record their ratings in `profiles`. `learning` is left alone."""
    turns = _Turns(learning, profiles, goals, experience)
    entries = [turns.question(), turns.overall(profiles.counts), turns.cell(), turns.pairs()]
    if learning.pool.causes:
        entries.append(turns.answer_rate())
    if goals is not None:
        entries.append(turns.words(goals))
    found, tallies = (np.concatenate(part).ravel() for part in zip(*entries, strict=True))
    (taught,) = tallies.nonzero()
    profiles.record(turns.rated, np.array([turns.slots, turns.groups, turns.errors, turns.quirks]))
    halves = Lessons.rounded(tallies.take(taught))
    return Lessons(learning.sums.level, found.take(taught), halves, turns.rated, turns.slots, turns.errors)


class _Turns:
    """Turns set against their forecasts. A private question teaches only its own row."""

    def __init__(
        self, learning: Learning, profiles: Profiles, goals: Goals | None, experience: Experience
    ) -> None:
        self.learning, self.experience, questions = learning, experience, experience.questions
        self.users, self.rated = np.arange(len(questions)), experience.ratings >= 0
        self.slots, self.groups = learning.pool.slots.take(questions), learning.groups.take(questions)
        self.states = learning.states.take(experience.previous)
        self.weights = influence.voice(learning.sums, profiles.counts) * (self.rated & (self.slots >= 0))

        self.utility = Utility(learning, profiles, goals)
        self.said = self.utility.signals(self.users, questions)
        self.said[Signal.ORDER], _ = order_effects(learning.sums.cells[self.states, self.groups, keys.EFFECT])
        parts = (self.said.T * learning.trust).T
        self.rates = self._judged() - np.add.reduce(parts)  # what the ratings say of the crowd's rates
        self.residuals = self.rates - learning.crowd.rate.take(questions)
        self.left_to = self.residuals + parts  # by signal: what is left for it to explain
        self.quirks = self.left_to[Signal.PEERS]
        self.errors = (self.quirks + np.add.reduce(parts[: Signal.PEERS])).astype(np.float16)

    def question(self) -> _Entries:
        """Its rate, and its counts."""
        _, questions, answers, ratings, *_ = self.experience
        rows = self.learning.rows.take(questions)
        answer_slots = self.learning.pool.answer_slots[questions, np.maximum(answers, 0)]
        columns = np.where(answers < 0, keys.NO_ANSWER, answer_slots + keys.FIRST_ANSWER)
        weights = np.where(self.slots < 0, self.rated, self.weights)
        tallies = [weights * (self.rates + 1j), self.rated * (ratings + 1j), np.full(len(rows), 1j)]
        return np.array([rows, rows + keys.RATINGS, rows + columns]), np.array(tallies)

    def overall(self, counts: Ints) -> _Entries:
        """The clock, the trust in each signal, the number of users, and the pool's rate."""
        doubts = self.residuals * self.learning.crowd.certainty.take(self.experience.questions)
        tallies = np.zeros((len(_OVERALL), len(counts)), np.complex128)
        tallies[1:-2] = self.said * (self.left_to + 1j * self.said)
        tallies[-2], tallies[-1] = counts == 0, self.rates
        tallies.imag[-2:] = 1
        tallies *= self.weights
        tallies[0] = influence.ticks(self.learning.sums, self.weights, doubts, counts)
        return _OVERALL.repeat(len(counts), axis=1), tallies

    def cell(self) -> _Entries:
        """What came of asking from this group after that one."""
        reward, goes_on = self.experience.insight, ~self.experience.final
        best = np.maximum.reduce(textbook_values(self.learning.sums.textbook), axis=1).take(self.groups)
        values = np.array([self.left_to[Signal.ORDER], reward, goes_on, reward + DISCOUNT * best * goes_on])
        return _CELL + self.states * keys.ROW + self.groups * _CELL_WIDTH, (values + 1j) * self.weights

    def pairs(self) -> _Entries:
        """Whether the user's quirk about this question goes with their quirks about others."""
        slots, quirks = (
            field.T[:_PARTNERS] for field in (self.utility.recent.slots, self.utility.recent.quirks)
        )
        paired = (quirks != 0) & (slots >= 0) & (slots != self.slots)
        found = slots % keys.BUCKETS + (self.slots % keys.BUCKETS * keys.ROW + keys.PAIRS)
        return found, (quirks * self.quirks + 1j) * (self.weights * paired)

    def words(self, goals: Goals) -> _Entries:
        """How the question did with each of the goal's words."""
        rows = self.utility.word_rows(self.users, self.experience.questions)
        tallies = (self.left_to[Signal.GOALS] + 1j) * self.weights * (goals.shares.T > 0)
        return rows * keys.ROW + (self.slots % keys.BUCKETS + keys.GOALS), tallies

    def answer_rate(self) -> _Entries:
        """How often a yes is rated useful, or another answer."""
        answered, yes = self._kinds()
        tallies = (self.experience.ratings + 1j) * (self.weights * answered)
        return (keys.ANSWER_RATES + yes)[np.newaxis], tallies[np.newaxis]

    def _judged(self) -> Array | Ints:
        """The ratings. Where there are hypotheses, each is judged against others after the same answer.

        People call a "no" useless though it rules out as much as a "yes". That must not count against the
        questions that mostly get one. "I don't know" does count against a question.
        """
        if not self.learning.pool.causes:
            return self.experience.ratings
        answered, yes = self._kinds()
        tallies = self.learning.sums.overall[keys.ANSWER_RATES :]
        usual = mean(tallies[0] + tallies[1], 0.5, 1.0)
        return self.experience.ratings - answered * (mean(tallies, usual, 1.0) - usual).take(yes)

    def _kinds(self) -> tuple[Mask, Mask]:
        pool, questions, answers = self.learning.pool, self.experience.questions, self.experience.answers
        return (answers >= 0) & ~pool.is_open.take(questions), answers == pool.yes.take(questions)
