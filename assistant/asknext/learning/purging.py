"""Dropping what purged questions and topics had learned, so that no key of theirs stays or comes back."""

from collections.abc import Set

import numpy as np

from asknext.arrays import Ints, Mask
from asknext.learning.statistics import Delta, Update, keys
from asknext.pools.layout import Layout
from asknext.pools.questions import Questions


def without_purged(delta: Delta, layout: Layout, private_slots: Set[int] = frozenset()) -> Delta:
    """The delta without the shared keys that `layout` has no use for, or the rows of `private_slots`.

    Private slots have to be named, as a user's extensions of one pool keep their learning together.
    """
    known = layout.known_slots()
    rows = delta.keys - delta.keys % keys.ROW
    is_shared_question = delta.keys >= keys.QUESTIONS
    dead_rows = (is_shared_question & ~np.isin(rows, _rows(known))) | np.isin(rows, _rows(private_slots))
    dead_cells = _of_dead_buckets(delta.keys, keys.buckets_of(known)) | _of_dead_groups(delta.keys, layout)
    return delta[~(dead_rows | dead_cells)]


def undoing(update: Update, pool: Questions) -> Delta:
    """What takes back one turn's update, as far as no purge has dropped it already."""
    delta, slot = -update.delta(), update.slots.item()
    if slot in pool.by_slot and not pool.may_be_purged:
        return delta
    shared_layout = (pool.base or pool).revision.layout
    if slot in pool.by_slot or slot in shared_layout.known_slots() | pool.revision.layout.known_slots():
        return without_purged(delta, shared_layout)
    in_buckets = _within(delta.keys, keys.PAIRS, keys.QUESTIONS)  # which a later question may have taken over
    return without_purged(delta[~in_buckets], shared_layout, {slot})


def _rows(slots: Set[int]) -> Ints:
    return keys.question(np.fromiter(slots, np.int64, len(slots)))


def _within(wanted: Ints, first: int, end: int) -> Mask:
    return (wanted >= first) & (wanted < end)


def _of_dead_buckets(wanted: Ints, in_use: Mask) -> Mask:
    """Which keys pair a bucket that is out of use with a question or a word."""
    rows, columns = np.divmod(wanted - keys.PAIRS, keys.ROW)
    dead_row = _within(wanted, keys.PAIRS, keys.GOALS) & ~in_use.take(rows, mode="clip")
    dead_column = _within(wanted, keys.PAIRS, keys.QUESTIONS) & ~in_use.take(columns, mode="clip")
    return dead_row | dead_column


def _of_dead_groups(wanted: Ints, layout: Layout) -> Mask:
    """Which keys are Q-table cells that lead to or from a purged group."""
    dead = [number for number, name in enumerate(layout.groups, 1) if name is None]
    rows, columns = np.divmod(wanted - keys.TRANSITIONS, keys.ROW)
    states = rows % keys.GROUPS
    actions = np.where(wanted < keys.TEXTBOOK, columns // 3, columns)
    return _within(wanted, keys.TRANSITIONS, keys.PAIRS) & (np.isin(states, dead) | np.isin(actions, dead))
