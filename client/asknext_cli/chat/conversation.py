"""The chat's loop, and what each key does."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from asknext_cli.chat import asides, display, turns
from asknext_cli.chat.prompts import QUIT, Finished, Key
from asknext_cli.chat.screen import INDENT, say
from asknext_cli.chat.state import Chat, Question
from asknext_client import ClientError, UnavailableError


class _Command(NamedTuple):
    key: Key
    help: str
    run: Callable[[Chat], None]
    needs_causes: bool = False


def converse(chat: Chat) -> None:
    """Go on until the person leaves. What the service refuses is reported, and the session goes on."""
    while True:
        try:
            _step(chat)
        except UnavailableError:
            raise
        except ClientError as error:
            say(str(error), "warning")
            chat.picked = None
            chat.update(chat.client.session)


def _step(chat: Chat) -> None:
    session, question = chat.session, chat.question
    if question and (chat.picked or not session.done or session.advice == chat.overruled):
        _ask(chat, question)
    else:
        _pause(chat)


def _ask(chat: Chat, question: Question) -> None:
    display.question(chat.session, question._replace(help=None) if question == chat.shown else question)
    chat.shown = question
    if pressed := turns.ask(chat, question, _keys(chat, hinted="spuwq?" if chat.session.goal else "spuwgq?")):
        _COMMANDS[pressed.key].run(chat)
    else:
        turns.offer_rating(chat, question)


def _pause(chat: Chat) -> None:
    """With no question to ask, or the advice to stop, offer what is left to do."""
    session = chat.session
    if session.turns or session.hypotheses:
        display.verdict(session)
    else:
        say()
        say("There is no question here yet. Add the first.", "strong", lead="")
    go_on = [Key("c", "keep going")] if session.suggestions else []
    keys = _keys(chat, hinted="oruq?" if session.hypotheses else "auq?", without="shw" if go_on else "shwp")
    pressed = chat.prompts.key([*go_on, *keys])
    if pressed in go_on:
        chat.overruled = session.advice
    else:
        _COMMANDS[pressed.key].run(chat)


def _available(chat: Chat) -> list[_Command]:
    return [each for each in _COMMANDS.values() if chat.session.hypotheses or not each.needs_causes]


def _keys(chat: Chat, hinted: str, without: str = "") -> list[Key]:
    keys = (each.key for each in _available(chat))
    return [each._replace(hinted=each.key in hinted) for each in keys if each.key not in without]


def _list_keys(chat: Chat) -> None:
    for command in _available(chat):
        say(command.help, lead=f"{INDENT}{command.key.key}  ")


def _quit(_: Chat) -> None:
    raise Finished


_COMMANDS = {
    command.key.key: command
    for command in (
        _Command(Key("s", "skip"), "Skip this question", asides.skip),
        _Command(Key("p", "pick"), "Pick another from the ranked questions", asides.pick),
        _Command(
            Key("a", "add a question", also=("add",)), "Add a question of your own", asides.add_question
        ),
        _Command(Key("h", "hide"), "Hide this question for good", asides.hide),
        _Command(Key("f", "fact"), "Volunteer a fact that you already know", asides.volunteer),
        _Command(Key("g", "goal"), "Set or change your goal", asides.change_goal),
        _Command(turns.NOTE, "Make a note on your last answer", turns.add_note),
        _Command(
            Key("+", "last one useful"),
            "Rate the last question useful",
            partial(turns.rate_last, useful=True),
        ),
        _Command(
            Key("-", "last one not useful"), "Rate it not useful", partial(turns.rate_last, useful=False)
        ),
        _Command(
            Key("o", "say what it was"), "Say what it turned out to be, and finish", asides.name_outcome, True
        ),
        _Command(Key("r", "rule out"), "Rule out a cause", asides.rule_out, True),
        _Command(turns.UNDO, "Undo the last answer, hiding or ruling out", turns.undo),
        _Command(Key("w", "why"), "Why this question?", asides.why),
        _Command(QUIT, "Quit, with a summary. Every turn is saved", _quit),
        _Command(Key("?", "more", also=("help",)), "List these keys", _list_keys),
    )
}
