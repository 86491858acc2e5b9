"""A pool's tallies in one array, with a view of it for each table."""

from dataclasses import replace

import numpy as np

from asknext.arrays import Array, Ints
from asknext.learning.statistics import keys
from asknext.learning.statistics.delta import EMPTY, Delta
from asknext.learning.statistics.layout import DenseLayout
from asknext.learning.statistics.matrices import SymmetricMatrix
from asknext.learning.statistics.tally import Tally

_ALARM_HALVINGS = 2  # when the CUSUM reaches its threshold. Stored deltas are read by this: never change it


class Statistics:
    """What deltas add up to. It does not matter in which order or in which batches they come.

    The decay epoch is that of the newest delta, plus the halvings that the deltas of that epoch call for:
    none, one or two, however many call. So concurrent ratings take one step of forgetting between them.
    """

    slopes: Tally  # (signals,)
    pool_rate: Tally  # a single one, as is the next
    raters: Tally
    rate_by_answer: Tally  # (2,): after another answer, and after a yes
    order_effects: Tally  # (groups, next groups), as are the next three
    rewards: Tally
    continuations: Tally
    textbook: Tally
    pairs: SymmetricMatrix  # (buckets, buckets)
    goal_words: Tally  # (words or 0, buckets)
    rates: Tally  # (questions,): ratings net of the signals, weighted by their raters
    ratings: Tally  # (questions,): plain counts, which never decay
    unanswered: Array  # (questions,): counts
    answers: Array  # (questions, answer slots): counts
    answer_discounts: Array  # the same shape: by how much less than their number those answers count

    def __init__(self, layout: DenseLayout) -> None:
        self.decay_epoch = 0  # how often what decays has been halved
        self._newest_epoch = 0  # of any delta: halvings up to there are never taken back
        self._lay_out(layout)

    def add(self, delta: Delta) -> Ints:
        """Add a delta, and return the positions of the questions whose counts it changed."""
        if delta.decay_epoch > self._newest_epoch:
            self._newest_epoch = delta.decay_epoch
            self._expiring.total[:] = self._expiring.weight[:] = 0
        if delta.decay_epoch != self.decay_epoch:
            self._decay_to(max(self.decay_epoch, self._newest_epoch))
            delta = delta.decayed_to(self._newest_epoch).rescaled_to(self.decay_epoch)
        places = self.layout.places(delta.keys)
        np.add.at(self._all.total, places, delta.tally.total)
        np.add.at(self._all.weight, places, delta.tally.weight)
        if np.count_nonzero(places < 0):
            self._array[:, -1] = 0
            self._set_aside(delta[places < 0])
            places = self.layout.places(delta.keys)
        self._decay_to(self._due_epoch())
        in_counts = places - self._first_count
        return in_counts[in_counts >= 0] // self._counts_width

    def totals(self) -> Delta:
        """One delta that makes these statistics."""
        placed = Delta(self.layout.keys(), self._all[:-1], self.decay_epoch).nonzero()
        unplaced = self._unplaced.rescaled_to(self.decay_epoch)
        return Delta.merge([placed, unplaced]).rescaled_to(self._newest_epoch)

    def copy(self) -> Statistics:
        other = Statistics(self.layout)
        other._array[:] = self._array
        other.decay_epoch, other._newest_epoch = self.decay_epoch, self._newest_epoch
        other._unplaced = self._unplaced
        return other

    @property
    def shortfall(self) -> float:
        """Page's CUSUM in units of its threshold. It starts again from 0 after each halving."""
        return self._expiring.total.item(0) if self.decay_epoch == self._newest_epoch else 0.0

    @property
    def nbytes(self) -> int:
        return self._array.nbytes + 4 * self._unplaced.keys.nbytes

    def _lay_out(self, layout: DenseLayout) -> None:
        blocks = layout.blocks()
        size = sum(block.size for block in blocks.values())
        self.layout = layout
        self._array = np.zeros((2, size + 1))  # the last place takes what has no other
        self._all = Tally(*self._array)
        self._unplaced = EMPTY  # such as the learning of a question that has been removed
        self._first_count, self._counts_width = size - blocks["counts"].size, blocks["counts"].width

        tables, start = {}, 0
        for name, block in blocks.items():
            rows = self._array[:, start : start + block.size]
            tables[name] = Tally(*rows.reshape(2, len(block.first_keys), block.width))
            start += block.size
        overall, lasting = tables["overall"][0], tables["lasting"][0]
        self.slopes = overall[: keys.SIGNALS]
        self.pool_rate = overall[keys.POOL_RATE, ...]  # the dots make it a view
        self.rate_by_answer = overall[keys.RATE_BY_ANSWER :]
        self._lasting_totals = lasting.total
        self.raters = lasting[keys.RATERS - keys.HALF, ...]
        self._expiring = lasting[keys.SHORTFALL - keys.HALF :]
        self.order_effects = tables["transitions"][:, keys.ORDER_EFFECT :: 3]
        self.rewards = tables["transitions"][:, keys.REWARD :: 3]
        self.continuations = tables["transitions"][:, keys.CONTINUATION :: 3]
        self.textbook = tables["textbook"]
        self.pairs = SymmetricMatrix(tables["pairs"])
        self.goal_words = tables["goals"]
        self.rates = tables["rates"][:, 0]
        self.ratings = tables["counts"][:, 0]
        self.unanswered, self.answers = tables["counts"].weight[:, 1], tables["counts"].weight[:, 2:]
        self.answer_discounts = tables["counts"].total[:, 2:]

    def _set_aside(self, unplaced: Delta) -> None:
        """Keep what has no place, or make room for it if it is the first about goals."""
        self._unplaced = Delta.merge([self._unplaced, unplaced])
        about_goals = (unplaced.keys >= keys.GOALS) & (unplaced.keys < keys.QUESTIONS)
        if not self.layout.words and about_goals.any():
            totals = self.totals()
            self.decay_epoch = self._newest_epoch
            self._lay_out(replace(self.layout, words=keys.WORDS))
            self.add(totals)

    def _due_epoch(self) -> int:
        format_1_epoch, _, shortfall, votes = self._lasting_totals.tolist()
        halvings = _ALARM_HALVINGS if shortfall >= 1 else int(votes > 0)
        return max(self._newest_epoch + halvings, int(format_1_epoch))

    def _decay_to(self, epoch: int) -> None:
        if epoch != self.decay_epoch:
            self._array[:, :-1][:, keys.decays(self.layout.keys())] *= 2.0 ** (self.decay_epoch - epoch)
            self.decay_epoch = epoch
