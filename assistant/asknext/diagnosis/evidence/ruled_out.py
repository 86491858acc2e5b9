"""Hypotheses that the person has ruled out."""

import numpy as np

from asknext.arrays import Array
from asknext.diagnosis.base import BeliefModel
from asknext.diagnosis.evidence.base import SideInformation


def ruled_out(model: BeliefModel, side: SideInformation) -> Array | None:
    """A likelihood of 0 for each of them. If an edit has left no other, none is ruled out."""
    if not any(side.ruled_out):
        return None
    hypotheses = model.hypotheses
    found = [set(map(hypotheses.find, names)) for names in side.ruled_out]
    excluded = np.array([[name in names for name in hypotheses.ids] for names in found], dtype=bool)
    some_remain = ~excluded.all(axis=1, keepdims=True)
    return np.where(excluded & some_remain, -np.inf, 0.0)
