"""What is stored: a byte that holds the format, then MessagePack. New fields go last, with a default."""

import functools
import secrets
from typing import Any

import msgspec
from msgspec import Struct

from asknext.pools.revisions import Revision
from asknext.pools.spec import Case, hypothesis_ids
from asknext.sessions.session import Session
from asknext_api.errors import UnavailableError

FORMAT = 1
_MARK = bytes([FORMAT])
_encode = msgspec.msgpack.Encoder().encode


class Head(Struct, array_like=True, frozen=True):
    """The little of a pool that every call reads, to learn whether a worker's copy is current."""

    revision: bytes
    title: str | None = None
    questions: int = 0
    hypotheses: int = 0
    extends: str | None = None
    untouched: bool = False  # a starter pool, as it came
    deleted: bool = False  # stays while a pool is cleared away, and for good in a starter's place

    @classmethod
    def of(cls, revision: Revision, untouched: bool = False) -> Head:
        spec = revision.spec
        return cls(
            nonce(), spec.title, len(spec.questions), len(hypothesis_ids(spec)), spec.extends, untouched
        )


class Member(Struct, array_like=True, frozen=True):
    """What one pool knows of one user."""

    profile: bytes = b""
    extensions: dict[str, Head] = {}  # by name
    taken: int = 0  # private slots given out


class SessionRecord(Struct, array_like=True, frozen=True):
    """A session, and what the service notes about it."""

    session: Session
    updated: float
    played: bool = False  # whether it ever had a turn or an outcome
    case: bytes = b""  # its entry in the log of outcomes


class DeltaEntry(Struct, array_like=True, frozen=True):
    """An entry in a log of learning."""

    nonce: bytes
    delta: bytes


class OutcomeEntry(Struct, array_like=True, frozen=True):
    """An entry in a log of outcomes: a user's case, or word that earlier entries were removed."""

    nonce: bytes
    user: str = ""
    case: Case | None = None
    withdrawn: list[bytes] = []  # their nonces


def nonce() -> bytes:
    """Makes a revision or an entry unlike any other, even one that a failover has undone."""
    return secrets.token_bytes(8)


def pack(record: object) -> bytes:
    return _MARK + _encode(record)


def unpack[T](data: bytes, kind: type[T]) -> T:
    if data[0] != FORMAT:
        raise UnavailableError(f"the store holds data of format {data[0]}: upgrade asknext to read it.")
    record: T = _decoder(kind).decode(data[1:])  # type: ignore[arg-type]
    return record


def head_in(data: bytes | None) -> Head | None:
    """The head of a pool that is there."""
    head = unpack(data, Head) if data else None
    return None if head is None or head.deleted else head


def member_in(data: bytes | None) -> Member:
    return unpack(data, Member) if data else Member()


@functools.cache
def _decoder(kind: type) -> msgspec.msgpack.Decoder[Any]:
    return msgspec.msgpack.Decoder(kind)
