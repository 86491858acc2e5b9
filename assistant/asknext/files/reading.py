"""What a reader is told, what it hands back, and how it says where a fault lies."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Literal, NamedTuple

from msgspec import Struct

from asknext.errors import InvalidError
from asknext.pools.spec import PoolSpec

Blank = Literal["no", "unknown", "answer"]

_LISTED = 8  # names in one note; the rest are counted
_ITEM = re.compile(r"\w+\[\d+\]")  # a field such as questions[5]


class Options(Struct, frozen=True):
    """How to read a table. What is not given is worked out from the table."""

    label: str | None = None  # the column that says what each case turned out to be
    ignore: tuple[str, ...] = ()  # columns to leave out
    blank: Blank | None = None  # what an empty cell of a case means


class Reading(NamedTuple):
    """A file's pool, with a preview: what was taken, what was left out, and how blanks were read."""

    spec: PoolSpec
    notes: list[str]


class Draft(NamedTuple):
    """A pool whose rules are still to be checked, and where in its file each part stands."""

    spec: PoolSpec
    notes: list[str]
    places: Mapping[str, str]  # "row 7", by a field such as "questions[5]"


@contextmanager
def in_file(name: str) -> Iterator[None]:
    """Open the errors raised inside with the file's name and their field: `outage.csv, row 7: …`."""
    try:
        yield
    except InvalidError as error:
        raise type(error)(f"{name}, {error}" if error.field else f"{name}: {error}") from None


@contextmanager
def at_places(places: Mapping[str, str]) -> Iterator[None]:
    """Make the errors raised inside speak of a row or a line, where they spoke of `questions[5]`."""
    try:
        yield
    except InvalidError as error:
        part, _, field = (error.field or "").partition(".")
        if part not in places:
            raise
        message = _ITEM.sub(lambda item: places.get(item[0], item[0]), error.message)
        raise type(error)(str(InvalidError(message, field)), places[part]) from None


def quoted(text: str) -> str:
    """Someone's text as a message shows it: in quotes, and cut short."""
    return f'"{text[:60]}…"' if len(text) > 60 else f'"{text}"'


def listed(names: Sequence[object]) -> str:
    """The first few names, and how many more there are."""
    more = f" and {len(names) - _LISTED:,} more" if len(names) > _LISTED else ""
    return ", ".join(quoted(name) if isinstance(name, str) else str(name) for name in names[:_LISTED]) + more


def counted(number: int, noun: str) -> str:
    """`1 row`, `2 rows`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
