"""The signals that move a question's utility from the crowd's rate, a file each.

To add one, subclass `Signal` with the next number, give it a prior in `hyperparameters`, and list it last in
`SIGNALS`. Its coefficient is then learned, stored, undone and explained like the others'. If it keeps a
table of its own, that needs keys in `statistics`. There is room for 16 signals.
"""

from asknext.learning.signals.base import Context, Ratings, Signal
from asknext.learning.signals.goal_match import GOAL_MATCH
from asknext.learning.signals.order import ORDER
from asknext.learning.signals.own_rating import OWN_RATING
from asknext.learning.signals.peers import PEERS
from asknext.learning.signals.similar_goals import SIMILAR_GOALS
from asknext.learning.signals.topic_bias import TOPIC_BIAS
from asknext.learning.signals.user_bias import USER_BIAS

__all__ = ["GOAL_MATCH", "ORDER", "SIGNALS", "Context", "Ratings", "Signal"]

SIGNALS: tuple[Signal, ...] = (USER_BIAS, TOPIC_BIAS, OWN_RATING, PEERS, SIMILAR_GOALS, GOAL_MATCH, ORDER)
