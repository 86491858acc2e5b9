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
