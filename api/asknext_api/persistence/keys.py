"""Where everything is stored. Ids enter as digests, so any id is safe.

A partition is a set of keys that one batch can change atomically.
"""

import re
import time
from typing import NamedTuple

from asknext_api.identity import digest

# Under the service's own partition.
SERVICE = "service"
POOLS = "pools"  # an index of the shared pools' names; under a user's partition, of their own pools'
SWEPT = "swept"  # there while no sweep is due
IMPORTED = "imported"  # how far the last import got

# Under a pool's partition, which its extensions share.
HEAD = "head"
REVISION = "edition"
LEARNING = "learning"  # a log of deltas
OUTCOMES = "outcomes"  # a log of those that stand
WITHDRAWALS = "withdrawals"  # a log of the outcomes that were taken out lately
OUTCOMES_MARK = "outcomes_mark"  # changes with each of those two
MEMBERS = "members"  # an index of the users who have a session or an extension here

# Under a user's partition, which is their user key.
PARTITIONS = "tags"  # an index of the pools' partitions where they are a member
TOKENS = "tokens"  # an index of their tokens' hashes

# Under the digest of a chosen session id.
ADDRESS = "address"

SESSIONS_PREFIX = "sessions:"

_END_OF_TIME = 16**14 - 1  # in microseconds
_ADDRESS = re.compile(r"([0-9a-f]{20})-([0-9a-f]{20})-([0-9a-f]{22}|[0-9a-f]{34})")


class Address(NamedTuple):
    """Where a session lies. Written out, it is the id of a session that was given none."""

    partition: str
    user: str
    serial: str  # sorts newest first; ends in random digits, or in the partition of a chosen id

    def __str__(self) -> str:
        return "-".join(self)

    @classmethod
    def new(cls, partition: str, user: str, ending: str) -> Address:
        return cls(partition, user, serial_at(time.time()) + ending)

    @classmethod
    def parse(cls, text: str) -> Address | None:
        found = _ADDRESS.fullmatch(text)
        return cls(*found.groups()) if found else None

    @property
    def key(self) -> str:
        return f"session:{self.user}:{self.serial}"

    @property
    def started(self) -> float:
        return (_END_OF_TIME - int(self.serial[:14], 16)) / 1e6

    @property
    def pointer(self) -> str | None:
        """The partition of the session's chosen id, if it has one."""
        return self.serial[14:] if len(self.serial) == 34 else None


def serial_at(moment: float) -> str:
    """How the serial of a session that starts at this moment begins."""
    return f"{_END_OF_TIME - int(moment * 1e6):014x}"


def pool_partition(name: str, owner: str | None = None) -> str:
    """Of a shared pool, or of one that stands alone and belongs to the user with this key."""
    return digest(f"pool/{owner or ''}/{name}")


def pointer_partition(session_id: str) -> str:
    return digest(f"session/{session_id}")


def member(user: str) -> str:
    return f"member:{user}"


def sessions(user: str) -> str:
    """An index of a member's serials."""
    return SESSIONS_PREFIX + user


def private_learning(user: str) -> str:
    """A log of the deltas for a member's private questions."""
    return f"learning:{user}"


def extension(user: str, name: str) -> str:
    return f"extension:{user}:{digest(name)}"


def own_pool(name: str) -> str:
    """Under a user's partition: the partition of their pool of this name."""
    return f"pool:{digest(name)}"


def token(hashed: str) -> str:
    return f"token:{hashed}"


def calls(hashed: str) -> str:
    """A count of a token's calls this minute."""
    return f"calls:{hashed}"
