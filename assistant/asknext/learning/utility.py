"""The chance that a user finds a question useful: the crowd's rate, plus each signal times the trust in it."""

from functools import cached_property

import numpy as np

from asknext.arrays import Array, Ints
from asknext.learning import keys
from asknext.learning.goals import Goals
from asknext.learning.keys import Signal
from asknext.learning.model import Learning
from asknext.learning.profiles import Profiles
from asknext.learning.tallies import deviation
from asknext.learning.taste import OWN_STEP, infer_taste

_LEAST, _MOST = 0.01, 0.99  # no question is ever sure to help, or sure not to
_WORD_WEIGHT = 4.0  # what "this word says nothing of this question" is worth, in ratings


class Utility:
    """What is known of some users, and the utility that it gives each question."""

    def __init__(self, learning: Learning, profiles: Profiles, goals: Goals | None) -> None:
        self._learning, self._goals = learning, goals
        self.recent = profiles.recent()
        self._taste = infer_taste(learning, self.recent)

    @cached_property
    def value(self) -> Array:
        """(users, questions): P(useful). It sums the same signals as `signals` lists, for every question."""
        learning, taste, trust = self._learning, self._taste, self._learning.trust
        by_group = trust[Signal.ENTHUSIASM] * taste.enthusiasm + trust[Signal.TOPIC] * taste.topics
        value = (trust[Signal.PEERS] * taste.peers).take(learning.buckets, axis=1)
        value *= self._bucket_shares()
        value += by_group.take(learning.groups, axis=1)
        value += learning.crowd.rate
        self._add_own_ratings(value)
        if self._goals is not None and learning.sums.shape.words:
            value += trust[Signal.GOALS] * self._similar_goals(self._goals)
        value.clip(_LEAST, _MOST, out=value)
        if self._goals is not None:
            value += trust[Signal.MATCH] * _toward_match(self._goals.match, self._goals.best, value)
        return value

    def signals(self, users: Ints, questions: Ints) -> Array:
        """(signals, pairs): what each signal says of these users and questions. That of order is left at 0."""
        learning, taste, recent = self._learning, self._taste, self.recent
        said = np.zeros((len(Signal), len(questions)))
        same = recent.slots.take(users, axis=0) == learning.pool.slots.take(questions)[:, np.newaxis]
        said[Signal.ENTHUSIASM] = taste.enthusiasm.take(users)
        said[Signal.TOPIC] = taste.topics[users, learning.groups.take(questions)]
        said[Signal.OWN] = OWN_STEP * np.vecdot(recent.quirks.take(users, axis=0), same)
        said[Signal.PEERS] = taste.peers[
            users, learning.buckets.take(questions)
        ] * self._bucket_shares().take(questions)
        if self._goals is not None:
            goals = self._goals
            if learning.sums.shape.words:
                cells = learning.sums.goals[
                    self.word_rows(users, questions), learning.buckets.take(questions)
                ]
                said[Signal.GOALS] = (
                    np.vecdot(deviation(cells.T, _WORD_WEIGHT), goals.shares[users])
                    * learning.shared[questions]
                )
            so_far = (learning.crowd.rate.take(questions) + np.dot(learning.trust, said)).clip(_LEAST, _MOST)
            said[Signal.MATCH] = _toward_match(goals.match[users, questions], goals.best.take(users), so_far)
        return said

    def word_rows(self, users: Ints, questions: Ints) -> Ints:
        """(words, pairs): the rows of the goals' table. Questions that share a bucket use different ones."""
        assert self._goals is not None
        return (
            self._goals.words[users].T + self._learning.pool.slots[questions] // keys.BUCKETS
        ) % keys.WORDS

    def _bucket_shares(self) -> Array:
        """How far a bucket speaks for each question. Where it holds several, it speaks for the much rated."""
        learning = self._learning
        return (
            learning.shared
            if learning.shared_slots <= keys.BUCKETS
            else learning.shared * learning.crowd.certainty
        )

    def _add_own_ratings(self, value: Array) -> None:
        learning, recent = self._learning, self.recent
        if value.size:
            positions = learning.positions(recent.slots)
            steps = recent.quirks * (learning.pool.slots.take(positions) == recent.slots)
            positions += np.arange(0, value.size, value.shape[1])[:, np.newaxis]
            np.add.at(
                value.reshape(-1), positions.ravel(), steps.ravel() * (OWN_STEP * learning.trust[Signal.OWN])
            )

    def _similar_goals(self, goals: Goals) -> Array:
        learning = self._learning
        pages = np.arange(min(-(-learning.shared_slots // keys.BUCKETS), keys.WORDS))
        cells = learning.sums.goals.take(goals.words[..., np.newaxis] + pages, axis=0, mode="wrap")
        by_slot = goals.shares[:, np.newaxis] @ deviation(cells, _WORD_WEIGHT).reshape(*goals.words.shape, -1)
        return np.asarray(by_slot[:, 0].take(learning.pool.slots, axis=1, mode="wrap") * learning.shared)


def estimate_utility(learning: Learning, profiles: Profiles, goals: Goals | None) -> Utility:
    """Each user's utility for each question, given their goal."""
    return Utility(learning, profiles, goals)


def _toward_match(match: Array, best: Array, value: Array) -> Array:
    """Half the way to 1 for the best match and to 0 for none, and less if even the best is weak."""
    return (match - best * value) / 2
