"""Real people as users: tables of their ratings, and of their cases."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from asknext.arrays import Mask
from asknext.errors import InvalidError
from asknext.files import read_table
from asknext.pool import Pool
from asknext.spec import Case

KNOWN_COLUMN = "self_reported"  # the questions answered at the start, joined by |


class Likes(NamedTuple):
    """Who liked what."""

    headings: list[str]
    likes: Mask  # (people, headings)


def read_likes(path: Path, like: float) -> Likes:
    """A table with a row for each person, their id first. A rating of `like` or more is a like; a blank is not."""
    header, rows = _read(path)
    likes = np.zeros((len(rows), len(header) - 1), dtype=bool)
    for number, row in enumerate(rows):
        try:
            likes[number] = [bool(cell) and float(cell.replace(",", ".")) >= like for cell in row[1:]]
        except ValueError as error:
            raise InvalidError(
                f"a rating is a number, but {error}.", f"{path.name}, row {number + 2}"
            ) from None
    return Likes(header[1:], likes)


def read_cases(path: Path, pool: Pool, label: str | None) -> tuple[list[Case], list[list[str]]]:
    """A table's cases in the terms of `pool`, and the questions that each has answered at the start.

    The cause is in the column `label`, or the first. Columns that are no question of the pool are left out.
    """
    header, rows = _read(path)
    ids = {question.text: str(question.id) for question in pool.questions} | {name: name for name in pool.ids}
    if label and label not in header:
        raise InvalidError(f"{path.name} has no column {label!r}.", "label")
    if not ids.keys() & set(header):
        raise InvalidError(f"no column of {path.name} is a question of the pool.", "cases")
    cases, known = [], []
    for row in rows:
        cells = dict(zip(header, row, strict=True))
        answers = {
            ids[name]: _answer(pool, ids[name], cell) for name, cell in cells.items() if cell and name in ids
        }
        cases.append(Case(cells[label or header[0]], answers))
        known.append([ids[name] for name in cells.get(KNOWN_COLUMN, "").split("|") if name in ids])
    return cases, known


def _answer(pool: Pool, question: str, cell: str) -> str | bool:
    spellings = {answer.casefold(): answer for answer in pool.answers[pool.positions[question]]}
    return spellings.get(cell.casefold(), cell)


def _read(path: Path) -> tuple[list[str], list[list[str]]]:
    rows = read_table(path.read_bytes(), path.name)
    if len(rows) < 2 or len(rows[0]) < 2:
        raise InvalidError("a table needs a header, at least one row, and at least two columns.", path.name)
    return rows[0], rows[1:]
