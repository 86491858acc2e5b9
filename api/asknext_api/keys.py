"""Where everything is stored. Ids enter tags and keys as digests, so any id is safe in a key."""

import hashlib
import re
import time
from typing import NamedTuple

# Under the service's own tag.
SERVICE = "service"
POOLS = "pools"  # an index of the shared pools' names; under a user's tag, of their own pools'
SWEPT = "swept"  # there while no sweep is due
IMPORTED = "imported"  # how far the last import got

# Under a pool's tag, which its extensions share.
HEAD = "head"
EDITION = "edition"
LEARNING = "learning"  # a log of increments
OUTCOMES = "outcomes"  # a log of cases
MEMBERS = "members"  # an index of the users who have a session or an extension here

# Under a user's tag, which is their digest.
TAGS = "tags"  # an index of the pools' tags where they are a member
TOKENS = "tokens"  # an index of their tokens' hashes

# Under the digest of a chosen session id.
ADDRESS = "address"

SESSIONS_PREFIX = "sessions:"

_END_OF_TIME = 16**14 - 1  # in microseconds
_ADDRESS = re.compile(r"([0-9a-f]{20})-([0-9a-f]{20})-([0-9a-f]{22}|[0-9a-f]{34})")


class Address(NamedTuple):
    """Where a session lies. Written out, it is the id of a session that was given none."""

    tag: str
    member: str  # the user's digest
    serial: str  # sorts newest first; ends in random digits, or in the tag of a chosen id

    def __str__(self) -> str:
        return "-".join(self)

    @classmethod
    def new(cls, tag: str, member: str, ending: str) -> Address:
        return cls(tag, member, serial_at(time.time()) + ending)

    @classmethod
    def parse(cls, text: str) -> Address | None:
        found = _ADDRESS.fullmatch(text)
        return cls(*found.groups()) if found else None

    @property
    def key(self) -> str:
        return f"session:{self.member}:{self.serial}"

    @property
    def started(self) -> float:
        return (_END_OF_TIME - int(self.serial[:14], 16)) / 1e6

    @property
    def pointer(self) -> str | None:
        """The tag of the session's chosen id, if it has one."""
        return self.serial[14:] if len(self.serial) == 34 else None


def serial_at(moment: float) -> str:
    """How the serial of a session that starts at this moment begins."""
    return f"{_END_OF_TIME - int(moment * 1e6):014x}"


def pool_tag(name: str, owner: str | None = None) -> str:
    """Of a shared pool, or of one that stands alone and belongs to the user with this digest."""
    return _digest(f"pool/{owner or ''}/{name}")


def user_tag(user: str) -> str:
    return _digest(f"user/{user}")


def pointer_tag(session_id: str) -> str:
    return _digest(f"session/{session_id}")


def member(digest: str) -> str:
    return f"member:{digest}"


def sessions(digest: str) -> str:
    """An index of a member's serials."""
    return SESSIONS_PREFIX + digest


def private_learning(digest: str) -> str:
    """A log of the increments for a member's private questions."""
    return f"learning:{digest}"


def extension(digest: str, name: str) -> str:
    return f"extension:{digest}:{_digest(name)}"


def own_pool(name: str) -> str:
    """Under a user's tag: the tag of their pool of this name."""
    return f"pool:{_digest(name)}"


def token(hashed: str) -> str:
    return f"token:{hashed}"


def calls(hashed: str) -> str:
    """A count of a token's calls this minute."""
    return f"calls:{hashed}"


def _digest(text: str) -> str:
    return hashlib.blake2s(text.encode(), digest_size=10).hexdigest()
