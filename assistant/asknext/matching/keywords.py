"""Matching by shared words, with BM25."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np

from asknext.arrays import Array

_UNSPACED = (
    "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\U00020000-\U0002ffff"  # Thai, kana and Han have no spaces
)
_RUNS = re.compile(
    rf"([{_UNSPACED}]+)|((?:[^\W{_UNSPACED}_]|[\u0900-\u0dff])+)"
)  # \w lacks Indic vowel signs
_ACCENTS = re.compile("[\u0300-\u036f]")
# The stems with which people frame a request, whatever it is about.
_FRAMING = {
    *("tell", "find", "inform", "want", "like", "need", "know", "look"),
    *("interest", "give", "help", "pleas", "would", "could", "get", "learn"),
}
_WEAK_SCORE = 0.5  # a goal whose best BM25 score is this low, one common word, matches by half at most


def words(text: str) -> list[str]:
    """Stems without case, accents or English stop words. Unspaced scripts give characters and their pairs."""
    plain = unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold())))
    found: list[str] = []
    for run, word in _RUNS.findall(plain):
        if run:
            found += [*run, *map(str.__add__, run, run[1:], strict=False)]
        elif word not in _stop_words():
            found.append(_stem(word))
    return found


class KeywordIndex:
    """BM25 over some texts."""

    def __init__(self, texts: Sequence[str]) -> None:
        import bm25s

        self._size = len(texts)
        self._bm25 = bm25s.BM25()
        documents = [words(text) for text in texts]
        self._known = {word for document in documents for word in document}
        if self._known:
            self._bm25.index(documents, show_progress=False)

    def match(self, goal: str) -> Array:
        """Each text's score, scaled into [0, 1)."""
        stems = list(dict.fromkeys(words(goal)))
        known = [
            word for word in [stem for stem in stems if stem not in _FRAMING] or stems if word in self._known
        ]
        if not known:
            return np.zeros(self._size)
        scores: Array = self._bm25.get_scores(known).astype(float)
        return scores / (float(scores.max()) + _WEAK_SCORE)


@cache
def _stop_words() -> frozenset[str]:
    from bm25s.stopwords import STOPWORDS_EN_PLUS

    return frozenset(STOPWORDS_EN_PLUS)


@lru_cache(maxsize=50_000)
def _stem(word: str) -> str:
    import Stemmer

    return str(Stemmer.Stemmer("english", 0).stemWord(word))  # a stemmer may not be shared between threads
