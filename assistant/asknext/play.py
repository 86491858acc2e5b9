"""One turn of the game, for every session of a wave: what the answers were worth, and what they teach."""

import numpy as np

from asknext import measure
from asknext.arrays import NO_ANSWER, Array, Ints
from asknext.learning import Experience, Learning, Lessons, learn
from asknext.rules import Rules
from asknext.stopping import ended
from asknext.wave import Wave


def surprises(learning: Learning, wave: Wave, questions: Ints, answers: Ints) -> tuple[Array, Array]:
    """The bits that each answer earns, and the bits that its question was expected to.

    With no answer a turn is credited the expectation. "Unknown" earns nothing.
    """
    pool = learning.pool
    if wave.belief is None:
        predicted = learning.predicted.take(questions, axis=0)
        bits = measure.capped_surprise(predicted)
    else:
        predicted, bits = wave.belief.surprises(questions)
        bits = np.minimum(bits, measure.MOST_SURPRISE)
        bits[pool.is_open.take(questions)] = measure.OPEN_SURPRISE
    if pool.settings.insight == "yes-only":
        yes = np.arange(bits.shape[1]) == pool.yes[questions, np.newaxis]
        bits = bits * (yes | pool.is_open[questions, np.newaxis])
    # A column for each answer, then for NO_ANSWER and UNKNOWN, whose codes count from the end.
    earned = np.zeros((len(bits), bits.shape[1] - NO_ANSWER))
    earned[:, :NO_ANSWER], earned[:, NO_ANSWER] = bits, np.vecdot(predicted, bits)
    return earned[np.arange(len(bits)), answers], earned[:, NO_ANSWER]


def play(
    learning: Learning,
    wave: Wave,
    rules: Rules,
    questions: Ints,
    answers: Ints,
    ratings: Ints,
    bits: tuple[Array, Array] | None = None,
) -> tuple[Experience, Lessons]:
    """Move the wave on by a turn, its users' profiles included. All arrays are (sessions,).

    `learning` is left alone: it learns when the lessons' increments are applied. `bits` stands in for
    `surprises`, for a turn that was measured when it was first played.
    """
    earned, expected = bits or surprises(learning, wave, questions, answers)
    insight = measure.insight(earned, ratings > 0)
    previous = wave.last
    wave.advance(questions, answers, insight)
    final = ended(learning.pool, wave, rules)
    experience = Experience(previous, questions, answers, ratings, earned, expected, insight, final)
    return experience, learn(learning, wave.profiles, wave.goals, experience)
