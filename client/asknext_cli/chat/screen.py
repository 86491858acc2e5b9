"""Writing to the terminal: wrapped to its width, in colour where that is wanted."""

import os
import shutil
import sys
import textwrap
import unicodedata
from typing import Any, Literal

import click

from asknext_cli.terminal import plain

Tone = Literal["plain", "strong", "faint", "key", "good", "warning"]

INDENT = "   "

_WIDEST = 80
_STYLES: dict[Tone, dict[str, Any]] = {
    "strong": {"bold": True},
    "faint": {"dim": True},
    "key": {"fg": "cyan", "bold": True},
    "good": {"fg": "green"},
    "warning": {"fg": "yellow"},
}


def is_terminal() -> bool:
    """Whether the output goes to something that can move its cursor."""
    return sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


def width() -> int:
    """The columns that a line may fill."""
    return max(20, min(shutil.get_terminal_size().columns, _WIDEST) - 1)


def paint(text: str, tone: Tone) -> str:
    """The text in a tone, unless colour is unwanted."""
    if tone == "plain" or os.environ.get("NO_COLOR") or not is_terminal():
        return text
    return click.style(text, **_STYLES[tone])


def wrap(text: str, lead: str = "") -> list[str]:
    """Lines that fit, without control codes. The first starts with `lead`, and the others hang under it."""
    # textwrap counts characters, so one that fills two columns is padded to count twice.
    padded = "".join(
        f"{char}\0" if unicodedata.east_asian_width(char) in "WF" else char
        for char in " ".join(plain(text).split())
    )
    lines = textwrap.wrap(
        padded, width(), initial_indent=lead, subsequent_indent=" " * len(lead), break_on_hyphens=False
    )
    return [line.replace("\0", "") for line in lines]


def say(text: str = "", tone: Tone = "plain", lead: str = INDENT) -> None:
    """Print a paragraph, or an empty line."""
    write("\n".join(paint(line, tone) for line in wrap(text, lead)) + "\n")


def write(text: str) -> None:
    """Print exactly this, at once."""
    print(text, end="", flush=True)


def erase(lines_above: int = 0) -> None:
    """Clear the cursor's line and some above it. Where that cannot be done, start a new line."""
    write("\r" + "\x1b[A" * lines_above + "\x1b[J" if is_terminal() else "\n")
