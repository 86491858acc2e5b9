"""Delimited text as a table: its header found, its cells trimmed, its rows numbered as a spreadsheet does."""

import csv
import io
import itertools
import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from asknext import limits
from asknext.errors import InvalidError, TooLargeError
from asknext.files.cells import is_question, key
from asknext.files.reading import counted, listed, quoted

_DELIMITERS = "\t;,|"  # on a tie, the one that prose holds least wins
_SAMPLE = 50  # rows from which the delimiter and the header are told
_LINES = 2**20  # as many as a spreadsheet has, since it may save them all
_ROWS = 2 * limits.CASES
_COLUMNS = limits.QUESTIONS + 1_000
_MISSING = 5_000_000  # cells that short rows lack, which cost memory here and no bytes in the file
_SHARED = 100_000  # different cells
_TOTAL = re.compile(
    r"(grand |sub)?(totals?|sum|summe|gesamt)\b[\s:\d]*(rows|records|tickets)?", re.IGNORECASE
)

Rows = dict[int, list[str]]  # by number, from 1


@dataclass(frozen=True)
class Table:
    """A header, and the rows under it that hold something. Every row is as long as the header."""

    header: list[str]
    rows: Rows
    header_row: int
    delimiter: str
    notes: list[str]

    def columns(self, heading: str, option: str) -> list[int]:
        """The columns that an option names."""
        found = [at for at, name in enumerate(self.header) if name == heading]
        found = found or [at for at, name in enumerate(self.header) if key(name) == key(heading) != ""]
        if not found:
            raise InvalidError(
                f"{option} names {quoted(heading)}, but the columns are {listed(self.header)}."
            )
        return found


def table_of(text: str, known: Collection[str] = ()) -> Table:
    """The table in delimited text. `known` holds the keys of headings that mark its header."""
    if declared := re.match(r'"?sep=([^\w\s"]|\t)"?[;,]*\r?\n', text):  # Excel shows no row for this line
        text, delimiter = text[declared.end() :], declared[1]
    else:
        delimiter = _delimiter(text[: csv.field_size_limit()])
    rows = _filled_rows(text, delimiter)
    if not rows:
        raise InvalidError("the file is empty.")
    start = _header_row(dict(itertools.islice(rows.items(), _SAMPLE)), known)
    header = [" ".join(cell.split()) for cell in rows[start]]
    body = {number: row for number, row in rows.items() if number > start and row != rows[start]}
    above = sum(number < start for number in rows)
    notes = [f"Left out {counted(above, 'row')} above the header in row {start}."] if above else []
    if footer := _footer(body, len(header)):
        notes.append(f"Left out row {footer}, which sums up the table.")
        del body[footer]
    _square(body, len(header), delimiter)
    return Table(header, body, start, delimiter, notes)


def _split(text: str, delimiter: str, strict: bool) -> Iterator[list[str]]:
    return csv.reader(_lines(text, delimiter), delimiter=delimiter, skipinitialspace=True, strict=strict)


def _lines(text: str, delimiter: str) -> Iterator[str]:
    for line in io.StringIO(text, newline=None):
        if line.count(delimiter) >= _COLUMNS:  # counted before a string is made of each cell
            raise TooLargeError(f"the table has more than the limit of {_COLUMNS:,} columns.")
        yield line


def _delimiter(sample: str) -> str:
    lines = sample.strip().splitlines()[:_SAMPLE]
    parted = [line.rstrip() for line in lines if set(line) & set(_DELIMITERS)]
    if len(parted) < len(lines) and all(map(is_question, parted)):
        return "\t"  # one column of questions, whose commas are their own
    return max(_DELIMITERS, key=lambda each: _fit(sample, each))


def _fit(sample: str, delimiter: str) -> int:
    """How many of the first rows a delimiter splits, with those of the commonest width counted twice."""
    rows = itertools.islice(filter(None, _split(sample, delimiter, strict=False)), _SAMPLE)
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return widths.total() + max(widths.values(), default=0)


class _Trimmed(dict[str, str]):
    """Cells without the space around them. Equal cells share one string, which keeps a large table small."""

    def __missing__(self, cell: str) -> str:
        trimmed = cell.strip().strip("\u200b\ufeff")
        return self.setdefault(cell, trimmed) if len(self) < _SHARED else trimmed


def _filled_rows(text: str, delimiter: str) -> Rows:
    trim = _Trimmed().__getitem__
    rows: Rows = {}
    number = 0
    try:
        for number, cells in enumerate(_split(text, delimiter, strict=True), 1):
            if number > _LINES or len(rows) > _ROWS:
                raise TooLargeError(f"the table has more than the limit of {_ROWS:,} rows.")
            if any(cells) and any(row := list(map(trim, cells))):
                rows[number] = row
    except csv.Error as error:
        raise InvalidError(
            f"a cell's quotes do not pair up, or it is too long ({error}).", f"row {number + 1}"
        ) from None
    return rows


def _header_row(rows: Rows, known: Collection[str]) -> int:
    """The first row that is about as full as any. Titles and remarks above it fill a cell or two."""
    filled = {number: len(set(row) - {""}) for number, row in rows.items()}
    most = max(filled.values())
    first = next(number for number in rows if filled[number] > most / 2)
    marked = (
        number
        for number, row in rows.items()
        if (number <= first or filled[first] <= 2)
        and (filled[number] > 1 or number >= first or len(row) == 1 == number)
        and any(key(cell) in known for cell in row)
    )
    return next(marked, first)


def _footer(body: Rows, width: int) -> int | None:
    last = max(body, default=None)
    return last if last and width > 1 and _TOTAL.fullmatch(next(filter(None, body[last]))) else None


def _square(body: Rows, width: int, delimiter: str) -> None:
    """Make every row as long as the header. A lone column's cells may hold the delimiter unquoted."""
    if sum(max(width - len(row), 0) for row in body.values()) > _MISSING:
        raise TooLargeError(f"the rows are shorter than the header by more than {_MISSING:,} cells in all.")
    for number, row in body.items():
        if any(row[width:]):
            if width > 1:
                raise InvalidError(
                    f"there are {len(row)} cells under {width} headings. "
                    f"Put quotes around a cell that holds {quoted(delimiter)}.",
                    f"row {number}",
                )
            row[0] = f"{delimiter} ".join(filter(None, row))
        row[width:] = []
        row += [""] * (width - len(row))
