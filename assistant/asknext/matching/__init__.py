"""How well a goal matches each question's text: BM25, blended with a sentence model where one is named."""

import os
import threading
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from cachetools import LRUCache, cached

from asknext.arrays import Array
from asknext.matching.keywords import KeywordIndex, words
from asknext.matching.meaning import MeaningIndex

if TYPE_CHECKING:
    from asknext.pool import Pool

__all__ = ["MODEL_VARIABLE", "match", "words"]

MODEL_VARIABLE = "ASKNEXT_EMBEDDING_MODEL"  # a name on Hugging Face, or a folder

_CACHE_BYTES = 32 * 2**20
_ENTRY_BYTES = 2_000  # the goal itself, and the cache's own records


class _Indexes:
    """A pool's indexes, built when a goal first needs them."""

    def __init__(self, pool: Pool, model: str) -> None:
        texts = [f"{question.text} {question.topic or ''}" for question in pool.questions]
        self.model, self.name = model, object()  # a name for caches that does not keep the indexes alive
        self.keywords = KeywordIndex(texts)
        self.meaning = MeaningIndex(texts, model) if model and texts else None


_indexes: WeakKeyDictionary[Pool, _Indexes] = WeakKeyDictionary()


def match(pool: Pool, goal: str) -> Array:
    """(questions,), read-only: from 0 for no likeness toward 1 for the best match of a telling goal."""
    if pool.base and len(pool) == len(pool.base):  # an extension that only hides has the same texts
        pool = pool.base
    pool, model = pool.original, os.environ.get(MODEL_VARIABLE, "")
    indexes = _indexes.get(pool)
    if indexes is None or indexes.model != model:
        indexes = _indexes[pool] = _Indexes(pool, model)
    return _match(indexes, goal)


@cached(
    LRUCache(_CACHE_BYTES, getsizeof=lambda scores: scores.nbytes + _ENTRY_BYTES),
    key=lambda indexes, goal: (indexes.name, goal),
    lock=threading.Lock(),
)
def _match(indexes: _Indexes, goal: str) -> Array:
    scores = indexes.keywords.match(goal)
    if indexes.meaning:
        scores = indexes.meaning.match(goal, scores)
    scores.flags.writeable = False
    return scores
