"""The chance that a user finds each question useful: the crowd's rate, plus each signal times its trust."""

from dataclasses import dataclass

import numpy as np

from asknext.arrays import Array, Ints
from asknext.learning import keys, signals
from asknext.learning.goals import Goals
from asknext.learning.keys import Signal
from asknext.learning.model import Learning
from asknext.learning.profiles import Profiles, Recent


@dataclass(slots=True)
class Utility:
    """P(useful), and the terms that were added to the crowd's rate to make it."""

    value: Array  # (users or 1, questions)
    terms: dict[Signal, Array]  # by question, but for a topic's term, which is by group
    own: tuple[Ints, Array] | None = None  # the questions that users have rated, and the terms for that

    def lifts(self, positions: Ints, groups: Ints) -> dict[Signal, list[float]]:
        """What each signal adds to some questions, in a wave of one."""
        lifts = {
            signal: term.take(groups if signal is Signal.TOPIC else positions).tolist()
            for signal, term in self.terms.items()
        }
        if self.own:
            rated, steps = self.own
            lifts[Signal.OWN] = (steps.T @ (rated == positions))[0].tolist()
        return lifts


def estimate_utility(learning: Learning, profiles: Profiles, goals: Goals | None) -> Utility:
    """Each user's utility for each question, given their goal. Order is left to the policy."""
    recent, trust = profiles.recent(), learning.trust
    if len(recent.slots) and len(learning.pool):
        utility = _with_taste(learning, recent)
    else:
        utility = Utility(learning.crowd.rate[np.newaxis].repeat(len(profiles), axis=0), {})
    value, terms = utility.value, utility.terms
    if goals is not None and learning.sums.shape.words:
        terms[Signal.GOALS] = trust[Signal.GOALS] * _similar_goals(learning, goals)
        value += terms[Signal.GOALS]
    value.clip(signals.LEAST, signals.MOST, out=value)
    if goals is not None:
        terms[Signal.MATCH] = trust[Signal.MATCH] * signals.toward_match(goals.match, goals.best, value)
        value += terms[Signal.MATCH]
    return utility


def _with_taste(learning: Learning, recent: Recent) -> Utility:
    trust, groups = learning.trust, learning.sums.shape.groups
    users = np.arange(len(recent.counts))
    level = (trust[Signal.ENTHUSIASM] * signals.enthusiasm(recent))[:, np.newaxis]
    places = (recent.groups % groups + users * groups).ravel()
    errors = _added_up(places, recent.errors, len(users), groups)
    counts = np.bincount(places, minlength=errors.size).reshape(-1, groups).astype(float)
    topics, peers = (
        trust[Signal.TOPIC] * signals.topic_taste(errors, counts, level),
        _peers(learning, recent, users),
    )
    value = (level + topics).take(learning.groups, axis=1)
    value += peers
    value += learning.crowd.rate

    rated = learning.positions(recent.slots)
    steps = recent.quirks * (learning.pool.slots.take(rated) == recent.slots)
    steps *= signals.OWN_STEP * trust[Signal.OWN]
    np.add.at(value.reshape(-1), (rated + users * value.shape[1]).ravel(), steps.ravel())
    return Utility(value, {Signal.TOPIC: topics, Signal.PEERS: peers}, (rated, steps))


def _peers(learning: Learning, recent: Recent, users: Ints) -> Array:
    """The sum of each user's quirks, each times its question's kinship with every other."""
    pairs, buckets = learning.sums.pairs, recent.slots % learning.sums.shape.buckets
    (used,) = np.bincount(buckets.ravel()).nonzero()
    kinship = signals.kinship(pairs.take(used, axis=0) + pairs.take(used, axis=1).T)
    places = (buckets * len(users) + users).ravel()
    quirks = _added_up(places, recent.shared_quirks, len(pairs), len(users))
    by_bucket: Array = quirks.take(used, axis=0).T @ (kinship * learning.trust[Signal.PEERS])
    if learning.buckets_are_positions:
        return by_bucket
    return np.asarray(by_bucket.take(learning.buckets, axis=1) * learning.bucket_shares)


def _added_up(places: Ints, values: Array, rows: int, columns: int) -> Array:
    return np.asarray(np.bincount(places, values.ravel(), rows * columns), float).reshape(rows, columns)


def _similar_goals(learning: Learning, goals: Goals) -> Array:
    """The mean effect of a goal's words. Slot s of word w lies s places after the start of w's row."""
    pages = np.arange(min(-(-learning.shared_slots // keys.BUCKETS), keys.WORDS))
    tallies = learning.sums.goals.take(goals.words[..., np.newaxis] + pages, axis=0, mode="wrap")
    by_slot = goals.shares[:, np.newaxis] @ signals.word_effect(tallies).reshape(*goals.words.shape, -1)
    return np.asarray(by_slot[:, 0].take(learning.pool.slots, axis=1, mode="wrap") * learning.shared)
