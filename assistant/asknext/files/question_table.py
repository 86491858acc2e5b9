"""A table with a question a row."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from asknext import limits
from asknext.errors import InvalidError, TooLargeError
from asknext.files import cells
from asknext.files.lists import mark_open
from asknext.files.reading import Draft, at_places, listed, quoted
from asknext.files.tables import Rows, Table
from asknext.pools.answers import KEYWORDS
from asknext.pools.spec import UNKNOWN_ANSWER, YES_NO, PoolSpec
from asknext.pools.validation import convert

# The keys of the headings that each field goes by.
TEXT_HEADINGS = cells.words(
    "text question questions questiontext prompt frage pregunta domanda pergunta vraag 问题"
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
_USUAL_ANSWERS = {word: cells.YES_OR_NO[word] for word in ("yes", "no", "true", "false")} | dict.fromkeys(
    cells.UNKNOWN, UNKNOWN_ANSWER
)
_LIKELIHOOD = re.compile(r"p ?\( ?yes ?\|(.+)\)[ (in%)]*", re.IGNORECASE)


def text_column(table: Table, ignored: set[int]) -> int | None:
    """The column that is headed as holding questions, or else the one in which most cells are questions."""
    columns = [at for at in range(len(table.header)) if at not in ignored]
    headed = (at for at in columns if cells.key(table.header[at]) in TEXT_HEADINGS)
    asking = (
        at
        for at in columns
        if 2 * sum(cells.is_question(row[at]) for row in table.rows.values()) > len(table.rows)
    )
    return next(headed, 0 if len(table.header) == 1 else next(asking, None))


def read_questions(table: Table, text: int, ignored: set[int]) -> Draft:
    """The pool in a table whose column `text` holds the questions."""
    rows = {number: row for number, row in _rows(table, text).items() if row[text]}
    if len(rows) > limits.QUESTIONS:
        raise TooLargeError(f"the table has {len(rows):,} questions, and the limit is {limits.QUESTIONS:,}.")
    fields, hypotheses = _columns(table, text, ignored)
    commas = table.delimiter == ";" or any(
        "," in row[fields[name]] for name in fields.keys() & {"p_yes", "cost"} for row in rows.values()
    )
    questions = []
    for number, row in rows.items():
        try:
            questions.append(_question(table.header, row, fields, hypotheses, commas))
        except InvalidError as error:
            raise InvalidError(error.message, f"row {number}") from None
    topics = cells.usual_spellings(Counter(each["topic"] for each in questions if "topic" in each))
    for question in questions:
        question["topic"] = topics.get(question.get("topic", ""))

    notes = [
        *table.notes,
        *mark_open(questions),
        *_left_out(table, text, {*fields.values(), *hypotheses.values()}),
    ]
    places = {f"questions[{at}]": f"row {number}" for at, number in enumerate(rows)}
    places |= {f"hypotheses[{at}]": f"row {table.header_row}" for at in range(len(hypotheses))}
    with at_places(places):
        pool = {"questions": questions, "hypotheses": [{"id": name} for name in hypotheses]}
        return Draft(convert(pool, PoolSpec), notes, places)


def _left_out(table: Table, text: int, taken: set[int]) -> Iterator[str]:
    unused = [
        heading or f"column {at + 1}"
        for at, heading in enumerate(table.header)
        if at not in taken and any(row[at] for row in table.rows.values())
    ]
    if unused:
        yield f"Left out columns: {listed(unused)}."
    if textless := [number for number, row in table.rows.items() if not row[text]]:
        yield f"Left out rows with no question: {listed(textless)}."


def _rows(table: Table, text: int) -> Rows:
    """The rows of questions. A lone column needs no header."""
    heading = table.header[text]
    if len(table.header) == 1 and cells.key(heading) not in TEXT_HEADINGS:
        if cells.is_question(heading) or not any(cells.is_question(row[0]) for row in table.rows.values()):
            return {table.header_row: table.header, **table.rows}
    elif cells.is_question(heading) and cells.key(heading) not in TEXT_HEADINGS:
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
            both = f"{quoted(table.header[columns[name]])} and {quoted(heading)}"
            raise InvalidError(
                f"{both} head the same field. Remove or rename one.", f"row {table.header_row}"
            )
    return fields, hypotheses


def _question(
    header: list[str], row: list[str], fields: dict[str, int], hypotheses: dict[str, int], commas: bool
) -> dict[str, Any]:
    question = {
        field: _value(field, row[at], header[at], commas)
        for field, at in fields.items()
        if row[at] and (field in ("text", "id") or not cells.is_blank(row[at]))
    }
    likelihood = {
        name: cells.probability(row[at], header[at])
        for name, at in hypotheses.items()
        if not cells.is_blank(row[at])
    }
    return question | ({"likelihood": likelihood} if likelihood else {})


def _value(field: str, cell: str, heading: str, commas: bool) -> object:
    match field:
        case "p_yes":
            return cells.probability(cell, heading)
        case "cost":
            return _cost(cell, heading, commas)
        case "answers":
            answers = [each for each in _answers(cell) if each != UNKNOWN_ANSWER]  # every question takes it
            return cell.casefold() if cell.casefold() in KEYWORDS else answers
        case "requires":
            needs = (re.split("[=:]", each, maxsplit=1) for each in re.split(r"[;\n]", cell) if each.strip())
            return {name.strip(): _answers(wanted[0]) if wanted else ["yes"] for name, *wanted in needs}
    return cell


def _cost(cell: str, heading: str, commas: bool) -> float:
    """`commas` says that the table may have decimal commas, and so points that set off thousands."""
    if commas and re.fullmatch(r"[1-9]\d{0,2}[,.]\d{3}", cell):
        whole, part = re.split("[,.]", cell)
        raise InvalidError(f"{heading} is {quoted(cell)}, which is unclear: write {whole}{part} or {cell}0.")
    if (cost := cells.number(cell, heading)) <= 0:
        raise InvalidError(f"{heading} is {quoted(cell)}, but a cost is more than 0.")
    return cost


def _answers(cell: str) -> list[str]:
    """Answers parted by the first of the usual marks that the cell holds."""
    mark = next((each for each in "|\n;,/" if each in cell), "|")
    parts = re.findall(rf" *(n/a(?= *(?:[{mark}]|$))|[^{mark}]+)", cell, re.IGNORECASE)
    answers = [each.strip() for each in parts if each.strip()]
    if [each.casefold() for each in answers[:2]] == ["y", "n"]:
        answers[:2] = YES_NO
    return [_USUAL_ANSWERS.get(each.casefold(), each) for each in answers]
