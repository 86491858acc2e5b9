"""From a turn to what it teaches."""

from typing import NamedTuple

import numpy as np

from asknext.arrays import Array, Ints, Mask
from asknext.learning.goals import Goals
from asknext.learning.lessons import Lessons
from asknext.learning.profiles import Profiles
from asknext.learning.sums import Learning


class Experience(NamedTuple):
    """One turn of each session."""

    previous: Ints
    questions: Ints
    answers: Ints
    ratings: Ints
    surprise: Array
    expected: Array
    insight: Array
    final: Mask


def learn(learning: Learning, profiles: Profiles, goals: Goals | None, experience: Experience) -> Lessons:
    pool, (previous, questions, answers, ratings, *_) = learning.pool, experience
    slots = pool.slots[questions]
    answer = np.where(answers >= 0, pool.answer_slots[questions, np.maximum(answers, 0)], -1)
    state = np.where(previous < 0, -1, pool.groups[previous]) % 33
    cell = np.where((ratings >= 0) & (slots >= 0), state * 32 + pool.groups[questions], -1)
    profiles.record(slots, ratings)
    return Lessons(np.array([slots, answer, ratings, cell, experience.insight * 1024], dtype=np.int64))
