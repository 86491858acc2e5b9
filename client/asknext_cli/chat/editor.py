"""Editing a note, a goal or a question, with the usual keys."""

import math
import time
from collections.abc import Callable

from prompt_toolkit import PromptSession
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.output import create_output
from prompt_toolkit.output.vt100 import Vt100_Output

from asknext_cli.chat import screen
from asknext_cli.terminal import plain

_PASTE_TAIL = 0.2  # seconds after a pasted line break in which another belongs to the same paste


def edit(prompt: str, start: str, more_is_coming: Callable[[], bool]) -> str:
    """The text when Enter is pressed. A line break inside a paste is kept, and does not end it."""
    bindings = KeyBindings()
    pasted_at = -math.inf

    @bindings.add("c-m")
    @bindings.add("c-j")
    def enter(event: KeyPressEvent) -> None:
        nonlocal pasted_at
        if event.key_processor.input_queue or more_is_coming() or time.monotonic() - pasted_at < _PASTE_TAIL:
            pasted_at = time.monotonic()
            event.current_buffer.insert_text("\n")
        else:
            event.current_buffer.validate_and_handle()

    @bindings.add("c-u")
    def clear(event: KeyPressEvent) -> None:
        event.current_buffer.reset()

    output = create_output()
    if isinstance(output, Vt100_Output):
        output.enable_cpr = False  # the terminal's report would be mistaken for input
    screen.erase()
    session: PromptSession[str] = PromptSession(
        prompt,
        multiline=True,
        prompt_continuation=" " * len(prompt),
        key_bindings=bindings,
        output=output,
        erase_when_done=True,
    )
    text = session.prompt(default=plain(start))
    screen.write(prompt)
    return text
