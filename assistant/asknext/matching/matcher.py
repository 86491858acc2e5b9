"""Matching goals against fixed texts, with indexes that are built when the first goal needs them."""

import os
import threading
from collections.abc import Sequence
from typing import Self

from cachetools import LRUCache, cached

from asknext.arrays import Array
from asknext.matching.keywords import KeywordIndex
from asknext.matching.meaning import MeaningIndex

MODEL_VARIABLE = "ASKNEXT_EMBEDDING_MODEL"  # a name on Hugging Face, or a folder

_CACHE_BYTES = 32 * 2**20
_ENTRY_BYTES = 2_000  # the goal itself, and the cache's own records


class Matcher:
    """Scores goals against some texts."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._texts = texts
        self._indexes: _Indexes | None = None

    def __len__(self) -> int:
        return len(self._texts)

    def __reduce__(self) -> tuple[type[Self], tuple[Sequence[str]]]:
        """Another process builds its own indexes."""
        return type(self), (self._texts,)

    def match(self, goal: str) -> Array:
        """(texts,), read-only: from 0 for no likeness toward 1 for the best match of a telling goal."""
        model = os.environ.get(MODEL_VARIABLE, "")
        if self._indexes is None or self._indexes.model != model:
            self._indexes = _Indexes(self._texts, model)
        return _match(self._indexes, goal)


class _Indexes:
    def __init__(self, texts: Sequence[str], model: str) -> None:
        self.model = model
        self.name = object()  # for the cache, which must not keep the indexes alive
        self.keywords = KeywordIndex(texts)
        self.meaning = MeaningIndex(texts, model) if model and texts else None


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
