"""One column of a case table as a question: its answers, and what its blanks mean."""

from collections import Counter
from typing import NamedTuple

from asknext import limits
from asknext.errors import InvalidError
from asknext.files import cells, privacy
from asknext.files.reading import Blank
from asknext.pools.ids import check_id, id_from_text
from asknext.pools.spec import UNKNOWN_ANSWER, YES_NO, Question

_HOPELESS = 100 * limits.ANSWERS  # different cells: too many to be spellings of a few answers
_NOT_MENTIONED = "not mentioned"
BLANK_ANSWERS = {"no": "no", "unknown": UNKNOWN_ANSWER, "answer": _NOT_MENTIONED}
KNOWN_HEADING = "selfreported"  # the key of a column that lists the questions answered at the start


class Column(NamedTuple):
    """A question whose `blank` is its commonest answer, so that cases need state only the others."""

    question: Question
    stated: dict[str, str]  # those other answers, by cell
    stored_bytes: int  # what they take as JSON
    blanks: int  # empty cells
    blank_answer: str  # what those were read as
    strays: int  # cells with someone's details, read as unknown


def id_for(text: str) -> str:
    """A heading or a cause is its own id, if it can be."""
    try:
        return check_id(text, "id")
    except InvalidError:
        return id_from_text(text)


def read_column(heading: str, counts: Counter[str], blank: Blank | None) -> Column | str:
    """The question in a column whose cells are counted, or the reason why there is none."""
    if len(counts) > _HOPELESS and (reason := _reason_to_leave_out(heading, counts)):
        return reason
    meaning = _meanings(Counter({cell: n for cell, n in counts.items() if not cells.is_blank(cell)}))
    values = _totals(meaning, counts)
    del values[UNKNOWN_ANSWER]
    if reason := _reason_to_leave_out(heading, values):
        return reason
    strays = {value for value, count in values.items() if privacy.is_stray(value, heading, count)}
    meaning |= {cell: UNKNOWN_ANSWER for cell, answer in meaning.items() if answer in strays}

    blank_answer = BLANK_ANSWERS[blank or ("no" if set(meaning.values()) == {"yes"} else "unknown")]
    blanks = sum(count for cell, count in counts.items() if cell not in meaning)
    meaning = dict.fromkeys(counts, blank_answer) | meaning
    totals = _totals(meaning, counts)
    answers = _answers(set(totals))
    if not 2 <= len(answers) <= limits.ANSWERS:
        return "only one value" if len(answers) < 2 else "too many different values"

    name, usual = id_for(heading), totals.most_common(1)[0][0]
    return Column(
        Question(heading, name, answers=answers, blank=None if usual == UNKNOWN_ANSWER else usual),
        {cell: answer for cell, answer in meaning.items() if answer != usual},
        sum(count * len(f'"{name}":"{answer}",') for answer, count in totals.items() if answer != usual),
        blanks,
        blank_answer,
        sum(values[each] for each in strays),
    )


def _reason_to_leave_out(heading: str, values: Counter[str]) -> str | None:
    if not values:
        return "empty"
    if not 0 < len(heading) <= limits.TEXT_CHARACTERS:
        return "no usable heading"
    if cells.key(heading) == KNOWN_HEADING:
        return "what was known at the start"
    return privacy.reason_to_leave_out(heading, values) if values.keys() - YES_NO else None


def _meanings(filled: Counter[str]) -> dict[str, str]:
    """The answer by cell. Y, TRUE and 1 are yes, unless the column's other cells make them something else."""
    folded = {cell: cells.folded(cell) for cell in filled}
    unknown = {cell: UNKNOWN_ANSWER for cell, word in folded.items() if word in cells.UNKNOWN}
    plain = {cell: cells.YES_OR_NO[word] for cell, word in folded.items() if word in cells.YES_OR_NO}
    others = filled.keys() - plain.keys() - unknown.keys()
    if others <= {"NA"}:  # R's word for a gap, and among other words a region
        return plain | unknown
    if len(set(plain.values())) < 2 or any(map(cells.DECIMAL.fullmatch, others)):
        plain = {cell: answer for cell, answer in plain.items() if folded[cell] == answer}
    return cells.usual_spellings(filled) | plain | unknown


def _totals(meaning: dict[str, str], counts: Counter[str]) -> Counter[str]:
    totals: Counter[str] = Counter()
    for cell, answer in meaning.items():
        totals[answer] += counts[cell]
    return totals


def _answers(given: set[str]) -> tuple[str, ...]:
    """Yes and no come first, and as a pair where there is nothing else. "Not mentioned" comes last."""
    others = sorted(given - {*YES_NO, UNKNOWN_ANSWER, _NOT_MENTIONED}, key=str.casefold)
    first = [each for each in YES_NO if each in given or not others]
    return (*first, *others, *given & {_NOT_MENTIONED})
