"""The sufficient statistics of all that a pool learns from turns, and the form in which they are stored.

Each is a `Tally` under a number from `keys`. A `Delta` adds to them, and its negative takes that back.
"""

from asknext.learning.statistics.delta import Delta
from asknext.learning.statistics.sums import Statistics
from asknext.learning.statistics.tally import Tally, shrunk_effect, shrunk_mean, standard_error
from asknext.learning.statistics.update import Observations, Update

__all__ = [
    "Delta",
    "Observations",
    "Statistics",
    "Tally",
    "Update",
    "shrunk_effect",
    "shrunk_mean",
    "standard_error",
]
