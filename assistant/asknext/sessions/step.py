"""One turn for every session of a wave: what the answers were worth, and what they teach."""

import numpy as np

from asknext import hyperparameters as hp
from asknext import information
from asknext.arrays import Array, Ints
from asknext.learning import Experience, Update, learn
from asknext.pools.answers import NO_ANSWER
from asknext.ranking.stopping import ended
from asknext.state.moment import Moment


def surprises(moment: Moment, questions: Ints, answers: Ints) -> tuple[Array, Array]:
    """The bits that each answer earns, and the bits that its question was expected to.

    With no answer a turn is credited the expectation. "Unknown" earns nothing.
    """
    pool = moment.pool
    predicted, bits = moment.wave.belief.surprises(questions)
    if pool.has_open:
        bits[pool.is_open.take(questions)] = hp.OPEN_SURPRISE
    if pool.settings.insight == "yes-only":
        is_yes = np.arange(bits.shape[1]) == pool.yes[questions, np.newaxis]
        bits *= is_yes | pool.is_open[questions, np.newaxis]
    expected = np.vecdot(predicted, bits)
    # A column for each answer, then for NO_ANSWER and UNKNOWN, whose codes count from the end.
    earned = np.zeros((len(bits), bits.shape[1] - NO_ANSWER))
    earned[:, :NO_ANSWER], earned[:, NO_ANSWER] = bits, expected
    return earned[np.arange(len(bits)), answers], expected


def play(
    moment: Moment,
    questions: Ints,
    answers: Ints,
    ratings: Ints,
    bits: tuple[Array, Array] | None = None,
    repeats: Ints | None = None,
) -> tuple[Experience, Update]:
    """Move the moment's wave on by a turn, its users' profiles included. All arrays are (sessions,).

    The moment is then out of date. The model is left alone: it learns when the update's delta is applied.
    `bits` stands in for `surprises`, for a turn that was measured when it was first played.
    `repeats` is for turns sent with a user's token: see `Experience`.
    """
    earned, expected = bits or surprises(moment, questions, answers)
    insight = information.insight(earned, ratings > 0)
    moment.wave.advance(questions, answers, insight)
    final = ended(moment.pool, moment.wave, moment.rules)
    experience = Experience(questions, answers, ratings, earned, expected, insight, final, repeats)
    return experience, learn(moment.forecast, experience, diagnosing=bool(moment.pool.hypotheses))
