"""A session's outcome as it is stored: in slots and not in names, so that no edit can mislead it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from asknext.arrays import Ints
from asknext.pools.answers import UNKNOWN, answer_name
from asknext.pools.questions import Questions
from asknext.pools.spec import Case

_ANSWER_SLOTS = 128
_UNKNOWN_SLOT = _ANSWER_SLOTS - 1
_CELL = np.dtype("<u4")  # a question's slot × 128, plus its answer's


class Outcome(Struct, array_like=True, frozen=True):
    """What a session turned out to be, and the replies that it got. It says nothing of other questions."""

    cause: str
    generation: int  # of the pool when the cause had that name: see `pools.causes`
    answers: bytes
    voter: str = ""  # the user who reported it with their own token; empty if it counts fully


class Replies(NamedTuple):
    """The replies of some outcomes, one after another."""

    outcomes: Ints  # which of them each belongs to
    questions: Ints
    codes: Ints


def pack_replies(pool: Questions, questions: Ints, codes: Ints) -> bytes:
    """The answers and the "unknown"s among these replies. Open and private questions stay out."""
    kept = (codes >= UNKNOWN) & ~pool.is_open[questions] & (pool.slots[questions] >= 0)
    questions, codes = questions[kept], codes[kept]
    answer_slots = np.where(codes == UNKNOWN, _UNKNOWN_SLOT, pool.answer_slots[questions, codes])
    return np.sort(pool.slots[questions] * _ANSWER_SLOTS + answer_slots).astype(_CELL).tobytes()


def unpack_replies(pool: Questions, outcomes: Sequence[Outcome]) -> Replies:
    """Their replies in the pool's present terms. A question or an answer that it lacks is passed over."""
    cells = np.frombuffer(b"".join([each.answers for each in outcomes]), _CELL).astype(np.int64)
    owners = np.repeat(np.arange(len(outcomes)), [len(each.answers) // _CELL.itemsize for each in outcomes])
    distinct, places = np.unique(cells, return_inverse=True)
    meanings = np.array([_meaning(pool, cell) for cell in distinct.tolist()], dtype=np.int64).reshape(-1, 2)
    questions, codes = meanings[places].T
    kept = questions >= 0
    return Replies(owners[kept], questions[kept], codes[kept])


def outcome_from_format_1(pool: Questions, case: Case) -> Outcome:
    """Format 1 kept an outcome as a case, under the names of the time."""
    layout, cells = pool.revision.layout, []
    for name, answer in case.answers.items():
        position = pool.by_slot.get(layout.first_slot(name), -1)
        if position >= 0 and (code := pool.kinds[position].code(answer_name(answer))) >= 0:
            cells.append((position, code))
    questions, codes = np.array(cells, dtype=np.int64).reshape(-1, 2).T
    return Outcome(case.hypothesis, 0, pack_replies(pool, questions, codes))


def _meaning(pool: Questions, cell: int) -> tuple[int, int]:
    """A cell's question and code. The question is -1 if the pool lacks either."""
    slot, answer_slot = divmod(cell, _ANSWER_SLOTS)
    position = pool.by_slot.get(slot)
    if position is None or pool.is_open[position]:
        return -1, 0
    if answer_slot == _UNKNOWN_SLOT:
        return position, UNKNOWN
    answer_slots = pool.answer_slots[position, : pool.outcomes[position]].tolist()
    return (position, answer_slots.index(answer_slot)) if answer_slot in answer_slots else (-1, 0)
