"""How well a goal matches each question's text: BM25, blended with a sentence model where one is named."""

import os
import threading
from functools import cached_property
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from cachetools import LRUCache, cached

from asknext.arrays import Array
from asknext.matching.keywords import KeywordIndex, words

if TYPE_CHECKING:
    from asknext.matching.meaning import MeaningIndex
    from asknext.pool import Pool

__all__ = ["MODEL_VARIABLE", "match", "words"]

MODEL_VARIABLE = "ASKNEXT_EMBEDDING_MODEL"  # a name on Hugging Face, or a folder

_CACHE_BYTES = 32 * 2**20
_ENTRY_BYTES = 2_000  # the goal itself, and the cache's own records


class _Indexes:
    """A pool's indexes, each built when a goal first needs it."""

    def __init__(self, pool: "Pool") -> None:
        self.texts = [f"{question.text} {question.topic or ''}" for question in pool.questions]

    @cached_property
    def keywords(self) -> KeywordIndex:
        return KeywordIndex(self.texts)

    @cached_property
    def meaning(self) -> "MeaningIndex":
        from asknext.matching.meaning import MeaningIndex

        return MeaningIndex(self.texts, os.environ[MODEL_VARIABLE])


_indexes: "WeakKeyDictionary[Pool, _Indexes]" = WeakKeyDictionary()


def match(pool: "Pool", goal: str) -> Array:
    """(questions,), read-only: from 0 for no likeness toward 1 for the best match of a telling goal."""
    pool = pool.original
    if pool not in _indexes:
        _indexes[pool] = _Indexes(pool)
    return _match(_indexes[pool], goal, bool(os.environ.get(MODEL_VARIABLE)))


@cached(LRUCache(_CACHE_BYTES, getsizeof=lambda scores: scores.nbytes + _ENTRY_BYTES), lock=threading.Lock())
def _match(indexes: _Indexes, goal: str, by_meaning: bool) -> Array:
    scores = indexes.keywords.match(goal)
    if by_meaning and len(scores):
        scores = indexes.meaning.match(goal, scores)
    scores.flags.writeable = False
    return scores
