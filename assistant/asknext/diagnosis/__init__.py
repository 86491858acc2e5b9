"""Finding the cause: what a pool knows of its hypotheses, and what a session believes of them."""

from asknext.diagnosis.belief import Belief
from asknext.diagnosis.causes import Causes

__all__ = ["Belief", "Causes"]
