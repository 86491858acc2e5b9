"""A plain or Markdown list: a question a line, under headings that become topics."""

import re
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from asknext import limits
from asknext.errors import TooLargeError
from asknext.files.cells import is_question
from asknext.files.reading import Draft, at_places, counted, listed
from asknext.pools.spec import PoolSpec
from asknext.pools.validation import convert

_LINES = 4 * limits.QUESTIONS
_HEADING = re.compile(r"(#{1,6})\s")
_BULLET = re.compile(r"(?:[-*+•◦▪–]\s|•|Q?\d{1,5}[.):]\s|\(\d{1,5}\)\s|\[[ xX]\]\s)\s*(?:\[[ xX]\]\s+)?")
_RULE = re.compile(r"[-=*_ ]{3,}")
_BOLD = re.compile(r"\*\*([^*]+)\*\*")
_HIDDEN = {"```": "```", "~~~": "~~~", "<!--": "-->"}  # what closes a passage that holds no questions
# "When it fails, does it recover?" opens like an open question, and is none.
_OPEN = re.compile(
    r"(what|why|how|who|whom|whose|which|where|when)\b"
    r"(?!.*, (is|are|was|were|do|does|did|has|have|can|could|will|would|should)\b)",
    re.IGNORECASE,
)


class _Line(NamedTuple):
    number: int
    kind: Literal["title", "heading", "item", "plain"]
    text: str


def mark_open(questions: list[dict[str, Any]]) -> list[str]:
    """Make open the English questions that yes and no don't answer, and return the notes that say so."""
    marked = [
        each
        for each in questions
        if _OPEN.match(each["text"]) and not each.keys() & {"answers", "p_yes", "likelihood"}
    ]
    for question in marked:
        question["answers"] = "open"
    note = f"Read {counted(len(marked), 'question')} (what, why, how…) as open, to be answered with a note."
    return [note] if marked else []


def read_list(text: str) -> Draft:
    """The pool in a list. Where the questions have bullets or numbers, the prose between them is left out."""
    lines = list(_lines(text))
    only_title_leads = lines and [line for line in lines if line.kind == "title"] == lines[:1]
    title = lines[0].text if only_title_leads else None
    lines = lines[1:] if title and any(line.kind == "heading" for line in lines) else lines
    bulleted = any(line.kind == "item" for line in lines)
    questions: list[dict[str, Any]] = []
    places, prose, topic = {}, [], None
    for line in lines:
        if line.kind in ("title", "heading"):
            topic = line.text
        elif line.kind == "plain" and (bulleted or line.text.startswith("|")) and not is_question(line.text):
            prose.append(line.number)
        else:
            places[f"questions[{len(questions)}]"] = f"line {line.number}"
            questions.append({"text": line.text, "topic": topic})
    notes = mark_open(questions)
    if prose:
        notes.append(f"Left out lines with neither a bullet nor a question mark: {listed(prose)}.")
    with at_places(places):
        return Draft(convert({"title": title, "questions": questions}, PoolSpec), notes, places)


def _lines(text: str) -> Iterator[_Line]:
    """Each line's kind and its text without marks. An item that runs on over indented lines is one line."""
    last = None
    for number, raw in _shown(text):
        line = _classified(
            number, _BOLD.sub(r"\1", raw.strip().lstrip("> ")), bool(_BOLD.fullmatch(raw.strip()))
        )
        if _RULE.fullmatch(raw.strip()):
            if last and last.kind == "plain" and not is_question(last.text):  # an underlined heading
                last = last._replace(kind="title" if "=" in raw else "heading")
        elif (
            last
            and last.kind == "item"
            and line.kind == "plain"
            and raw[:1].isspace()
            and _runs_on(last, line)
        ):
            last = last._replace(text=f"{last.text} {line.text}")
        else:
            yield from [last] if last else []
            last = line if line.text else None
    yield from [last] if last else []


def _runs_on(item: _Line, line: _Line) -> bool:
    return bool(line.text) and not is_question(item.text) and len(item.text) <= limits.TEXT_CHARACTERS


def _classified(number: int, text: str, bold: bool) -> _Line:
    if heading := _HEADING.match(text):
        return _Line(number, "title" if heading[1] == "#" else "heading", text.strip("# \t"))
    bullet = _BULLET.match(f"{text} ")
    if (
        not is_question(text)
        and not bullet
        and (bold or (text.endswith(":") and len(text) <= limits.ID_CHARACTERS))
    ):
        return _Line(number, "heading", text.rstrip(": "))
    return _Line(number, "item", text[bullet.end() :]) if bullet else _Line(number, "plain", text)


def _shown(text: str) -> Iterator[tuple[int, str]]:
    """Numbered lines, without front matter, code and comments."""
    lines = re.split(r"\r\n?|\n", text, maxsplit=_LINES)
    if len(lines) > _LINES:
        raise TooLargeError(f"the list has more than the limit of {_LINES:,} lines.")
    front_matter = re.match(r"---\s+[\w-]+:", text)
    closer = None
    for number, line in enumerate(lines, 1):
        openers = {"---": "---"} if front_matter and number == 1 else _HIDDEN
        opener = next((each for each in openers if line.lstrip().startswith(each)), "")
        if closer is None and not opener:
            yield number, line
        elif closer is None:
            closer = None if openers[opener] in line.lstrip()[len(opener) :] else openers[opener]
        elif closer in line:
            closer = None
