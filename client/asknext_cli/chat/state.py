"""What a chat holds between two keys, and its calls to the service."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Concatenate, NamedTuple

from asknext_cli.chat.prompts import ENTER, Key, Prompts
from asknext_cli.chat.screen import say
from asknext_client import Client, Session, Suggestion, UnavailableError

_TRY_AGAIN, _GIVE_UP = Key(ENTER, "try again"), Key("q", "quit")


class Question(NamedTuple):
    """As much of a question as it takes to ask it."""

    id: str
    text: str
    answers: tuple[str, ...]  # none for an open question
    help: str | None = None

    @classmethod
    def of(cls, suggestion: Suggestion) -> Question:
        answers = () if suggestion.answers == "open" else suggestion.answers
        return cls(suggestion.question, suggestion.text, answers, suggestion.help)


@dataclass
class Chat:
    """One sitting. The session is the service's latest word; the rest need not outlast the sitting."""

    client: Client
    prompts: Prompts
    session: Session
    picked: Question | None = None  # to be asked in place of the first suggestion
    shown: Question | None = None  # the last one put on the screen
    overruled: str | None = None  # the advice to stop that the person chose to go past
    undoings: list[Callable[[], None]] = field(default_factory=list)  # the latest last

    @property
    def question(self) -> Question | None:
        """The question on the table."""
        return self.picked or next(map(Question.of, self.session.suggestions), None)

    def update[**P](
        self, call: Callable[Concatenate[str, P], Session], *args: P.args, **kwargs: P.kwargs
    ) -> None:
        """Make a call about the session, and keep the session that it returns."""
        self.session = self.patiently(lambda: call(self.session.id, *args, **kwargs))

    def patiently[T](self, call: Callable[[], T]) -> T:
        """Make a call. While the service is away, what the person typed waits here for another try."""
        while True:
            try:
                return call()
            except UnavailableError as error:
                if not self.prompts.keyboard.interactive:
                    raise
                say(f"That did not get through: {error}", "warning")
                if self.prompts.key([_TRY_AGAIN, _GIVE_UP]) is _GIVE_UP:
                    raise
