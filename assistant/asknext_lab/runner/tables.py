"""Real people as users: tables of their ratings, and of their cases."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from asknext.arrays import Ints, Mask
from asknext.errors import InvalidError
from asknext.files import Options, cells, load_table
from asknext.files.case_columns import BLANK_ANSWERS, KNOWN_HEADING
from asknext.files.case_table import SPARSE, label_column
from asknext.files.reading import Blank, in_file, quoted
from asknext.files.tables import Table
from asknext.pools.answers import UNKNOWN
from asknext.state.pool import Pool
from asknext_lab.truths import Cases, cases_of


class Likes(NamedTuple):
    """Who liked what."""

    headings: list[str]
    likes: Mask  # (people, headings)


def read_likes(path: Path, like: float) -> Likes:
    """A row for each person, their id first. A rating of `like` or more is a like, and a blank is not."""
    table = _read(path, Options())
    liked = cache(lambda cell: _is_like(cell, like))
    likes: dict[str | int, list[bool]] = {}
    with in_file(path.name):
        for number, (person, *ratings) in table.rows.items():
            try:
                if person in likes:
                    raise InvalidError(
                        f"{quoted(person)} has a row already. "
                        "Give each person one row, with their id first, and each question a column."
                    )
                likes[person or number] = list(map(liked, ratings))
            except InvalidError as error:
                raise InvalidError(error.message, f"row {number}") from None
    return Likes(table.header[1:], np.array(list(likes.values())))


def _is_like(cell: str, like: float) -> bool:
    if cells.is_blank(cell) or cell == "NA":
        return False
    if cell.isalpha() and cell.casefold() in cells.YES_OR_NO:
        return cells.YES_OR_NO[cell.casefold()] == "yes"
    return cells.number(cell, "a rating") >= like


def read_cases(path: Path, pool: Pool, options: Options) -> Cases:
    """A table's cases in the terms of `pool`. Rows without a cause are left out, as are other columns."""
    if not pool.hypotheses:
        raise InvalidError("cases are played against a pool with hypotheses, and this has none.", "cases")
    table = _read(path, options)
    with in_file(path.name):
        label = label_column(table, options.label)
        rows = [row for row in table.rows.values() if label is not None and not cells.is_blank(row[label])]
        if label is None or not rows:
            raise InvalidError("no row names a cause. Name the column that holds them with --label.")
        columns = list(zip(*rows, strict=True))
        questions = _numbers(pool.ids, [each.text for each in pool.questions])
        headed = zip(map(cells.folded, table.header), columns, strict=True)
        answered = {questions[heading]: column for heading, column in headed if heading in questions}
        if not answered:
            raise InvalidError("no column is a question of the pool.")

    causes = _numbers(pool.hypotheses.ids, pool.hypotheses.texts)
    lists = dict(zip(map(cells.key, table.header), columns, strict=True)).get(KNOWN_HEADING, [""] * len(rows))
    known = [map(cells.folded, cell.split("|")) for cell in lists]
    return Cases(
        np.array([causes.get(cells.folded(cell), -1) for cell in columns[label]]),
        _answers(answered, pool, options.blank),
        _padded([[questions[name] for name in names if name in questions] for names in known]),
    )


def _numbers(ids: Sequence[str], texts: Sequence[str]) -> dict[str, int]:
    """Positions by id and by text, however they are typed."""
    return {cells.folded(name): number for names in (texts, ids) for number, name in enumerate(names)}


def _answers(columns: dict[int, tuple[str, ...]], pool: Pool, blank: Blank | None) -> NDArray[np.int8]:
    """(cases, questions). Where the pool's own cases have gaps, a blank is unknown. Else it may be no."""
    counts = {at: Counter(column) for at, column in columns.items()}
    size = len(next(iter(columns.values())))
    blanks = sum(count for each in counts.values() for cell, count in each.items() if cells.is_blank(cell))
    sparse = blanks > SPARSE * size * len(columns)
    had_gaps = (cases_of(pool, pool.revision.spec.cases).answers == UNKNOWN).any(axis=0)
    answers = np.full((size, len(pool)), UNKNOWN, dtype=np.int8)
    for at, column in columns.items():
        numbers = _numbers(pool.answers[at], ())
        folded = {cell: cells.folded(cell) for cell in counts[at] if not cells.is_blank(cell)}
        words = {cell: w if w in numbers else cells.YES_OR_NO.get(w, w) for cell, w in folded.items()}
        means_no = not had_gaps[at] and (sparse or set(words.values()) <= {"yes"})
        empty = BLANK_ANSWERS[blank or ("no" if means_no else "unknown")]
        answers[:, at] = [numbers.get(words.get(cell, empty), UNKNOWN) for cell in column]
    return answers


def _padded(rows: list[list[int]]) -> Ints:
    width = max(map(len, rows))
    return np.array([row + [-1] * (width - len(row)) for row in rows], dtype=np.int64)


def _read(path: Path, options: Options) -> Table:
    table = load_table(path, options)
    if not table.rows or len(table.header) < 2:
        raise InvalidError("a table needs a header, at least one row, and at least two columns.", path.name)
    return table
