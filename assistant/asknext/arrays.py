"""Names for the arrays that the engine passes around."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Ints = NDArray[np.int64]
Mask = NDArray[np.bool_]

# In arrays, an answer is its position among the question's answers, or one of these.
UNKNOWN = -1  # "I don't know"
NO_ANSWER = -2  # skipped, or only rated
UNASKED = -3

# In arrays, a rating is 1 (useful), 0 (not useful), or this.
NO_RATING = -1


def mix(bits: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """SplitMix64's scrambler: counters in, random-looking bits out."""
    bits = (bits ^ (bits >> 30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> 27)) * np.uint64(0x94D049BB133111EB)
    return np.asarray(bits ^ (bits >> 31))
