"""Users: their data and their tokens."""

from asknext_api.http.access import Access
from asknext_api.http.routing import Call, route
from asknext_api.schemas import Empty, Token, UserExport
from asknext_api.usecases import tokens, users


@route("GET", "/v1/users/{user}")
def export_user(call: Call, user: str) -> UserExport:
    """Export a user's pools and sessions."""
    return users.export(call.db, user)


@route("DELETE", "/v1/users/{user}")
def erase_user(call: Call, user: str) -> None:
    """Erase a user: tokens, pools, sessions, tastes and cases.

    If it fails halfway, send it again.
    """
    users.erase(call.db, call.user_key(user))


@route("POST", "/v1/users/{user}/tokens", Access.ADMIN, status=201, example={})
def create_token(call: Call, user: str, body: Empty) -> Token:
    """Make a token that reaches this user's pools and sessions, and reads shared pools."""
    return Token(tokens.create(call.db, call.user_key(user)))


@route("DELETE", "/v1/users/{user}/tokens")
def revoke_tokens(call: Call, user: str) -> None:
    """Revoke all of a user's tokens."""
    tokens.revoke(call.db, call.user_key(user))
