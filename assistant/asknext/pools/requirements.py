"""Which questions `requires` holds back."""

from collections.abc import Mapping, Sequence

import numpy as np

from asknext import limits
from asknext.arrays import Codes, Mask
from asknext.pools.answers import UNASKED, UNKNOWN, answer_name, answers_of
from asknext.pools.spec import UNKNOWN_ANSWER, Question


class Requirements:
    """A pool's `requires`, as edges from a question that waits to one whose answer it needs."""

    def __init__(self, questions: Sequence[Question], positions: Mapping[str, int]) -> None:
        edges = [
            (position, positions[name], wanted if isinstance(wanted, list) else [wanted])
            for position, question in enumerate(questions)
            for name, wanted in question.requires.items()
            if name in positions  # a shared question that a user's own one needed may have been removed
        ]
        self.waiting = np.array([edge[0] for edge in edges], dtype=np.int64)
        self.needed = np.array([edge[1] for edge in edges], dtype=np.int64)
        # Indexed by answer; the negative codes count from the end of a row.
        self.accepts: Mask = np.zeros((len(edges), limits.ANSWERS - UNASKED), dtype=bool)
        for row, (_, needed, wanted) in zip(self.accepts, edges, strict=True):
            names = set(map(answer_name, wanted))
            row[[number for number, name in enumerate(answers_of(questions[needed])) if name in names]] = True
            row[UNKNOWN] = UNKNOWN_ANSWER in names
        self._locked, self._first_edges = np.unique(self.waiting, return_index=True)
        self.unlocks: Mask = np.isin(np.arange(len(questions)), self.needed)  # whether another waits for it

    def __bool__(self) -> bool:
        return bool(len(self.needed))

    def met(self, answers: Codes) -> Mask:
        """Whether each question's needs are met. An answer whose own needs are not unlocks nothing.

        answers: (sessions, questions). Returns the same shape.
        """
        return self._spread(self._given(answers))

    def within_reach(self, answers: Codes) -> Mask:
        """Whether each question's needs are met, or could be by answers still to come."""
        return self._spread(self._given(answers) | (answers[:, self.needed] == UNASKED))

    def _given(self, answers: Codes) -> Mask:
        return self.accepts[np.arange(len(self.needed)), answers[:, self.needed]]

    def _spread(self, given: Mask) -> Mask:
        met = np.ones((len(given), len(self.unlocks)), dtype=bool)
        met[:, self._locked] = False
        while True:
            unlocked = np.logical_and.reduceat(given & met[:, self.needed], self._first_edges, axis=1)
            if np.array_equal(unlocked, met[:, self._locked]):
                return met
            met[:, self._locked] = unlocked
