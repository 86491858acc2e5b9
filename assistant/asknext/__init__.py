"""asknext: what should I ask next? Questions ranked by information × learned usefulness."""

from asknext.assistant import Assistant, Conversation
from asknext.errors import AsknextError, InvalidError, NotFoundError, TooLargeError
from asknext.moment import Moment
from asknext.policies import register_policy
from asknext.views import SessionView, Suggestion

__all__ = [
    "AsknextError",
    "Assistant",
    "Conversation",
    "InvalidError",
    "Moment",
    "NotFoundError",
    "SessionView",
    "Suggestion",
    "TooLargeError",
    "register_policy",
]
