"""Real people as users: tables of their ratings, and of their cases."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from asknext.arrays import UNKNOWN, Ints, Mask
from asknext.errors import InvalidError
from asknext.files import Options, cells, read_table
from asknext.files.case_table import LABEL_HEADINGS
from asknext.pool import Pool
from asknext_lab.truths import Cases, cases_of

_KNOWN_COLUMN = "selfreported"  # the questions answered at the start, joined by |
_BLANKS = {"no": "no", "unknown": "unknown", "answer": "not mentioned"}


class Likes(NamedTuple):
    """Who liked what."""

    headings: list[str]
    likes: Mask  # (people, headings)


def read_likes(path: Path, like: float) -> Likes:
    """A row for each person, their id first. A rating of `like` or more is a like, and a blank is not."""
    header, rows = _read(path)
    likes = np.zeros((len(rows), len(header) - 1), dtype=bool)
    for liked, (person, *ratings) in zip(likes, rows, strict=True):
        try:
            liked[:] = [bool(cell) and float(cell.replace(",", ".")) >= like for cell in ratings]
        except ValueError:
            raise InvalidError(
                f"the row of {person!r} holds a rating that is no number.", path.name
            ) from None
    return Likes(header[1:], likes)


def read_cases(path: Path, pool: Pool, options: Options) -> Cases:
    """A table's cases in the terms of `pool`. Columns that are no question of the pool are left out."""
    header, rows = _read(path)
    if not pool.causes:
        raise InvalidError("cases are played against a pool with hypotheses, and this has none.", "cases")
    columns = dict(zip(map(cells.key, header), zip(*rows, strict=True), strict=True))
    wanted = [cells.key(options.label)] if options.label else LABEL_HEADINGS
    labels = next((columns[heading] for heading in wanted if heading in columns), None)
    if labels is None:
        raise InvalidError(f"name the column of {path.name} that holds the causes.", "label")
    positions = {question.text: at for at, question in enumerate(pool.questions)} | pool.positions
    if not positions.keys() & set(header):
        raise InvalidError(f"no column of {path.name} is a question of the pool.", "cases")

    had_gaps = (cases_of(pool, pool.edition.spec.cases).answers == UNKNOWN).any(axis=0)
    answers = np.full((len(rows), len(pool)), UNKNOWN, dtype=np.int8)
    for heading, column in zip(header, zip(*rows, strict=True), strict=True):
        if (at := positions.get(heading)) is not None:
            answers[:, at] = _answers(
                column, pool.answers[at], options.blank or ("unknown" if had_gaps[at] else "")
            )
    names = (pool.causes.texts, pool.causes.ids)
    causes = {name.casefold(): number for each in names for number, name in enumerate(each)}
    known = [cell.split("|") for cell in columns.get(_KNOWN_COLUMN, [""] * len(rows))]
    return Cases(
        np.array([causes.get(label.casefold(), -1) for label in labels]),
        answers,
        _padded([[positions[name] for name in row if name in positions] for row in known]),
    )


def _answers(column: Sequence[str], answers: Sequence[str], blank: str) -> list[int]:
    """A column's answers by position. Unless `blank` says otherwise, a blank among only yeses is no."""
    numbers = {answer.casefold(): number for number, answer in enumerate(answers)}
    filled = {cell: cell.casefold() for cell in set(column) if cell.casefold() not in cells.EMPTY}
    words = {
        cell: word if word in numbers else cells.YES_OR_NO.get(word, word) for cell, word in filled.items()
    }
    empty = _BLANKS[blank or ("no" if set(words.values()) <= {"yes"} else "unknown")]
    return [numbers.get(words.get(cell, empty), UNKNOWN) for cell in column]


def _padded(rows: list[list[int]]) -> Ints:
    width = max(map(len, rows))
    return np.array([row + [-1] * (width - len(row)) for row in rows], dtype=np.int64)


def _read(path: Path) -> tuple[list[str], list[list[str]]]:
    header, *rows = read_table(path.read_bytes(), path.name)
    if not rows or len(header) < 2:
        raise InvalidError("a table needs a header, at least one row, and at least two columns.", path.name)
    return header, rows
