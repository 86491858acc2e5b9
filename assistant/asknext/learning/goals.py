"""Sessions' goals, as arrays. A goal's words are only ever learned from as hashes, which many words share."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from asknext import matching
from asknext.arrays import Array, Ints, Mask
from asknext.learning import keys

if TYPE_CHECKING:
    from asknext.pool import Pool

_MOST_WORDS = 6  # of a goal, that are learned from


@dataclass(slots=True)
class Goals:
    """A row for each session. One without a goal has zeros."""

    match: Array  # (sessions, questions): the likeness of the goal and each question's text, from 0 to 1
    best: Array  # (sessions, 1): the highest of those
    words: Ints  # (sessions, _MOST_WORDS): hashes
    shares: Array  # the same shape: each word's share of its goal, and 0 past the last

    @classmethod
    def of(cls, pool: Pool, texts: Sequence[str | None]) -> Goals | None:
        """None if no session has a goal."""
        if not any(texts):
            return None
        match = np.array([matching.match(pool, text) if text else np.zeros(len(pool)) for text in texts])
        words, shares = zip(*(_hashed(text or "") for text in texts), strict=True)
        return cls(match, match.max(axis=1, keepdims=True, initial=0), np.array(words), np.array(shares))

    def __getitem__(self, rows: Ints | Mask) -> Goals:
        return Goals(self.match[rows], self.best[rows], self.words[rows], self.shares[rows])


@lru_cache(maxsize=1024)
def _hashed(text: str) -> tuple[list[int], list[float]]:
    words = list(dict.fromkeys(matching.words(text)))
    telling = sorted(words, key=len, reverse=True)[:_MOST_WORDS]  # short words are the common ones
    hashes, padding = (
        [zlib.crc32(word.encode()) % keys.WORDS for word in telling],
        [0] * (_MOST_WORDS - len(telling)),
    )
    return hashes + padding, [1 / len(hashes) for _ in hashes] + [0.0 for _ in padding]
