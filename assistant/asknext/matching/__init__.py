"""How well a goal matches each of some texts: BM25, blended with a sentence model where one is named."""

from asknext.matching.keywords import words
from asknext.matching.matcher import MODEL_VARIABLE, Matcher

__all__ = ["MODEL_VARIABLE", "Matcher", "words"]
