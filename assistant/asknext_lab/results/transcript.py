"""What happened in a wave's sessions."""

import numpy as np

from asknext.arrays import NO_RATING, Array, Ints, Mask
from asknext.pools.answers import UNASKED
from asknext_lab.users.visitors import Visitors


class Transcript:
    """Arrays by turn and session. Once a session has ended, its questions are -1 and its belief stays put."""

    def __init__(self, who: Visitors, causes: Ints, turns: int) -> None:
        self.who, self.causes = who, causes
        shape = (turns, len(who))
        self.questions: Ints = np.full(shape, -1)
        self.answers: Ints = np.full(shape, UNASKED)
        self.useful: Mask = np.zeros(shape, dtype=bool)  # in truth, whatever the rating says
        self.ratings: Ints = np.full(shape, NO_RATING)
        self.surprise: Array = np.zeros(shape)
        self.utility: Array = np.zeros(shape)  # the assistant's forecast of `useful`

        # With hypotheses: the belief after 0, 1, … turns.
        shape = (turns + 1, len(who))
        self.leader: Ints = np.full(shape, -1)
        self.confidence: Array = np.zeros(shape)  # the leader's probability
        self.entropy: Array = np.zeros(shape)
        self.decision: Ints = np.full(len(who), -1)  # the best one at the end

        # The first time that a session was done: why, and after how many turns.
        self.stop: Ints = np.zeros(len(who), dtype=np.int64)
        self.stopped_after: Ints = np.full(len(who), turns)

    @property
    def asked(self) -> Mask:
        """The turns that took place."""
        return self.questions >= 0

    @property
    def insight(self) -> Array:
        """The insight that people really gained, whether or not they said so."""
        return self.surprise * self.useful

    @property
    def right(self) -> Mask:
        """Whether the leading hypothesis is the true one, after 0, 1, … turns."""
        return np.asarray(self.leader == self.causes)
