"""A table with a past case a row: one column says what it turned out to be, and the others are questions."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence

from asknext import limits
from asknext.errors import InvalidError, TooLargeError
from asknext.files import cells
from asknext.files.case_columns import Column, id_for, read_column
from asknext.files.reading import Blank, Draft, counted, listed, quoted
from asknext.files.tables import Table
from asknext.pools.spec import UNKNOWN_ANSWER, Case, Hypothesis, PoolSpec

LABEL_HEADINGS = cells.words("label hypothesis rootcause cause diagnosis class outcome")  # keys, best first

_STORED_BYTES = 8 * limits.FILE_BYTES  # of the cases as JSON, in which every answer repeats its question's id
SPARSE = 0.75  # the share of blank cells past which a table records only what came up
_SPARSE_FROM = 200  # cells that it takes to tell


def label_column(table: Table, label: str | None, ignored: Collection[int] = ()) -> int | None:
    """The column of each case's cause: the one named, or else one that is headed so."""
    if label:
        return table.columns(label, "--label")[0]
    columns = {cells.key(heading): at for at, heading in enumerate(table.header) if at not in ignored}
    return next((columns[heading] for heading in LABEL_HEADINGS if heading in columns), None)


def read_cases(table: Table, label: int, ignored: set[int], blank: Blank | None) -> Draft:
    """The pool in a table whose column `label` names each case's cause."""
    rows = {number: row for number, row in table.rows.items() if not cells.is_blank(row[label])}
    if not rows:
        raise InvalidError(f"no row names a cause under {quoted(table.header[label])}.")
    if len(rows) > limits.CASES:
        raise TooLargeError(f"the table has {len(rows):,} cases, and the limit is {limits.CASES:,}.")
    by_column = list(zip(*rows.values(), strict=True))
    causes = _causes(by_column[label])
    taken, left_out = _columns(table.header, by_column, label, ignored, blank)
    if blank is None and _only_what_came_up(list(taken.values()), len(rows)):
        taken, left_out = _columns(table.header, by_column, label, ignored, "no")
    cases = _cases([causes[cell].id for cell in by_column[label]], by_column, taken)

    columns = list(taken.values())
    notes = [f"Took causes from {quoted(table.header[label])}, and questions from {_texts(columns)}."]
    notes += [*left_out, *table.notes]
    if unlabelled := [number for number in table.rows if number not in rows]:
        notes.append(f"Left out rows that name no cause: {listed(unlabelled)}.")
    notes += _cell_notes(columns, len(cases), advise=blank is None)
    spec = PoolSpec(
        questions=[column.question for column in columns],
        hypotheses=sorted({each.id: each for each in causes.values()}.values(), key=lambda each: each.id),
        cases=cases,
    )
    return Draft(spec, notes, {f"questions[{number}]": f"column {at + 1}" for number, at in enumerate(taken)})


def _causes(column: Sequence[str]) -> dict[str, Hypothesis]:
    """The hypothesis by cell."""
    return {
        cell: Hypothesis(name)
        if id_for(name) == name
        else Hypothesis(id_for(name), name[: limits.TEXT_CHARACTERS])
        for cell, name in cells.usual_spellings(Counter(column)).items()
    }


def _columns(
    header: list[str], by_column: Sequence[Sequence[str]], label: int, ignored: set[int], blank: Blank | None
) -> tuple[dict[int, Column], list[str]]:
    """The columns that are questions, by position, and notes on the others."""
    taken, left_out = {}, defaultdict(list)
    for at, heading in enumerate(_numbered(header)):
        if at == label or not (heading or any(by_column[at])):
            continue
        column = "as asked" if at in ignored else read_column(heading, Counter(by_column[at]), blank)
        if isinstance(column, Column):
            taken[at] = column
        else:
            left_out[column].append(heading or f"column {at + 1}")
    notes = [f"Left out ({reason}): {listed(headings)}." for reason, headings in left_out.items()]
    if not taken:
        raise InvalidError(" ".join(["no column holds answers.", *notes]))
    return taken, notes


def _only_what_came_up(columns: list[Column], cases: int) -> bool:
    """Whether blanks are the rule. Then they are evidence, which reading them as unknown would waste."""
    unknown = any(column.blanks and column.blank_answer == UNKNOWN_ANSWER for column in columns)
    size = cases * len(columns)
    return unknown and size >= _SPARSE_FROM and sum(column.blanks for column in columns) > SPARSE * size


def _numbered(header: list[str]) -> Iterator[str]:
    """Headings, numbered from the second time that one occurs."""
    seen: Counter[str] = Counter()
    for heading in header:
        seen[heading] += 1
        yield f"{heading} ({seen[heading]})" if heading and seen[heading] > 1 else heading


def _cases(causes: list[str], by_column: Sequence[Sequence[str]], taken: dict[int, Column]) -> list[Case]:
    if sum(column.stored_bytes for column in taken.values()) > _STORED_BYTES:
        raise TooLargeError(f"the cases would take more than the limit of {_STORED_BYTES >> 20} MB to store.")
    cases = [Case(cause, {}) for cause in causes]
    for at, column in taken.items():
        name, stated = str(column.question.id), column.stated
        for case, cell in zip(cases, by_column[at], strict=True):
            if cell in stated:
                case.answers[name] = stated[cell]
    return cases


def _cell_notes(columns: list[Column], cases: int, advise: bool) -> Iterator[str]:
    if strayed := [column for column in columns if column.strays]:
        strays = counted(sum(column.strays for column in strayed), "cell")
        yield f"Read {strays} with someone's details or free text as unknown, under {_texts(strayed)}."
    readings = defaultdict(list)
    for column in columns:
        if column.blanks:
            readings[column.blank_answer].append(column)
    for answer, some in readings.items():
        yield f"Read blanks as {quoted(answer)} under {_texts(some)}."
    if not readings:
        yield "No answer was blank."
    if advise and 4 * sum(column.blanks for column in readings[UNKNOWN_ANSWER]) > cases * len(columns):
        yield (
            "Much of the table was read as unknown. If a blank means that the matter never came up, it is "
            "evidence too, and --blank no or --blank answer will tell the causes apart better."
        )


def _texts(columns: list[Column]) -> str:
    return listed([column.question.text for column in columns])
