"""What a person can do besides answering and rating."""

from asknext_cli.chat import display, turns
from asknext_cli.chat.own_pool import OwnPool
from asknext_cli.chat.prompts import ENTER, Finished, Key
from asknext_cli.chat.screen import say
from asknext_cli.chat.state import Chat, Question

EVERYTHING = 1_000  # suggestions and hypotheses fetched for a list to choose from

_IN_WORDS = Key("w", "in my own words")
_KINDS = [Key("y", "with yes or no"), _IN_WORDS]
_BACK = Key(ENTER, "back")


def skip(chat: Chat) -> None:
    """Pass over the question for the rest of this session."""
    if chat.question:
        turns.record(chat, chat.question)


def pick(chat: Chat) -> None:
    """Choose from the ranked questions."""
    chat.update(chat.client.session, limit=EVERYTHING)
    ranked = {each.question: Question.of(each) for each in chat.session.suggestions}
    if name := chat.prompts.choose({name: each.text for name, each in ranked.items()}):
        chat.picked = ranked[name]


def why(chat: Chat) -> None:
    """Explain the question's place in the ranking."""
    asked = chat.question and chat.question.id
    if suggestion := next((each for each in chat.session.suggestions if each.question == asked), None):
        display.why(chat.session, suggestion)
    else:
        say("You chose this question yourself.")


def change_goal(chat: Chat) -> None:
    """Rank for another goal from here on."""
    if goal := chat.prompts.text("What are you trying to work out? (Enter leaves it as it is.)"):
        chat.update(chat.client.update_session, goal=goal)
        chat.picked = None


def add_question(chat: Chat) -> None:
    """Put a question of the person's own into their pool, and ask it next."""
    if text := " ".join(chat.prompts.text("Your question:").split()):
        is_open = chat.prompts.key(_KINDS, "It is answered") is _IN_WORDS
        chat.picked = chat.patiently(lambda: _own_pool(chat).add(text, is_open))
        chat.update(chat.client.session)


def hide(chat: Chat) -> None:
    """Never offer this person the question again."""
    if not (question := chat.question):
        return

    def set_hidden(hidden: bool) -> None:
        chat.patiently(lambda: _own_pool(chat).hide(question.id, hidden))
        chat.update(chat.client.session)
        chat.picked = None if hidden else question

    set_hidden(True)
    chat.undoings.append(lambda: set_hidden(False))
    say("Hidden for good, for you only. To bring it back, press u now.")


def volunteer(chat: Chat) -> None:
    """Answer a question that has not come up. It is not rated, since nobody suggested it."""
    asked = {turn.question for turn in chat.session.turns}
    questions = {each.id: each for each in chat.patiently(_own_pool(chat).questions) if each.id not in asked}
    words = chat.prompts.text("What do you know about? Give a word or two.")
    if words and (name := chat.prompts.choose({name: each.text for name, each in questions.items()}, words)):
        display.question(chat.session, questions[name])
        turns.ask(chat, questions[name], [_BACK])


def rule_out(chat: Chat) -> None:
    """Leave a cause aside, or take it up again."""
    before = chat.session.ruled_out
    causes = _causes(chat)
    say("Which cause can you rule out?")
    options = {
        name: f"{text} (ruled out: restore it)" if name in before else text for name, text in causes.items()
    }
    if not (name := chat.prompts.choose(options)):
        return

    def set_ruled_out(names: list[str]) -> None:
        chat.update(chat.client.update_session, ruled_out=names)
        chat.picked = None
        display.causes(chat.session, changes=False)

    set_ruled_out([each for each in before if each != name] if name in before else [*before, name])
    chat.undoings.append(lambda: set_ruled_out(list(before)))


def name_outcome(chat: Chat) -> None:
    """Say what it turned out to be, from which the pool learns. That ends the chat."""
    causes = _causes(chat)
    say("What did it turn out to be?")
    if name := chat.prompts.choose(causes, new=True):
        chat.update(chat.client.set_outcome, name, limit=EVERYTHING)
        raise Finished


def _causes(chat: Chat) -> dict[str, str]:
    chat.update(chat.client.session, limit=EVERYTHING)
    return {each.id: each.text for each in chat.session.hypotheses}


def _own_pool(chat: Chat) -> OwnPool:
    return OwnPool(chat.client, chat.session.user, chat.session.pool)
