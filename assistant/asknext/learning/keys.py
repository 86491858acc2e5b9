"""The key of everything that a pool learns. Stored learning is made of these numbers: never change one.

A key is a row × ROW, plus a column. What lies in the first half of a row fades, and the second half lasts.
"""

from enum import IntEnum

from asknext.arrays import Ints, Mask

HALF_BITS = 7
HALF = 1 << HALF_BITS
ROW = 2 * HALF

GROUPS = 33  # a pool's groups count from 1. Group 0 is the start of a session, or a private topic
BUCKETS = 128  # where questions are paired with something, slots share this many buckets
WORDS = 256  # and goals' words, this many


class Signal(IntEnum):
    """What moves a question's utility from the crowd's rate. Its number is the key of the trust in it."""

    ENTHUSIASM = 0  # the user finds more useful than others do, or less
    TOPIC = 1  # the user's ratings in the question's topic
    OWN = 2  # the user's ratings of this very question
    PEERS = 3  # people who rated as the user did
    GOALS = 4  # sessions whose goals had the same words
    MATCH = 5  # the likeness of the goal and the question's text
    ORDER = 6  # the topic of the question before


# Row 0 is about the whole pool.
POOL_RATE = 16
ANSWER_RATES = 17  # two columns: the share of useful ratings after another answer, and after a yes
CLOCK = HALF  # its sum counts the halvings, and the way to the next
NEWCOMERS = HALF + 1  # its sum counts users, and its weight all that they have taught

# Then come four tables, each given by its first key.
CELLS = ROW  # a row for each group, and in it three columns for each group that may follow
EFFECT, REWARD, GOES_ON = range(3)
TEXTBOOK = CELLS + GROUPS * ROW  # by group and next group: the Q-table of the baseline `q-table`
PAIRS = TEXTBOOK + GROUPS * ROW  # by a question's bucket, and the bucket of one rated earlier
GOALS = PAIRS + BUCKETS * ROW  # by word and bucket

# The other rows are questions. A private question's row is negative, like its slot.
QUESTIONS = GOALS + WORDS * ROW
RATE, RATINGS, NO_ANSWER, FIRST_ANSWER = 0, HALF, HALF + 1, HALF + 2


def of_slots(slots: Ints) -> Ints:
    """The first key of each question's row."""
    return slots * ROW + (slots >= 0) * QUESTIONS


def fade(keys: Ints) -> Mask:
    """Which of the keys hold something that fades."""
    fading: Mask = keys & HALF == 0
    return fading
