"""Users: their data and their tokens."""

from asknext_api.access import Access
from asknext_api.bodies import Empty, Token, UserExport
from asknext_api.routing import Call, route
from asknext_api.usecases import tokens, users


@route("GET", "/v1/users/{user}")
def export_user(call: Call, user: str) -> UserExport:
    """Export a user's pools and sessions."""
    return users.export(call.service, user)


@route("DELETE", "/v1/users/{user}")
def erase_user(call: Call, user: str) -> None:
    """Erase a user: tokens, pools, sessions, tastes and cases.

    If it fails halfway, send it again.
    """
    users.erase(call.service, call.digest(user))


@route("POST", "/v1/users/{user}/tokens", Access.ADMIN, status=201, example={})
def create_token(call: Call, user: str, body: Empty) -> Token:
    """Make a token that reaches this user's pools and sessions, and reads shared pools."""
    return Token(tokens.create(call.service, call.digest(user)))


@route("DELETE", "/v1/users/{user}/tokens")
def revoke_tokens(call: Call, user: str) -> None:
    """Revoke all of a user's tokens."""
    tokens.revoke(call.service, call.digest(user))
