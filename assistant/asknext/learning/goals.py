"""Sessions' goals, as arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from asknext.arrays import Array, Ints, Mask

if TYPE_CHECKING:
    from asknext.pool import Pool


@dataclass(frozen=True, slots=True)
class Goals:
    """How well each question matches each session's goal."""

    match: Array

    @classmethod
    def of(cls, pool: "Pool", texts: Sequence[str | None]) -> "Goals | None":
        if not any(texts):
            return None
        from asknext.matching import match

        return cls(np.array([match(pool, text or "") for text in texts]))

    def __getitem__(self, rows: Ints | Mask) -> "Goals":
        return Goals(self.match[rows])
