"""A table with a question a row."""

import re
from typing import Any

from asknext.errors import InvalidError
from asknext.files import cells
from asknext.files.lists import is_open, is_question, open_note
from asknext.files.reading import Draft, at_places, listed, quoted
from asknext.files.tables import Rows, Table
from asknext.spec import PoolSpec
from asknext.validation import convert

# The keys of the headings that each field goes by.
TEXT_HEADINGS = (
    "text question questions questiontext prompt frage pregunta domanda pergunta vraag 问题".split()
)
_HEADINGS = {
    "text": TEXT_HEADINGS,
    "id": ["id", "questionid"],
    "topic": ["topic", "category", "section", "group", "theme"],
    "help": ["help", "helptext", "hint"],
    "cost": ["cost", "effort"],
    "p_yes": ["pyes", "pyesin", "probability", "probabilityofyes", "probyes"],
    "answers": ["answers", "options", "choices"],
    "requires": ["requires"],
    "was": ["was"],
}
_FIELDS = {heading: field for field, headings in _HEADINGS.items() for heading in headings}
_LIKELIHOOD = re.compile(r"p ?\( ?yes ?\|(.+)\)[ (in%)]*", re.IGNORECASE)
_SAME_HEADINGS = "{} and {} say the same thing. Remove one, or name it in --ignore."


def text_column(table: Table, ignored: set[int]) -> int | None:
    """The column that is headed as holding questions, or else the one in which most cells are questions."""
    columns = [at for at in range(len(table.header)) if at not in ignored]
    headed = (at for at in columns if cells.key(table.header[at]) in TEXT_HEADINGS)
    asking = (
        at for at in columns if 2 * sum(is_question(row[at]) for row in table.rows.values()) > len(table.rows)
    )
    return next(headed, 0 if len(table.header) == 1 else next(asking, None))


def read_questions(table: Table, text: int, ignored: set[int]) -> Draft:
    """The pool in a table whose column `text` holds the questions."""
    rows = _rows(table, text)
    fields, hypotheses = _columns(table, text, ignored)
    questions, places, guessed = [], {}, 0
    for number, row in rows.items():
        if not row[text]:
            continue
        try:
            question = _question(table, row, fields, hypotheses)
        except InvalidError as error:
            raise InvalidError(error.message, f"row {number}") from None
        if not question.keys() & {"answers", "p_yes", "likelihood"} and is_open(row[text]):
            question["answers"], guessed = "open", guessed + 1
        places[f"questions[{len(questions)}]"] = f"row {number}"
        questions.append(question)

    notes = table.notes + open_note(guessed)
    taken = {*fields.values(), *hypotheses.values()}
    if unused := [
        name or f"column {at + 1}"
        for at, name in enumerate(table.header)
        if at not in taken and _holds(rows, at)
    ]:
        notes.append(f"Left out columns: {listed(unused)}.")
    if textless := [number for number, row in rows.items() if not row[text]]:
        notes.append(f"Left out rows with no question: {listed(textless)}.")
    places |= {f"hypotheses[{number}]": f"row {table.header_row}" for number in range(len(hypotheses))}
    with at_places(places):
        pool = {"questions": questions, "hypotheses": [{"id": name} for name in hypotheses]}
        return Draft(convert(pool, PoolSpec), notes, places)


def _holds(rows: Rows, column: int) -> bool:
    return any(row[column] for row in rows.values())


def _rows(table: Table, text: int) -> Rows:
    """The rows of questions. A lone column needs no header."""
    heading = table.header[text]
    if len(table.header) == 1 and cells.key(heading) not in TEXT_HEADINGS:
        if is_question(heading) or not any(is_question(row[0]) for row in table.rows.values()):
            return {table.header_row: table.header, **table.rows}
    elif is_question(heading) and cells.key(heading) not in TEXT_HEADINGS:
        raise InvalidError(
            'this row holds a question, where headings such as "question" and "topic" belong.',
            f"row {table.header_row}",
        )
    return table.rows


def _columns(table: Table, text: int, ignored: set[int]) -> tuple[dict[str, int], dict[str, int]]:
    """Columns by the field that they fill, and by the hypothesis whose likelihoods they give."""
    fields: dict[str, int] = {"text": text}
    hypotheses: dict[str, int] = {}
    for at, heading in enumerate(table.header):
        given = _LIKELIHOOD.fullmatch(heading[:200])
        columns, name = (hypotheses, given[1].strip()) if given else (fields, _FIELDS.get(cells.key(heading)))
        if name and at not in ignored and columns.setdefault(name, at) != at:
            both = quoted(table.header[columns[name]]), quoted(heading)
            raise InvalidError(_SAME_HEADINGS.format(*both), f"row {table.header_row}")
    return fields, hypotheses


def _question(
    table: Table, row: list[str], fields: dict[str, int], hypotheses: dict[str, int]
) -> dict[str, Any]:
    question = {
        field: _value(field, row[at], table.header[at], table.delimiter)
        for field, at in fields.items()
        if row[at] and (field in ("text", "id") or row[at].casefold() not in cells.EMPTY)
    }
    likelihood = {
        name: cells.probability(row[at], table.header[at])
        for name, at in hypotheses.items()
        if row[at].casefold() not in cells.EMPTY
    }
    return question | ({"likelihood": likelihood} if likelihood else {})


def _value(field: str, cell: str, heading: str, delimiter: str) -> object:
    match field:
        case "p_yes":
            return cells.probability(cell, heading)
        case "cost":
            return _cost(cell, heading, delimiter)
        case "answers":
            return "open" if cell.casefold() == "open" else _answers(cell)
        case "requires":
            needs = (re.split("[=:]", each, maxsplit=1) for each in re.split(r"[;\n]", cell) if each.strip())
            return {name.strip(): _answers(wanted[0]) if wanted else ["yes"] for name, *wanted in needs}
    return cell


def _cost(cell: str, heading: str, delimiter: str) -> float:
    # Files with semicolons come from places where a point may set off thousands.
    if re.fullmatch(r"[1-9]\d{0,2}[,.]\d{3}", cell) and ("," in cell or delimiter == ";"):
        whole, part = re.split("[,.]", cell)
        raise InvalidError(f"{heading} is {quoted(cell)}, which is unclear: write {whole}{part} or {cell}0.")
    if (cost := cells.number(cell, heading)) <= 0:
        raise InvalidError(f"{heading} is {quoted(cell)}, but a cost is more than 0.")
    return cost


def _answers(cell: str) -> list[str]:
    """Answers parted by the first of the usual marks that the cell holds."""
    mark = next((each for each in "|\n;,/" if each in cell), "|")
    answers = [each.strip() for each in cell.split(mark) if each.strip()]
    plain = [cells.YES_OR_NO.get(each.casefold(), "") for each in answers]
    spelled_out = all(each.casefold() in ("yes", "no", "true", "false") for each in answers)
    return plain if spelled_out else answers
