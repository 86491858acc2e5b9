"""A pool's past cases as arrays."""

from collections.abc import Mapping
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from asknext.arrays import Array, Codes, Ints, Mask
from asknext.pools.answers import UNASKED, UNKNOWN, answer_name
from asknext.pools.questions import Questions
from asknext.pools.spec import Answer

_CELLS = 2**20  # numbers worked on at a time
_CODES = 256  # more than any question has


class Cases(NamedTuple):
    """Causes, and the answers that went with them. A question that a case never met is UNASKED."""

    causes: Ints  # (cases,)
    answers: Codes  # (cases, questions)

    def rows(self, rows: Ints | Mask | slice) -> Cases:
        """Some of the cases."""
        return Cases(self.causes[rows], self.answers[rows])

    def only(self, questions: Mask) -> Cases:
        """As if no other question had been asked."""
        return Cases(self.causes, np.where(questions, self.answers, np.int8(UNASKED)))

    def shuffled_with(self, more: Cases | None) -> Cases:
        """Both in a shuffled order that is the same every time, so that any run of them is a fair sample."""
        both = self
        if more:
            both = Cases(
                np.concatenate([self.causes, more.causes]), np.concatenate([self.answers, more.answers])
            )
        return both.rows(np.random.default_rng(0).permutation(len(both.causes)))

    def are_whole(self) -> Mask:
        """(cases,): those that were asked every question that any case was."""
        asked = self.answers != UNASKED
        return np.asarray(asked.sum(axis=1) == np.count_nonzero(asked.any(axis=0)))

    def asked(self, hypotheses: int) -> Array:
        """(hypotheses, questions): how often each question was asked."""
        asked = np.zeros((hypotheses, self.answers.shape[1]))
        for cause in np.unique(self.causes):
            asked[cause] = (self.answers[self.causes == cause] != UNASKED).sum(axis=0, dtype=np.int32)
        return asked

    def counts(self, hypotheses: int, answers: int) -> Array:
        """(hypotheses, answers, questions): how often each answer was given."""
        counts = np.zeros((hypotheses, answers, self.answers.shape[1]))
        for cause in np.unique(self.causes):
            given = self.answers[self.causes == cause]
            counts[cause] = [(given == answer).sum(axis=0, dtype=np.int32) for answer in range(answers)]
        return counts


def read_cases(pool: Questions, numbers: Mapping[str, int]) -> Cases:
    """The pool's `cases`. A question that one leaves out has its `blank`, or else is unknown.

    A question that no case answers was never asked: it is newer than the cases.
    """
    cases = pool.revision.spec.cases
    blanks = [
        UNKNOWN if question.blank is None else kind.code(answer_name(question.blank))
        for question, kind in zip(pool.questions, pool.kinds, strict=True)
    ]
    answers = np.tile(np.array(blanks, dtype=np.int8), (len(cases), 1))
    cells = map(_Cells(pool).__getitem__, chain.from_iterable(case.answers.items() for case in cases))
    step = max(1, _CELLS // max(len(pool), 1))
    for first in range(0, len(cases), step):
        sizes = [len(case.answers) for case in cases[first : first + step]]
        columns, offsets = np.divmod(np.fromiter(islice(cells, sum(sizes)), dtype=np.int64), _CODES)
        rows = np.repeat(first + np.arange(len(sizes)), sizes)
        answers[rows, columns] = offsets + UNKNOWN
    answers[:, answers.max(axis=0, initial=UNKNOWN) < 0] = UNASKED
    return Cases(np.array([numbers[case.hypothesis] for case in cases], dtype=np.int64), answers)


class _Cells(dict[tuple[str, Answer], int]):
    """A question and its answer as one number, worked out once for each pair that occurs."""

    def __init__(self, pool: Questions) -> None:
        self.pool = pool

    def __missing__(self, given: tuple[str, Answer]) -> int:
        question, answer = given
        position = self.pool.positions[question]
        code = self.pool.kinds[position].code(answer_name(answer))
        self[given] = position * _CODES + code - UNKNOWN
        return self[given]
