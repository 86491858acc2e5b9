"""Users' tokens, and the limit on their calls."""

import re
import secrets

from asknext_api.errors import RateLimitError, UnauthorizedError
from asknext_api.persistence.database import Database
from asknext_api.persistence.tokens import add_token, delete_tokens, use_token

RATE_SECONDS = 60
_TOKEN = re.compile(r"asknext_(?P<user>[0-9a-f]{20})_[\w-]{43}")


def create(db: Database, user: str) -> str:
    token = f"asknext_{user}_{secrets.token_urlsafe(32)}"
    add_token(db, user, token)
    return token


def holder(db: Database, token: str) -> str | None:
    """Count a call, and give the token's user. None if it is not shaped like a user's."""
    found, limit = _TOKEN.fullmatch(token), db.config.rate_limit
    if found is None:
        return None
    calls = use_token(db, found["user"], token, RATE_SECONDS if limit else 0)
    if calls is None:
        raise UnauthorizedError("this token is unknown or has been revoked.")
    if calls > limit:
        raise RateLimitError(f"a token may make {limit:,} calls a minute. Wait, then send this one again.")
    return found["user"]


def revoke(db: Database, user: str) -> None:
    delete_tokens(db, user)
