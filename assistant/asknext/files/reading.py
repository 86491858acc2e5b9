"""What a reader is told, and what it hands back."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from msgspec import Struct

from asknext.spec import PoolSpec

Blank = Literal["no", "unknown", "answer"]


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
