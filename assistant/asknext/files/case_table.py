"""A table with a past case a row: one column says what it turned out to be, and the others are questions."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from asknext import limits
from asknext.errors import InvalidError, TooLargeError
from asknext.files import cells, privacy
from asknext.files.reading import Blank, Draft, counted, listed, quoted
from asknext.files.tables import Table
from asknext.ids import check_id, id_from_text
from asknext.spec import UNKNOWN_ANSWER, YES_NO, Case, Hypothesis, PoolSpec, Question

LABEL_HEADINGS = (
    "label",
    "hypothesis",
    "rootcause",
    "cause",
    "diagnosis",
    "class",
    "outcome",
)  # keys, best first

_BLANK_ANSWERS = {"no": "no", "unknown": UNKNOWN_ANSWER, "answer": "not mentioned"}
_STORED_BYTES = 8 * limits.FILE_BYTES  # of the cases as JSON, in which every answer repeats its question's id


class _Column(NamedTuple):
    question: Question
    stated: dict[str, str]  # the answer by cell, for the cells that differ from the question's `blank`
    size: int  # roughly, the bytes that those take
    blanks: int
    blank_answer: str
    strays: int


def label_column(table: Table, ignored: set[int]) -> int | None:
    """The column that is headed as naming each case's cause."""
    columns = {cells.key(heading): at for at, heading in enumerate(table.header) if at not in ignored}
    return next((columns[heading] for heading in LABEL_HEADINGS if heading in columns), None)


def read_cases(table: Table, label: int, ignored: set[int], blank: Blank | None) -> Draft:
    """The pool in a table whose column `label` names each case's cause."""
    rows = {number: row for number, row in table.rows.items() if row[label].casefold() not in cells.EMPTY}
    if not rows:
        raise InvalidError(f"no row names a cause under {quoted(table.header[label])}.")
    by_column = list(zip(*rows.values(), strict=True))
    taken: dict[int, _Column] = {}
    left_out = defaultdict(list)
    for at, heading in enumerate(_distinct(table.header)):
        if at != label:
            column = "ignored" if at in ignored else _column(heading, Counter(by_column[at]), blank)
            if isinstance(column, _Column):
                taken[at] = column
            elif heading or column != "empty":
                left_out[column].append(heading or f"column {at + 1}")
    notes = [f"Left out ({reason}): {listed(headings)}." for reason, headings in left_out.items()]
    if not taken:
        raise InvalidError(" ".join(["no column holds answers.", *notes]))
    if sum(column.size for column in taken.values()) > _STORED_BYTES:
        raise TooLargeError(f"the cases would take more than the limit of {_STORED_BYTES >> 20} MB.")

    causes = _causes(by_column[label])
    cases = [Case(causes[cell].id, {}) for cell in by_column[label]]
    for at, column in taken.items():
        _fill(cases, by_column[at], column)
    questions = [column.question for column in taken.values()]
    notes = [
        f"Took the causes from {quoted(table.header[label])}, and questions from {listed([q.text for q in questions])}.",
        *table.notes,
        *notes,
        *_row_notes([number for number in table.rows if number not in rows], list(taken.values())),
        *_blank_notes(list(taken.values()), len(cases), advise=blank is None),
    ]
    places = {f"questions[{number}]": f"column {at + 1}" for number, at in enumerate(taken)}
    hypotheses = list(dict.fromkeys(causes.values()))
    return Draft(PoolSpec(questions=questions, hypotheses=hypotheses, cases=cases), notes, places)


def _distinct(header: list[str]) -> list[str]:
    """Headings, numbered from the second time that one occurs."""
    seen: Counter[str] = Counter()
    names = []
    for heading in header:
        seen[heading] += 1
        names.append(f"{heading} ({seen[heading]})" if heading and seen[heading] > 1 else heading)
    return names


def _id(text: str) -> str:
    try:
        return check_id(text, "id")
    except InvalidError:
        return id_from_text(text)


def _spellings(counts: Counter[str]) -> dict[str, str]:
    """Each cell in the commonest spelling of those that differ from it only in case and spacing."""
    usual: dict[str, str] = {}
    return {
        cell: usual.setdefault(" ".join(cell.casefold().split()), " ".join(cell.split()))
        for cell, _ in counts.most_common()
    }


def _causes(column: Sequence[str]) -> dict[str, Hypothesis]:
    names = _spellings(Counter(column))
    return {
        cell: Hypothesis(_id(name), None if _id(name) == name else name[: limits.TEXT_CHARACTERS])
        for cell, name in sorted(names.items(), key=lambda pair: pair[1])
    }


def _column(heading: str, counts: Counter[str], blank: Blank | None) -> _Column | str:
    """A column as a question, or the reason why it is none."""
    filled = Counter({cell: count for cell, count in counts.items() if cell.casefold() not in cells.EMPTY})
    if not filled:
        return "empty"
    if not cells.key(heading):
        return "no heading"
    if cells.key(heading) == "selfreported":
        return "what was known at the start"
    meaning = _meanings(filled)
    values: Counter[str] = Counter()
    for cell, answer in meaning.items():
        values[answer] += filled[cell] if answer != UNKNOWN_ANSWER else 0
    values = +values
    strays = set()
    if values.keys() - YES_NO:
        if reason := privacy.reason_to_leave_out(heading, values):
            return reason
        strays = {value for value, count in values.items() if privacy.is_private(value, heading, count)}
        meaning |= {cell: UNKNOWN_ANSWER for cell, answer in meaning.items() if answer in strays}

    blank_answer = _BLANK_ANSWERS[blank or ("no" if set(meaning.values()) == {"yes"} else "unknown")]
    blanks = dict.fromkeys(counts.keys() - meaning.keys(), blank_answer)
    answers = _answers({*meaning.values(), *blanks.values()})
    if not 2 <= len(answers) <= limits.ANSWERS:
        return "always the same" if len(answers) < 2 else "too many different values"
    question, stated = _sparse(
        Question(heading[: limits.TEXT_CHARACTERS], _id(heading), answers=answers), meaning | blanks, counts
    )
    size = sum(counts[cell] * (len(str(question.id)) + len(answer) + 6) for cell, answer in stated.items())
    return _Column(
        question,
        stated,
        size,
        sum(map(counts.__getitem__, blanks)),
        blank_answer,
        sum(map(values.__getitem__, strays)),
    )


def _meanings(filled: Counter[str]) -> dict[str, str]:
    """The answer by cell. Y, TRUE and 1 are yes, unless the column's other cells make them something else."""
    meaning = {
        cell: UNKNOWN_ANSWER if cell.casefold() in cells.UNKNOWN else name
        for cell, name in _spellings(filled).items()
    }
    plain = {cell: cells.YES_OR_NO[cell.casefold()] for cell in filled if cell.casefold() in cells.YES_OR_NO}
    others = [cell for cell, name in meaning.items() if cell not in plain and name != UNKNOWN_ANSWER]
    if set(others) <= {"NA"}:  # R's word for a gap, and elsewhere a region
        return {cell: name for cell, name in meaning.items() if cell != "NA"} | plain
    if len(set(plain.values())) == 2 and not any(cells.DECIMAL.fullmatch(cell) for cell in others):
        return meaning | plain
    return meaning | {cell: answer for cell, answer in plain.items() if cell.casefold() == answer}


def _answers(given: set[str]) -> tuple[str, ...]:
    others = sorted(
        given - {*YES_NO, UNKNOWN_ANSWER},
        key=lambda each: (each == _BLANK_ANSWERS["answer"], each.casefold()),
    )
    if set(others) <= {_BLANK_ANSWERS["answer"]}:
        return (*YES_NO, *others) if others else YES_NO
    return (*(each for each in YES_NO if each in given), *others)


def _sparse(
    question: Question, meaning: dict[str, str], counts: Counter[str]
) -> tuple[Question, dict[str, str]]:
    """Make the commonest answer the question's `blank`, so that cases need state only the others."""
    totals: Counter[str] = Counter()
    for cell, count in counts.items():
        totals[meaning[cell]] += count
    usual = totals.most_common(1)[0][0]
    stated = {cell: answer for cell, answer in meaning.items() if answer != usual}
    return question if usual == UNKNOWN_ANSWER else replace(question, blank=usual), stated


def _fill(cases: list[Case], column: Sequence[str], taken: _Column) -> None:
    name, stated = str(taken.question.id), taken.stated
    for case, cell in zip(cases, column, strict=True):
        if cell in stated:
            case.answers[name] = stated[cell]


def _row_notes(unlabelled: list[int], columns: list[_Column]) -> list[str]:
    notes = [f"Left out rows that name no cause: {listed(unlabelled)}."] if unlabelled else []
    if strayed := [column.question.text for column in columns if column.strays]:
        strays = counted(sum(column.strays for column in columns), "cell")
        notes.append(
            f"Read {strays} with someone's details or free text as unknown, under {listed(strayed)}."
        )
    return notes


def _blank_notes(columns: list[_Column], cases: int, advise: bool) -> list[str]:
    readings = defaultdict(list)
    for column in columns:
        if column.blanks:
            readings[column.blank_answer].append(column)
    notes = [
        f"Read blanks as {quoted(answer)} under {listed([column.question.text for column in some])}."
        for answer, some in readings.items()
    ]
    unknown = readings[UNKNOWN_ANSWER]
    if advise and 2 * sum(column.blanks for column in unknown) > cases * len(unknown):
        notes.append(
            "Most cells of the columns whose blanks were read as unknown are blank. If a blank means that the "
            "matter never came up, it is evidence too: --blank no or --blank answer will tell causes apart better."
        )
    return notes or ["No cell was blank."]
