"""Users' tokens, which are stored only as hashes, and the count of their calls."""

import hashlib

from asknext_api.errors import StaleError
from asknext_api.persistence import keys
from asknext_api.persistence.database import Database
from asknext_api.stores.base import add, count, delete, drop, expect, names, put

_VALID = b"\x01\xc3"  # the record True in format 1, which is compared byte for byte


def add_token(db: Database, user: str, token: str) -> None:
    hashed = _hashed(token)
    db.store.run(user, [add(keys.TOKENS, hashed), put(keys.token(hashed), _VALID)])


def use_token(db: Database, user: str, token: str, window: int) -> int | None:
    """Count a call, and give the calls so far in a window of so many seconds. None if the token is unknown.

    With a window of 0, nothing is counted.
    """
    hashed = _hashed(token)
    counting = [count(keys.calls(hashed), window)] if window else []
    try:
        _, *calls = db.store.run(user, [expect(keys.token(hashed), _VALID), *counting])
    except StaleError:
        return None
    return int(sum(calls))


def count_tokens(db: Database, user: str) -> int:
    return len(list(names(db.store, user, keys.TOKENS)))


def delete_tokens(db: Database, user: str) -> None:
    for hashed in names(db.store, user, keys.TOKENS):
        db.store.run(
            user, [delete(keys.token(hashed)), delete(keys.calls(hashed)), drop(keys.TOKENS, hashed)]
        )


def _hashed(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
