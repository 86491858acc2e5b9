"""How often a user has answered each question with their own token, which bounds their weight."""

from typing import NamedTuple

_COUNTERS = 256  # which slots share: a clash can only lower a weight
_MOST = 255


class Allowance(NamedTuple):
    """A count sketch of one user's turns in one pool."""

    counts: bytes = b""
    applies: bool = False  # whether the command at hand comes with that user's token

    def repeats(self, slot: int) -> int | None:
        """Their earlier turns on a question. None if this one counts fully."""
        if not self.applies or slot < 0:
            return None
        return self.counts.ljust(_COUNTERS, b"\0")[slot % _COUNTERS]

    def plus(self, slot: int, turns: int) -> Allowance:
        """With more turns on a question, or fewer. A full counter stays full."""
        counts, place = bytearray(self.counts.ljust(_COUNTERS, b"\0")), slot % _COUNTERS
        if counts[place] < _MOST:
            counts[place] = max(counts[place] + turns, 0)
        return self._replace(counts=bytes(counts.rstrip(b"\0")))


UNLIMITED = Allowance()
