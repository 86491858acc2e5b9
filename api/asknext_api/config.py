"""What an operator may set."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

IDLE_SECONDS = 24 * 3600  # how long a session without a turn is kept

_HEAVY_BYTES = 200_000  # input from which work leaves the event loop


@dataclass(frozen=True)
class Config:
    """The settings of one worker."""

    rate_limit: int = 600  # calls a minute with one user's token
    retention: int = 0  # seconds that a session is kept after its last change; 0 is for good
    cache_bytes: int = 512 * 2**20  # of compiled pools, in each worker
    run_in_thread: Callable[[Callable[[], Any]], Any] = operator.call  # while other requests go on

    @property
    def idle_seconds(self) -> int:
        """How long a session without a turn is kept."""
        return min(self.retention or IDLE_SECONDS, IDLE_SECONDS)

    def offload[T](self, size: int, work: Callable[[], T]) -> T:
        """Do work on `size` bytes of input, in a thread if that is a lot."""
        result: T = self.run_in_thread(work) if size > _HEAVY_BYTES else work()
        return result
