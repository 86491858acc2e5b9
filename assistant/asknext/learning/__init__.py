"""What ratings and answers teach.

    utility = the crowd's rate + Σ coefficient × signal

`model` holds a pool's `statistics` and what follows from them. `forecast` predicts ratings from the
`signals`, and `training` turns the real ones into an update.
"""

from asknext.learning.forecast import Forecast, Utility
from asknext.learning.goals import Goals
from asknext.learning.model import UtilityModel
from asknext.learning.profiles import Profiles
from asknext.learning.purging import undoing, without_purged
from asknext.learning.statistics import Delta, Update
from asknext.learning.training import Experience, learn

__all__ = [
    "Delta",
    "Experience",
    "Forecast",
    "Goals",
    "Profiles",
    "Update",
    "Utility",
    "UtilityModel",
    "learn",
    "undoing",
    "without_purged",
]
