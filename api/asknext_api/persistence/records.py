"""What is stored: a byte that holds the format, then MessagePack. New fields go last, with a default."""

import functools
import secrets
from typing import Any

import msgspec
from msgspec import Struct

from asknext.diagnosis import Outcome
from asknext.pools.revisions import Revision
from asknext.pools.spec import Case, hypothesis_ids
from asknext.sessions.session import Session
from asknext_api.errors import UnavailableError

FORMAT = 2  # which only adds fields to format 1, so one reader serves both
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
    allowance: bytes = b""  # the turns that they have sent with their own token


class SessionRecord(Struct, array_like=True, frozen=True):
    """A session, and what the service notes about it."""

    session: Session
    updated: float
    played: bool = False  # whether it ever had a turn or an outcome
    outcome_entry: bytes = b""  # its entry in the log of outcomes


class DeltaEntry(Struct, array_like=True, frozen=True):
    """An entry in a log of learning."""

    nonce: bytes
    delta: bytes


class OutcomeEntry(Struct, array_like=True, frozen=True):
    """An entry in a log of outcomes: what a user's session turned out to be."""

    nonce: bytes
    user: str = ""
    case: Case | None = None  # format 1's outcome
    withdrawn: list[bytes] = []  # format 1's withdrawal
    outcome: Outcome | None = None

    @property
    def cause(self) -> tuple[str, int]:
        """Its name at the time, and the pool's generation then."""
        if self.outcome:
            return self.outcome.cause, self.outcome.generation
        return self.case.hypothesis if self.case else "", 0


class Withdrawal(Struct, array_like=True, frozen=True):
    """An entry in a log of withdrawals. One that names nothing stands for all that were before it."""

    nonce: bytes
    withdrawn: list[bytes] = []  # the nonces of outcomes' entries


def nonce() -> bytes:
    """Makes a revision or an entry unlike any other, even one that a failover has undone."""
    return secrets.token_bytes(8)


def pack(record: object) -> bytes:
    return _MARK + _encode(record)


def unpack[T](data: bytes, kind: type[T]) -> T:
    if not 1 <= data[0] <= FORMAT:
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
