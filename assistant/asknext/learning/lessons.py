"""What turns taught, in the few bytes from which their increments can be made again."""

from dataclasses import dataclass

import numpy as np

from asknext.arrays import Ints
from asknext.learning.increments import (
    ASKED,
    COLUMNS,
    FIRST_ANSWER,
    RATED,
    REWARD,
    USEFUL,
    VISITS,
    Increments,
)


@dataclass(frozen=True, slots=True)
class Lessons:
    """A column for each turn: slot, answer, rating, cell and reward."""

    table: Ints

    def increments(self) -> Increments:
        slot, answer, rating, cell, reward = self.table
        row, cell_row, moved = slot * COLUMNS, cell * COLUMNS, cell >= 0
        keys = np.concatenate(
            [
                row + ASKED,
                row + RATED,
                row + USEFUL,
                row + FIRST_ANSWER + answer,
                cell_row + VISITS,
                cell_row + REWARD,
            ]
        )
        values = np.concatenate(
            [np.ones(len(slot)), rating >= 0, rating > 0, answer >= 0, moved, moved * reward / 1024]
        )
        return Increments(keys, values)[values != 0]

    def to_bytes(self) -> bytes:
        return self.table.tobytes()

    @classmethod
    def from_bytes(cls, data: bytes) -> "Lessons":
        return cls(np.frombuffer(data, np.int64).reshape(5, -1))
