"""The key of everything that a pool learns. Stored learning is made of these numbers: never change one.

A key is a row × ROW, plus a column. What lies in the first half of a row decays, and the second half lasts.
"""

from collections.abc import Iterable

import numpy as np

from asknext.arrays import Ints, Mask

HALF_BITS = 7
HALF = 1 << HALF_BITS
ROW = 2 * HALF

GROUPS = 33  # a pool's groups count from 1. Group 0 is the start of a session, or a topic without a row
BUCKETS = 128  # where questions are paired with something, slots share this many buckets
WORDS = 256  # and goals' words, this many

# Row 0 is about the whole pool. Its first columns are the signals' slopes, each at its signal's number.
SIGNALS = 16
POOL_RATE = 16
RATE_BY_ANSWER = 17  # two columns: the share of useful ratings after another answer, and after a yes
CUSUM = HALF  # format 1 counted decay epochs in its total. It is still read, and only an undo adds to it
RATERS = HALF + 1  # its total counts users, and its weight all that they have taught
SHORTFALL = HALF + 2  # Page's CUSUM, in units of its threshold. This and the next expire with their epoch
HALVING_VOTES = HALF + 3  # the ratings that found the learning due to be halved once

# Then come four tables, each given by its first key.
TRANSITIONS = ROW  # a row for each group, and in it three columns for each group that may follow
ORDER_EFFECT, REWARD, CONTINUATION = range(3)
TEXTBOOK = TRANSITIONS + GROUPS * ROW  # by group and next group: the Q-table of the baseline `q-table`
PAIRS = TEXTBOOK + GROUPS * ROW  # by a question's bucket, and the bucket of one rated earlier
GOALS = PAIRS + BUCKETS * ROW  # by word and bucket

# The other rows are questions. A private question's row is negative, like its slot.
QUESTIONS = GOALS + WORDS * ROW
RATE, RATINGS, UNANSWERED, FIRST_ANSWER = 0, HALF, HALF + 1, HALF + 2


def question(slots: Ints) -> Ints:
    """The first key of each question's row."""
    return slots * ROW + (slots >= 0) * QUESTIONS


def transition(states: Ints, actions: Ints) -> Ints:
    """The first of the three keys for asking from one group after another."""
    return states * ROW + actions * 3 + TRANSITIONS


def textbook(states: Ints, actions: Ints) -> Ints:
    return states * ROW + actions + TEXTBOOK


def pair(buckets: Ints, earlier_slots: Ints) -> Ints:
    return earlier_slots % BUCKETS + (buckets * ROW + PAIRS)


def goal_word(words: Ints, slots: Ints) -> Ints:
    """Questions that share a bucket use different rows for the same word."""
    rows = (words + slots // BUCKETS) % WORDS
    return rows * ROW + (slots % BUCKETS + GOALS)


def buckets_of(slots: Iterable[int]) -> Mask:
    """(BUCKETS,): which buckets hold any of these slots. A private one lies in none."""
    used = np.zeros(BUCKETS, dtype=bool)
    used[[slot % BUCKETS for slot in slots if slot >= 0]] = True
    return used


def decays(keys: Ints) -> Mask:
    """Which of the keys hold something that is halved in each decay epoch."""
    decaying: Mask = keys & HALF == 0
    return decaying


def expires(keys: Ints) -> Mask:
    """Which of the keys hold evidence for a halving, which is void in any later epoch."""
    expiring: Mask = (keys == SHORTFALL) | (keys == HALVING_VOTES)
    return expiring
