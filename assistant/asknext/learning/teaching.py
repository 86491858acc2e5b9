"""From a turn to what it teaches. Each table learns what the others leave unexplained of a rating."""

from typing import NamedTuple

import numpy as np

from asknext.arrays import Array, Ints, Mask
from asknext.learning import influence, keys, q_learning, signals
from asknext.learning.goals import Goals
from asknext.learning.keys import Signal
from asknext.learning.lessons import Entries, Lessons
from asknext.learning.model import Learning
from asknext.learning.profiles import Profiles
from asknext.learning.tallies import mean

_PARTNERS = 9  # earlier ratings of the same user, with which a rating is paired

_OF_QUESTION = np.array([[keys.RATE, keys.RATINGS]]).T
_OF_POOL = np.array([[keys.CLOCK, *Signal]]).T
# A key of each kind, and what a state and a group add to it.
_MEANS = np.array(
    [
        [keys.NEWCOMERS, 0, 0],
        [keys.POOL_RATE, 0, 0],
        [keys.CELLS + keys.EFFECT, keys.ROW, 3],
        [keys.CELLS + keys.REWARD, keys.ROW, 3],
        [keys.CELLS + keys.GOES_ON, keys.ROW, 3],
        [keys.TEXTBOOK, keys.ROW, 1],
    ]
)
_FIRST_KEYS, _STEPS = _MEANS[:, :1], _MEANS[:, 1:]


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
    rated, entries = experience.ratings >= 0, [_answers(learning, experience)]
    if not np.count_nonzero(rated):
        return Lessons.of(learning.sums.level, entries, rated, learning.pool.slots.take(experience.questions))
    ratings = _Ratings(learning, profiles, goals, experience)
    entries += [ratings.question(), ratings.trust(), ratings.means(), ratings.pairs()]
    if learning.pool.causes:
        entries.append(ratings.answer_rate())
    if goals is not None:
        entries.append(ratings.words(goals))
    profiles.record(rated, np.array([ratings.slots, ratings.groups, ratings.errors, ratings.residuals]))
    return Lessons.of(learning.sums.level, entries, rated, ratings.slots, ratings.errors)


def _answers(learning: Learning, experience: Experience) -> Entries:
    questions, answers = experience.questions, experience.answers
    columns = learning.pool.answer_slots[questions, np.maximum(answers, 0)] + keys.FIRST_ANSWER
    columns[answers < 0] = keys.NO_ANSWER
    nothing = np.zeros((1, len(questions)))
    return Entries((learning.rows.take(questions) + columns)[np.newaxis], nothing, nothing + 1.0)


class _Ratings:
    """Ratings, set against their forecasts. A private question's teaches only its own row."""

    def __init__(self, learning: Learning, profiles: Profiles, goals: Goals | None, turn: Experience) -> None:
        self.learning, self.turn, self.counts, self.recent = (
            learning,
            turn,
            profiles.counts,
            profiles.recent(),
        )
        self.slots, self.groups, self.buckets = learning.places.take(turn.questions, axis=1)
        self.rated = (turn.ratings >= 0).astype(float)
        self.weights = (
            influence.voice(learning.sums, self.counts) * self.rated * learning.shared.take(turn.questions)
        )

        self.said = signals.of_turns(learning, self.recent, goals, turn.previous, turn.questions)
        parts = (self.said.T * learning.trust).T
        self.rates = self._judged() - np.add.reduce(parts)  # what the ratings say of the crowd's rates
        self.residuals = self.rates - learning.crowd.rate.take(turn.questions)
        self.left_to = self.residuals + parts  # by signal: what is left for it to explain
        self.errors = (self.residuals + np.add.reduce(parts[: Signal.GOALS])).astype(np.float16)

    def question(self) -> Entries:
        """Its rate, and the plain count of its ratings."""
        weights = np.array([np.where(self.slots < 0, self.rated, self.weights), self.rated])
        found = self.learning.rows.take(self.turn.questions) + _OF_QUESTION
        return Entries(found, np.array([self.rates, self.turn.ratings]) * weights, weights)

    def trust(self) -> Entries:
        """The clock, and for each signal a regression through the origin."""
        shortfalls = self.residuals * self.learning.crowd.certainty.take(self.turn.questions)
        ticks = influence.ticks(self.learning.sums, self.weights, shortfalls, self.counts)
        weighted = self.said * self.weights
        sums = np.concatenate([ticks[np.newaxis], weighted * self.left_to])
        weights = np.concatenate([self.weights[np.newaxis], weighted * self.said])
        return Entries(_OF_POOL.repeat(len(ticks), axis=1), sums, weights)

    def means(self) -> Entries:
        """The number of users, the pool's rate, and what came of asking from this group after that one."""
        reward, goes_on = self.turn.insight, ~self.turn.final
        target = q_learning.textbook_target(self.learning.sums.textbook, self.groups, reward, goes_on)
        values = np.array([self.counts == 0, self.rates, self.left_to[Signal.ORDER], reward, goes_on, target])
        found = _FIRST_KEYS + _STEPS @ np.array([self.learning.states.take(self.turn.previous), self.groups])
        return Entries.of_means(found, values, self.weights[np.newaxis].repeat(len(values), axis=0))

    def pairs(self) -> Entries:
        """Whether the user's quirk about this question goes with their quirks about others."""
        slots, quirks = self.recent.slots[:_PARTNERS], self.recent.shared_quirks[:_PARTNERS]
        found = slots % keys.BUCKETS + (self.buckets * keys.ROW + keys.PAIRS)
        weights = self.weights * np.logical_and(quirks, slots != self.slots)
        return Entries.of_means(found, quirks * self.left_to[Signal.PEERS], weights)

    def words(self, goals: Goals) -> Entries:
        """How the question did with each of the goal's words."""
        found = signals.word_rows(goals, self.slots) * keys.ROW + (self.buckets + keys.GOALS)
        return Entries.of_means(found, self.left_to[Signal.GOALS], self.weights * (goals.shares.T > 0))

    def answer_rate(self) -> Entries:
        """How often a yes is rated useful, or another answer."""
        answered, yes = self._kinds()
        found = keys.ANSWER_RATES + yes[np.newaxis]
        return Entries.of_means(found, self.turn.ratings, self.weights * answered[np.newaxis])

    def _judged(self) -> Array | Ints:
        """The ratings. Where there are hypotheses, each is judged against others after the same answer.

        People call a "no" useless though it rules out as much as a "yes". That must not count against the
        questions that mostly get one. "I don't know" does count against a question.
        """
        if not self.learning.pool.causes:
            return self.turn.ratings
        answered, yes = self._kinds()
        tallies = self.learning.sums.overall[keys.ANSWER_RATES :]
        usual = mean(tallies.sum(keepdims=True), 0.5, 1.0)
        return self.turn.ratings - answered * (mean(tallies, usual, 1.0) - usual).take(yes)

    def _kinds(self) -> tuple[Mask, Mask]:
        pool, questions, answers = self.learning.pool, self.turn.questions, self.turn.answers
        return (answers >= 0) & ~pool.is_open.take(questions), answers == pool.yes.take(questions)
