"""Sessions' goals, as arrays. A goal's words are only ever learned from as hashes, which many words share."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from asknext import hyperparameters as hp
from asknext import matching
from asknext.arrays import Array, Ints, Mask
from asknext.learning.statistics import keys


@dataclass(slots=True)
class Goals:
    """A row for each session. One without a goal has zeros."""

    match: Array  # (sessions, questions): the likeness of the goal and each question's text, from 0 to 1
    best: Array  # (sessions, 1): the highest of those
    words: Ints  # (sessions, words): hashes
    shares: Array  # the same shape: each word's share of its goal, and 0 past the last

    @classmethod
    def of(cls, matcher: matching.Matcher, texts: Sequence[str | None]) -> Goals | None:
        """None if no session has a goal."""
        if not any(texts):
            return None
        match = np.array([matcher.match(text) if text else np.zeros(len(matcher)) for text in texts])
        words, shares = zip(*(_hashed_words(text or "") for text in texts), strict=True)
        return cls(match, match.max(axis=1, keepdims=True, initial=0), np.array(words), np.array(shares))

    def __getitem__(self, rows: Ints | Mask) -> Goals:
        return Goals(self.match[rows], self.best[rows], self.words[rows], self.shares[rows])


@lru_cache(maxsize=1024)
def _hashed_words(text: str) -> tuple[list[int], list[float]]:
    """The hashing trick, on the longest words: the short ones are the common ones."""
    words = dict.fromkeys(matching.words(text))
    longest = sorted(words, key=len, reverse=True)[: hp.GOAL_WORDS]
    hashes = [zlib.crc32(word.encode()) % keys.WORDS for word in longest]
    shares = [1 / len(hashes) for _ in hashes]
    padding = hp.GOAL_WORDS - len(hashes)
    return hashes + [0] * padding, shares + [0.0] * padding
