"""Active inference (Schwartenbeck et al. 2013)."""

import numpy as np

from asknext.arrays import Array
from asknext.moment import Moment


def active_inference(moment: Moment) -> dict[str, Array]:
    """Entropy plus expected utility."""
    preference = np.log(np.maximum(moment.utility.value, 1e-6) / moment.pool.cost)
    return {"entropy": moment.information * np.log(2), "expected_utility": preference}
