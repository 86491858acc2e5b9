"""A pool's past cases as arrays, and what they say of each hypothesis on average."""

from collections.abc import Mapping
from itertools import chain, islice
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from asknext.arrays import UNKNOWN, Array, Ints
from asknext.spec import Answer, answer_name

if TYPE_CHECKING:
    from asknext.pool import Pool

_SMOOTHINGS = 2.0 ** np.arange(-1, 8)  # cases
_SMOOTHING_DOUBT = 0.3  # the log-probability that a smoothing loses, a squared step of e away from 1
_CELLS = 2**20  # numbers worked on at a time


class Cases(NamedTuple):
    """Cases in a shuffled order that is the same every time, so that any run of them is a fair sample."""

    causes: Ints  # (cases,)
    answers: NDArray[np.int8]  # (cases, questions)

    def rows(self, rows: Ints | slice) -> Cases:
        """Some of the cases."""
        return Cases(self.causes[rows], self.answers[rows])

    def counts(self, hypotheses: int, answers: int) -> Array:
        """(hypotheses, answers, questions): how often each answer was given."""
        counts = np.zeros((hypotheses, answers, self.answers.shape[1]))
        for cause in np.unique(self.causes):
            said = self.answers[self.causes == cause]
            counts[cause] = [(said == answer).sum(axis=0, dtype=np.int32) for answer in range(answers)]
        return counts


def read_cases(pool: Pool, numbers: Mapping[str, int]) -> Cases:
    """The pool's `cases`. A question that one leaves out has its `blank`, or else is unknown."""
    cases, cells = pool.edition.spec.cases, _Cells(pool)
    cases = [cases[at] for at in np.random.default_rng(0).permutation(len(cases)).tolist()]
    blanks = [UNKNOWN if q.blank is None else cells[str(q.id), q.blank] % 256 - 1 for q in pool.questions]
    answers = np.tile(np.array(blanks, dtype=np.int8), (len(cases), 1))
    said = map(cells.__getitem__, chain.from_iterable(case.answers.items() for case in cases))
    step = max(1, _CELLS // max(len(pool), 1))
    for first in range(0, len(cases), step):
        sizes = [len(case.answers) for case in cases[first : first + step]]
        columns, codes = np.divmod(np.fromiter(islice(said, sum(sizes)), dtype=np.int64), 256)
        answers[np.repeat(first + np.arange(len(sizes)), sizes), columns] = codes - 1
    return Cases(np.array([numbers[case.hypothesis] for case in cases], dtype=np.int64), answers)


def smoothing(counts: Array, overall: Array) -> Array:
    """(questions,): how many overall answers to add to a hypothesis's own, to best predict a case left out.

    It is large where hypotheses differ only by chance, and small where they settle the answer.
    """
    fits = np.zeros((len(_SMOOTHINGS), overall.shape[1]))
    added = _SMOOTHINGS.reshape(-1, 1, 1)
    for seen in counts:
        others, all_others = np.maximum(seen - 1, 0), np.maximum(seen.sum(axis=0) - 1, 0)
        chances = (others + added * overall) / (all_others + added)
        fits += (seen * np.log(chances, out=chances, where=seen > 0)).sum(axis=1)
    return np.asarray(_SMOOTHINGS[(fits - _SMOOTHING_DOUBT * np.log(added[:, 0]) ** 2).argmax(axis=0)])


class _Cells(dict[tuple[str, Answer], int]):
    """A question and its answer as one number: the position × 256, plus 1 more than the answer's number."""

    def __init__(self, pool: Pool) -> None:
        self.pool = pool

    def __missing__(self, said: tuple[str, Answer]) -> int:
        position = self.pool.positions[said[0]]
        self[said] = position * 256 + 1 + self.pool.answer_number(position, answer_name(said[1]))
        return self[said]
