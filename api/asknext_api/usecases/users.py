"""A user's tokens, and the export and erasure of all that is theirs."""

import functools
import hashlib
import re
import secrets

from asknext_api import keys, logs
from asknext_api.bodies import UserExport, Viewing
from asknext_api.errors import RateLimitError, StaleError, UnauthorizedError
from asknext_api.records import Outcome, pack, unpack
from asknext_api.service import Service
from asknext_api.stores.base import Store, add, count, delete, drop, expect, names, put, tail
from asknext_api.usecases import pools
from asknext_api.usecases.clearing import clear_members
from asknext_api.usecases.sessions import sessions_of
from asknext_api.usecases.turns import show, sit

RATE_SECONDS = 60
_TOKEN = re.compile(r"asknext_([0-9a-f]{20})_[\w-]{43}")
_VALID = pack(True)


def create_token(service: Service, digest: str) -> str:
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


def revoke_tokens(service: Service, digest: str) -> None:
    for hashed in names(service.store, digest, keys.TOKENS):
        service.store.run(
            digest, [delete(keys.token(hashed)), delete(keys.calls(hashed)), drop(keys.TOKENS, hashed)]
        )


def export(service: Service, user: str) -> UserExport:
    store, digest = service.store, keys.user_tag(user)
    own = {name: pools.spec_of(service, digest, name) for name, _ in pools.heads(service, digest)}
    sittings = (
        service.retrying(digest, functools.partial(sit, service, address))
        for address, _ in sessions_of(store, digest)
    )
    sessions = [
        show(each.seat, each.kept.session, each.seat.profile, Viewing(0)) for each in sittings if each
    ]
    return UserExport(user, own, sessions, len(list(names(store, digest, keys.TOKENS))))


def erase(service: Service, digest: str) -> None:
    """Remove a user's tokens, pools, sessions, tastes and cases. Shared pools keep their anonymous sums."""
    store = service.store
    revoke_tokens(service, digest)
    for name in names(store, digest, keys.POOLS):
        service.retrying(digest, functools.partial(pools.clear_own, store, digest, name))
        store.run(digest, [delete(keys.own_pool(name)), drop(keys.POOLS, name)])
    for tag in names(store, digest, keys.TAGS):
        service.retrying(digest, functools.partial(clear_members, store, tag, [digest]))
        _withdraw_cases(store, tag, digest)
        store.run(digest, [drop(keys.TAGS, tag)])


def _withdraw_cases(store: Store, tag: str, digest: str) -> None:
    [entries] = store.run(tag, [tail(keys.OUTCOMES)])
    if theirs := [entry for entry in entries if unpack(entry, Outcome).member == digest]:
        store.run(tag, logs.withdrawal(theirs))


def _hashed(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
