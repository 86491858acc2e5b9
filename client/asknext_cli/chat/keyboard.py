"""Reading replies: a key at a time from a terminal, a line at a time from a pipe.

A terminal does not always mark what is pasted. But a paste arrives all at once, so input is read in bursts,
and a burst counts as a reply only if it holds nothing else.
"""

import contextlib
import os
import re
import select
import signal
import sys
import time
from collections.abc import Iterator

from asknext_cli.chat import screen

_BURST = 0.03  # seconds: no one types this fast
_PAUSE = 0.3  # seconds: someone who is typing a word does not rest this long
_PASTE_START = "\x1b[200~"
_ESCAPES = re.compile(r"\x1b(?:[\[O][0-9;]*[A-Za-z~])?")
_END_OF_INPUT = "\x04"


class Lines:
    """Replies from a pipe. Each method raises EOFError at the end of input."""

    interactive = False

    def key(self) -> str:
        """The next reply, which should be a key or a word. Enter alone gives an empty string."""
        return self.text("")

    def text(self, prompt: str) -> str:
        """Some words, typed after `prompt`, which is on the screen already."""
        line = sys.stdin.readline() if sys.stdin else ""
        if not line:
            raise EOFError
        return line.strip()

    def settle(self) -> None:
        """Drop the rest of something that was no reply."""


class Keys(Lines):
    """Replies from a terminal."""

    interactive = True

    def __init__(self) -> None:
        self._enter_is_habit_until = 0.0

    def key(self) -> str:
        burst = self._next()
        if not burst.endswith("\n"):
            self._enter_is_habit_until = time.monotonic() + _PAUSE
        return burst.removesuffix("\n")

    def text(self, prompt: str) -> str:
        burst = self._next()
        if burst.endswith("\n") and not is_paste(burst[:-1]):
            return burst.strip()
        from asknext_cli.chat.editor import edit  # slow to import, and many sessions need no typing

        return edit(prompt, _ESCAPES.sub("", burst), lambda: _is_waiting(_BURST)).strip()

    def settle(self) -> None:
        _read_until_quiet(_PAUSE)

    def _next(self) -> str:
        """The next burst. An Enter that follows a key out of habit is not a reply of its own."""
        if screen.is_terminal():
            screen.write("\x1b[?2004h")  # asks the terminal to mark pastes; the editor turns that off
        while True:
            _is_waiting(None)
            habit = time.monotonic() < self._enter_is_habit_until
            self._enter_is_habit_until = 0.0
            burst = _read_until_quiet(_BURST)
            if burst != "\n" or not habit:
                return burst


def is_paste(reply: str) -> bool:
    """Whether a reply is too much to have been typed."""
    return "\n" in reply or _PASTE_START in reply


@contextlib.contextmanager
def open_keyboard() -> Iterator[Lines]:
    """The standard input, set up for replies, and put back as it was afterwards."""
    if sys.platform == "win32" or not (sys.stdin and sys.stdin.isatty()):
        yield Lines()
        return
    import termios
    import tty

    before = termios.tcgetattr(sys.stdin)
    tty.setcbreak(sys.stdin, termios.TCSANOW)
    signal.signal(signal.SIGCONT, lambda *_: tty.setcbreak(sys.stdin, termios.TCSANOW))  # after Ctrl-Z
    try:
        yield Keys()
    finally:
        if screen.is_terminal():
            screen.write("\x1b[?2004l")
        with contextlib.suppress(termios.error):  # the terminal may have gone
            termios.tcsetattr(sys.stdin, termios.TCSAFLUSH, before)


def _is_waiting(seconds: float | None) -> bool:
    return bool(select.select([sys.stdin], [], [], seconds)[0])


def _read_until_quiet(seconds: float) -> str:
    data = b""
    while _is_waiting(seconds):
        chunk = os.read(sys.stdin.fileno(), 65_536)
        if not chunk or chunk == _END_OF_INPUT.encode():
            raise EOFError
        data += chunk
    return re.sub(r"\r\n?", "\n", data.decode(sys.stdin.encoding, "replace"))
