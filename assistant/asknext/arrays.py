"""Names for the arrays that the engine passes around."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

type Array = NDArray[np.float64]
type Ints = NDArray[np.int64]
type Mask = NDArray[np.bool_]
type Codes = NDArray[np.int8]  # answers, where there are many: see `pools.answers`

# In arrays, a rating is 1 (useful), 0 (not useful), or this.
NO_RATING = -1

# Arrays of no dimensions, which NumPy takes faster than it does numbers.
_MIX_ROUNDS = [
    (np.array(30, np.uint64), np.array(0xBF58476D1CE4E5B9, np.uint64)),
    (np.array(27, np.uint64), np.array(0x94D049BB133111EB, np.uint64)),
]
_LAST_SHIFT = np.array(31, np.uint64)


def add_up(terms: Sequence[Array], shape: tuple[int, ...]) -> Array:
    """A new array of this shape that is the sum of the terms, made in as few passes as may be."""
    if len(terms) < 2:
        return sum(terms, np.zeros(shape))
    total: Array = np.add(terms[0], terms[1], out=np.empty(shape))
    for term in terms[2:]:
        total += term
    return total


def mix(bits: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """SplitMix64's scrambler: counters in, random-looking bits out."""
    for shift, multiplier in _MIX_ROUNDS:
        bits = (bits ^ (bits >> shift)) * multiplier
    return bits ^ (bits >> _LAST_SHIFT)
