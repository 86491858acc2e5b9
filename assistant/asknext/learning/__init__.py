"""What ratings and answers teach: a pool's sums, each user's profile, and the utility that they give."""

from asknext.learning.goals import Goals
from asknext.learning.increments import Increments
from asknext.learning.keys import Signal
from asknext.learning.lessons import Lessons
from asknext.learning.model import Learning
from asknext.learning.profiles import Profiles
from asknext.learning.teaching import Experience, learn
from asknext.learning.utility import Utility, estimate_utility

__all__ = [
    "Experience",
    "Goals",
    "Increments",
    "Learning",
    "Lessons",
    "Profiles",
    "Signal",
    "Utility",
    "estimate_utility",
    "learn",
]
