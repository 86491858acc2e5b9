"""A turn: the answer to a question, which is saved at once, and then its rating."""

from collections.abc import Sequence

from asknext_cli.chat import display
from asknext_cli.chat.prompts import ENTER, Key
from asknext_cli.chat.screen import INDENT, say
from asknext_cli.chat.state import Chat, Question
from asknext_client import InvalidError, Turn

DONT_KNOW = Key("d", "don't know", also=("unknown",))
UNDO = Key("u", "undo")
NOTE = Key("m", "note")

_YES_NO = [Key("y", "yes"), Key("n", "no")]
_RATINGS = {
    Key("+", "useful", also=("y", "yes", "=")): True,
    Key("-", "not useful", also=("n", "no")): False,
    Key(ENTER, "no rating", also=("s", " ")): None,
}


def ask(chat: Chat, question: Question, others: Sequence[Key]) -> Key | None:
    """Ask a question and save the answer, or return which of the `others` was pressed instead."""
    answers = _answer_keys(question)
    if answers:
        reply: str | Key = chat.prompts.key([*answers, DONT_KNOW, *others], _how_to(answers))
    else:
        keys = [*(each._replace(hinted=False) for each in _YES_NO), DONT_KNOW, *others]
        reply = chat.prompts.text_or_key(keys, "Type your answer, or one of these keys, and press Enter:")
    if isinstance(reply, str):
        record(chat, question, note=reply)
    elif reply in others:
        return reply
    elif reply is DONT_KNOW:
        record(chat, question, "unknown")
    elif answers:
        record(chat, question, reply.word)
    else:
        record(chat, question, note=reply.word)
    return None


def record(chat: Chat, question: Question, answer: str | None = None, note: str | None = None) -> None:
    """Save a turn, and show what its answer moved."""
    chat.update(chat.client.answer, question.id, answer, note=note)
    chat.picked = None
    chat.undoings.append(lambda: _take_back(chat, question.id))
    if answer not in (None, "unknown"):
        display.causes(chat.session)


def offer_rating(chat: Chat, question: Question) -> None:
    """Ask whether the question just answered was worth asking."""
    keys = [*_RATINGS, NOTE, UNDO]
    while (reply := chat.prompts.key(keys, "Did it help?")) is NOTE:
        add_note(chat)
    if reply is UNDO:
        undo(chat)
    elif (useful := _RATINGS[reply]) is not None:
        chat.update(chat.client.amend, question.id, useful=useful)
        display.insight(chat.session)


def rate_last(chat: Chat, useful: bool) -> None:
    """Give or change the rating of the last turn."""
    if turn := _last_turn(chat):
        chat.update(chat.client.amend, turn.question, useful=useful)
        display.insight(chat.session)


def add_note(chat: Chat) -> None:
    """Attach a note to the last turn, after any that it has."""
    if (turn := _last_turn(chat)) and (
        note := chat.prompts.text(f"Note on question {len(chat.session.turns)}:")
    ):
        try:
            chat.update(chat.client.amend, turn.question, note=f"{turn.note} {note}" if turn.note else note)
        except InvalidError as error:  # the rating may still be to come
            say(f"The note was not saved ({error})", "warning")


def undo(chat: Chat) -> None:
    """Take back the last change of this sitting, and after those, the turns of earlier ones."""
    if chat.undoings:
        chat.undoings.pop()()
    elif chat.session.turns:
        _take_back(chat, chat.session.turns[-1].question)
    else:
        say("There is nothing to undo.", "warning")


def _last_turn(chat: Chat) -> Turn | None:
    if chat.session.turns:
        return chat.session.turns[-1]
    say("That goes with an answer: answer a question first.", "warning")
    return None


def _take_back(chat: Chat, question: str) -> None:
    text = next((turn.text for turn in chat.session.turns if turn.question == question), None)
    chat.update(chat.client.undo, question)
    chat.picked = next(
        (Question.of(each) for each in chat.session.suggestions if each.question == question), None
    )
    say(f"Taken back: {text or question}")


def _how_to(answers: list[Key]) -> str:
    if answers is _YES_NO:
        return ""
    return "A number, or" if all(len(each.key) == 1 for each in answers) else "Type one and press Enter, or"


def _answer_keys(question: Question) -> list[Key]:
    """y and n, or else the answers are listed by number. Answers that are numbers are their own keys."""
    if set(question.answers) == {"yes", "no"}:
        return _YES_NO
    if any(answer.isdecimal() for answer in question.answers):
        say(f"Answer one of: {', '.join(question.answers)}")
        return [Key(answer, answer, hinted=False) for answer in question.answers]
    keys = []
    for number, answer in enumerate(question.answers, 1):
        say(answer, lead=f"{INDENT}{number:<2} ")
        keys.append(
            Key(str(number), answer, hinted=False, also=(answer[0],) if answer in ("yes", "no") else ())
        )
    return keys
