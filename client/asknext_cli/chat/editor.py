"""Editing a note, a goal or a question, with the usual keys."""

from collections.abc import Callable

from prompt_toolkit import PromptSession
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.output import create_output
from prompt_toolkit.output.vt100 import Vt100_Output

from asknext_cli.chat import screen
from asknext_cli.terminal import plain


def edit(prompt: str, start: str, more_is_coming: Callable[[], bool]) -> str:
    """The text when Enter is pressed. A line break inside a paste is kept, and does not end it."""
    bindings, output = KeyBindings(), create_output()
    if isinstance(output, Vt100_Output):
        output.enable_cpr = False  # the terminal's report would be mistaken for input
    session: PromptSession[str] = PromptSession(
        prompt,
        multiline=True,
        prompt_continuation=" " * len(prompt),
        key_bindings=bindings,
        output=output,
        erase_when_done=True,
    )
    keys, in_paste = session.app.key_processor, False

    @bindings.add("c-m")
    @bindings.add("c-j")
    def enter(event: KeyPressEvent) -> None:
        nonlocal in_paste
        in_paste = in_paste or bool(keys.input_queue) or more_is_coming()
        if in_paste:
            event.current_buffer.insert_text("\n")
        else:
            event.current_buffer.validate_and_handle()

    @bindings.add("c-u")
    def clear(event: KeyPressEvent) -> None:
        event.current_buffer.reset()

    def end_paste_when_quiet(_: object) -> None:
        nonlocal in_paste
        in_paste = in_paste and (bool(keys.input_queue) or more_is_coming())

    keys.after_key_press += end_paste_when_quiet
    screen.erase()
    text = session.prompt(default=plain(start))
    screen.write(prompt)
    return text
