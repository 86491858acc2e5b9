"""All that a pool has learned."""

import copy
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from asknext.arrays import Array, Ints
from asknext.learning import keys, q_learning
from asknext.learning.answers import Forecast
from asknext.learning.crowd import GROUP_WEIGHT, TOPIC_WEIGHT, Crowd, estimate_crowd
from asknext.learning.increments import Increments
from asknext.learning.keys import Signal
from asknext.learning.sums import Shape, Sums

if TYPE_CHECKING:
    from asknext.pool import Pool

# How far each signal is trusted at first, and what that is worth: a weight of 1 is about 100 ratings.
_FIRST_TRUST = {
    Signal.ENTHUSIASM: (1.0, 4.0),
    Signal.TOPIC: (0.6, 4.0),
    Signal.OWN: (1.0, 2.0),
    Signal.PEERS: (1.1, 4.0),
    Signal.GOALS: (1.0, 2.0),
    Signal.MATCH: (1.0, 1.0),
    Signal.ORDER: (0.45, 1.0),
}
_MOST_TRUST = 2.0
_BYTES_PER_QUESTION = 100  # of the arrays that say where it lies, and those worked out for it
_BYTES_PER_ANSWER = 25
_BYTES_PER_POOL = 20_000


class Counts(NamedTuple):
    """How often each question was asked, rated, and rated useful. These never fade."""

    asked: Ints
    rated: Ints
    useful: Ints


class Learning:
    """A pool's sums, and what follows from them. All of it depends on the increments applied alone."""

    # Worked out when first needed.
    _crowd: Crowd | None = None
    _trust: list[float] | None = None
    _prospects: Array | None = None
    _forecast: Forecast | None = None

    def __init__(self, pool: Pool) -> None:
        self.pool = pool
        self.shared_slots = max((pool.base or pool).edition.layout.allocated, 1)
        buckets = min(self.shared_slots, keys.BUCKETS)
        answers = int(pool.answer_slots.max(initial=0)) + 1
        self.sums = Sums(Shape(pool.slots, answers, len(pool.group_names) + 1, buckets))

        # Where each question lies in the tables.
        self.rows = keys.of_slots(pool.slots)
        self.places = np.array([pool.slots, pool.groups + 1, pool.slots % buckets])
        _, self.groups, self.buckets = self.places  # together, so that one look-up finds all three
        self.buckets_are_positions = np.array_equal(pool.slots, np.arange(buckets))
        self.shared = (pool.slots >= 0).astype(float)
        self.states = np.append(self.groups, 0)  # by the last question, which is -1 at the start
        has_topics, on_offer = len(pool.topic_names) > 1, pool.shown & (self.groups > 0)
        self._topics = (pool.topics, TOPIC_WEIGHT) if has_topics else (self.groups, GROUP_WEIGHT)
        self._sizes = np.bincount(self.groups[on_offer], minlength=self.sums.shape.groups)
        self._by_slot = pool.slots.argsort()

    def apply(self, *increments: Increments) -> None:
        """Learn, or unlearn."""
        for each in increments:
            counted = self.sums.add(each)
            if self._forecast:
                self._forecast.outdate(counted // self.sums.counts.shape[1])
        self._crowd = self._trust = self._prospects = None

    def plus(self, increments: Increments) -> Learning:
        """A copy that has learned these too."""
        other = copy.copy(self)
        other.sums, other._forecast = self.sums.copy(), None
        other.apply(increments)
        return other

    def totals(self) -> Increments:
        """Everything applied so far, even to questions that this pool lacks."""
        return self.sums.totals()

    @property
    def nbytes(self) -> int:
        """About the memory that it takes."""
        worked_out = _BYTES_PER_QUESTION * len(self.pool) + _BYTES_PER_ANSWER * self.pool.prior.size
        return _BYTES_PER_POOL + self.sums.nbytes + worked_out

    @property
    def counts(self) -> Counts:
        ratings, answers = self.sums.counts[:, 0], self.sums.counts[:, 1:]
        return Counts(*np.array([answers.imag.sum(axis=1), ratings.imag, ratings.real], dtype=np.int64))

    @property
    def predicted(self) -> Array:
        """(questions, answers): the probability of each answer, in a pool without hypotheses."""
        return self._fresh_forecast().predicted

    @property
    def expected_surprise(self) -> Array:
        """(questions,): in bits, in a pool without hypotheses."""
        return self._fresh_forecast().expected_surprise

    @property
    def crowd(self) -> Crowd:
        """How often each question helps, whoever is asked."""
        if self._crowd is None:
            self._crowd = estimate_crowd(self.sums, *self._topics)
        return self._crowd

    @property
    def trust(self) -> list[float]:
        """By signal: the slope of ratings on it. One that foretells nothing falls to 0."""
        if self._trust is None:
            rows = zip(self.sums.overall[: len(Signal)].tolist(), _FIRST_TRUST.values(), strict=True)
            slopes = [(tally.real + first * worth) / (tally.imag + worth) for tally, (first, worth) in rows]
            self._trust = [0.0 if slope < 0 else min(slope, _MOST_TRUST) for slope in slopes]
        return self._trust

    @property
    def bucket_shares(self) -> Array:
        """(questions,): how far its bucket speaks for each. A shared one speaks for the much rated."""
        return self.shared if self.shared_slots <= keys.BUCKETS else self.shared * self.crowd.certainty

    @property
    def prospects(self) -> Array:
        """(groups,): the bit·utils by which each betters the turns after it, as far as order is trusted."""
        if self._prospects is None:
            trust = min(self.trust[Signal.ORDER], 1.0)
            self._prospects = trust * q_learning.prospects(self.sums.cells, self._sizes)
        return self._prospects

    def q_values(self) -> Array:
        """(groups + 1, groups): the Q-table in bit·utils. The last row is the start of a session."""
        return np.roll(q_learning.settled_values(self.sums.cells, self._sizes), -1, axis=0)[:, 1:]

    def positions(self, slots: Ints) -> Ints:
        """Each slot's question. For a slot that the pool lacks, it is some other question."""
        return self._by_slot.take(self.pool.slots.searchsorted(slots, sorter=self._by_slot), mode="clip")

    def _fresh_forecast(self) -> Forecast:
        if self._forecast is None:
            self._forecast = Forecast(self.pool)
        return self._forecast.refreshed(self.sums.counts)
