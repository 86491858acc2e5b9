"""A session as Markdown, to paste into a ticket or a notebook."""

import re
import textwrap

from asknext_cli.chat import display
from asknext_cli.chat.screen import wrap
from asknext_cli.terminal import plain
from asknext_client import Session, Turn

_NEXT = 3  # questions listed for next time
_MARKUP = re.compile(r"[\\`*<]|(?<=\])\(|(?<!\w)_|_(?!\w)|~(?=~)|&(?=#?\w+;)")
_BLOCK_MARK = re.compile(r"^(\d+(?=[.)] )|(?=[#>+=-]))(.)")


def summary(session: Session, title: str) -> str:
    """What was found, then the turns with the useful ones first, then what is left to ask."""
    unanswered = [turn for turn in session.turns if display.said(turn) in ("don't know", "skipped")]
    answered = [turn for turn in session.turns if turn not in unanswered]
    helped = [turn for turn in answered if turn.useful]
    others = [turn for turn in answered if not turn.useful]
    following = [] if session.done or session.outcome else session.suggestions[:_NEXT]
    sections = {
        f"# {_escaped(session.goal or title)}": _findings(session),
        "## What helped": _turns(helped),
        "## Other answers" if helped else "## Answers": _turns(others),
        "## Still open": _turns(unanswered),
        "## Ask next": [line for each in following for line in _item(_escaped(each.text))],
    }
    return "\n".join("\n".join([heading, "", *lines, ""]) for heading, lines in sections.items() if lines)


def _findings(session: Session) -> list[str]:
    names = {each.id: each.text for each in session.hypotheses}
    causes = [display.with_chance(each) for each in display.leading(session)]
    undecided = not session.outcome and not session.nothing_fits
    findings = {
        "Turned out to be": session.outcome and names.get(session.outcome, session.outcome),
        "Nothing fits": session.nothing_fits and not session.outcome and session.advice,
        "Most likely": undecided and "".join(causes[:1]),
        "Also possible": undecided and "; ".join(causes[1:]),
        "Ruled out": "; ".join(names.get(name, name) for name in session.ruled_out),
        "Best decision": undecided and session.decision and display.decision(session),
        "Insight": f"{session.insight:.1f}"
        + (f" of {session.threshold:g}" if session.threshold else "")
        + f", from {len(session.turns)} question{'' if len(session.turns) == 1 else 's'}",
    }
    return [line for name, text in findings.items() if text for line in _item(f"{name}: {_escaped(text)}")]


def _turns(turns: list[Turn]) -> list[str]:
    lines = []
    for turn in turns:
        answer = display.said(turn)
        lines += _item(_escaped(turn.text or turn.question) + (f" **{_escaped(answer)}**" if answer else ""))
        lines += _note(plain(turn.note or ""))
    return lines


def _note(note: str) -> list[str]:
    """A sentence goes under its question. Several lines, such as a log, go into a code block."""
    if "\n" not in note:
        return _item(_escaped(note), lead="  - ")
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", note))])
    return textwrap.indent(f"{fence}\n{note}\n{fence}", "  ").splitlines()


def _item(text: str, lead: str = "- ") -> list[str]:
    """A list item, none of whose lines starts a heading, a quotation or a list of its own."""
    return [line[: len(lead)] + _BLOCK_MARK.sub(r"\1\\\2", line[len(lead) :]) for line in wrap(text, lead)]


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(plain(text).split()))
