"""A pool's questions as the items of a recommender: where each lies in the tables of statistics."""

import numpy as np

from asknext.arrays import Array, Ints, Mask
from asknext.learning.statistics import keys
from asknext.learning.statistics.layout import DenseLayout
from asknext.pools.questions import Questions


class Items:
    """The arrays are (questions,), unless they say otherwise."""

    def __init__(self, pool: Questions) -> None:
        shared_layout = (pool.base or pool).revision.layout
        self.slots: Ints = pool.slots
        self.rows: Ints = keys.question(pool.slots)  # the first key of each
        self.shared: Array = (pool.slots >= 0).astype(float)  # 0 for a user's private question
        self.shared_slots = max(shared_layout.allocated, 1)

        self.bucket_count = min(self.shared_slots, keys.BUCKETS)
        self.buckets: Ints = pool.slots % self.bucket_count
        self.buckets_are_positions = np.array_equal(pool.slots, np.arange(self.bucket_count))
        in_use = keys.buckets_of(shared_layout.known_slots())
        self.purged_buckets: Mask | None = None if in_use[: self.bucket_count].all() else ~in_use

        self.topic_count = len(shared_layout.groups) + 1
        self.topics: Ints = pool.group_numbers + 1  # 0 is for a private topic
        self.group_count = len(pool.group_names) + 1
        self.groups: Ints = pool.groups + 1  # 0 is for a topic that has no row in the Q-table
        self.states: Ints = np.append(self.groups, 0)  # by the last question, which is -1 at the start
        self._has_row: Mask | None = None if self.groups.all() else np.append(self.groups > 0, True)
        on_offer = pool.shown & (self.groups > 0)
        self.group_sizes: Ints = np.bincount(self.groups[on_offer], minlength=self.group_count)  # (groups,)

        answers = int(pool.answer_slots.max(initial=0)) + 1
        self.layout = DenseLayout(pool.slots, answers, self.group_count, self.bucket_count)
        self._in_slot_order = pool.slots.argsort()

    def __len__(self) -> int:
        return len(self.slots)

    def transition_weights(self, previous: Ints, questions: Ints, weights: Array) -> Array:
        """The weights, but 0 for a step to or from a topic that has no row in the Q-table."""
        if self._has_row is None:
            return weights
        return weights * (self._has_row.take(previous) & self._has_row.take(questions))

    def positions(self, slots: Ints) -> Ints:
        """Each slot's question. For a slot that the pool lacks, it is some other question."""
        ranks = self.slots.searchsorted(slots, sorter=self._in_slot_order)
        return self._in_slot_order.take(ranks, mode="clip")
