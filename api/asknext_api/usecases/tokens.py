"""Users' tokens, and the limit on their calls."""

import hashlib
import re
import secrets

from asknext_api import keys
from asknext_api.errors import RateLimitError, StaleError, UnauthorizedError
from asknext_api.records import pack
from asknext_api.service import Service
from asknext_api.stores.base import add, count, delete, drop, expect, names, put

RATE_SECONDS = 60
_TOKEN = re.compile(r"asknext_([0-9a-f]{20})_[\w-]{43}")
_VALID = pack(True)


def create(service: Service, digest: str) -> str:
    token = f"asknext_{digest}_{secrets.token_urlsafe(32)}"
    service.store.run(digest, [add(keys.TOKENS, _hashed(token)), put(keys.token(_hashed(token)), _VALID)])
    return token


def holder(service: Service, token: str) -> str | None:
    """Count a call, and give the digest of the token's user. None if it is not shaped like a user's."""
    found = _TOKEN.fullmatch(token)
    if found is None:
        return None
    hashed, limit = _hashed(token), service.config.rate_limit
    counting = [count(keys.calls(hashed), RATE_SECONDS)] if limit else []
    try:
        _, *calls = service.store.run(found[1], [expect(keys.token(hashed), _VALID), *counting])
    except StaleError:
        raise UnauthorizedError("this token is unknown or has been revoked.") from None
    if calls and calls[0] > limit:
        raise RateLimitError(f"a token may make {limit:,} calls a minute. Wait, then send this one again.")
    return found[1]


def revoke(service: Service, digest: str) -> None:
    for hashed in names(service.store, digest, keys.TOKENS):
        service.store.run(
            digest, [delete(keys.token(hashed)), delete(keys.calls(hashed)), drop(keys.TOKENS, hashed)]
        )


def _hashed(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
