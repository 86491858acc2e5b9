"""Showing people's text in a terminal, as text."""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.console import Console

# Control codes other than tab and line feed, and the marks that reverse the direction of what follows.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def plain(text: str) -> str:
    """The text without anything that a terminal would obey."""
    return _CONTROLS.sub("", text)


def console() -> Console:
    """A rich console that reads no markup into what it prints."""
    from rich.console import Console

    return Console(markup=False, emoji=False, highlight=False)
