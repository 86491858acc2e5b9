"""What each signal says of a question: a change in the chance of "useful", before it is weighed by trust."""

import numpy as np

from asknext.arrays import Array, Ints
from asknext.learning import keys, q_learning
from asknext.learning.crowd import RATING_VARIANCE
from asknext.learning.goals import Goals
from asknext.learning.keys import Signal
from asknext.learning.model import Learning
from asknext.learning.profiles import Recent
from asknext.learning.tallies import Tallies, deviation

LEAST, MOST = 0.01, 0.99  # no question is ever sure to help, or sure not to
OWN_STEP = 0.5  # of the way to a user's rating, that the same question's utility goes for them

# What "it makes no difference" is worth, in ratings.
_ENTHUSIASM_WEIGHT = 7.0
_TOPIC_WEIGHT = 6.0
_PAIR_WEIGHT = 100.0
_WORD_WEIGHT = 4.0


def enthusiasm(recent: Recent) -> Array:
    """(users,): how much more each finds useful than the crowd does."""
    return np.asarray(np.add.reduce(recent.errors) / (recent.counts + _ENTHUSIASM_WEIGHT))


def topic_taste(errors: Array, counts: Array, level: Array) -> Array:
    """What a user's general level leaves of their errors in a topic, given those errors' sum and number."""
    return (errors - counts * level) / (counts + _TOPIC_WEIGHT)


def kinship(pairs: Tallies) -> Array:
    """How much of a quirk about one question shows in another: the crowd's covariance over the variance."""
    return deviation(pairs, _PAIR_WEIGHT) / RATING_VARIANCE


def word_effect(tallies: Tallies) -> Array:
    """How much more a question helped when a goal held a word."""
    return deviation(tallies, _WORD_WEIGHT)


def toward_match(match: Array, best: Array, value: Array) -> Array:
    """Half the way to 1 for a goal's best match and to 0 for none, and less if even the best is weak."""
    return (match - best * value) / 2


def word_rows(goals: Goals, slots: Ints) -> Ints:
    """(words, sessions): rows of the goals' table. Questions that share a bucket use different ones."""
    return (goals.words.T + slots // keys.BUCKETS) % keys.WORDS


def of_turns(
    learning: Learning, recent: Recent, goals: Goals | None, previous: Ints, questions: Ints
) -> Array:
    """(signals, sessions): what each signal says of each session's one question."""
    sums, trust = learning.sums, learning.trust
    slots, groups, buckets = learning.places.take(questions, axis=1)
    said = np.zeros((len(Signal), len(questions)))
    said[Signal.ENTHUSIASM] = level = enthusiasm(recent)
    in_topic, rated = (recent.groups == groups).astype(float), recent.slots % sums.shape.buckets
    errors, counts = np.add.reduce(recent.errors * in_topic), np.add.reduce(in_topic)
    said[Signal.TOPIC] = topic_taste(errors, counts, level * trust[Signal.ENTHUSIASM])
    said[Signal.OWN] = OWN_STEP * np.add.reduce(recent.quirks * (recent.slots == slots))
    kin = kinship(sums.pairs[rated, buckets] + sums.pairs[buckets, rated])
    said[Signal.PEERS] = np.add.reduce(recent.shared_quirks * kin) * learning.bucket_shares.take(questions)
    if goals is not None:
        if sums.shape.words:
            effects = word_effect(sums.goals[word_rows(goals, slots), buckets])
            said[Signal.GOALS] = np.add.reduce(effects * goals.shares.T) * (slots >= 0)
        so_far = (learning.crowd.rate.take(questions) + np.dot(trust, said)).clip(LEAST, MOST)
        match = goals.match[np.arange(len(questions)), questions]
        said[Signal.MATCH] = toward_match(match, goals.best[:, 0], so_far)
    said[Signal.ORDER] = q_learning.order_effect(
        sums.cells[learning.states.take(previous), groups, keys.EFFECT]
    )
    return said
