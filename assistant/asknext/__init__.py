"""asknext: what should I ask next? Questions ranked by information × learned usefulness."""

from asknext.assistant import Assistant, Conversation
from asknext.errors import AsknextError, InvalidError, NotFoundError, TooLargeError
from asknext.policies import register_policy
from asknext.sessions.views import SessionView, Suggestion
from asknext.state.moment import Moment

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
