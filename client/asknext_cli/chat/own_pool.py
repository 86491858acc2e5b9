"""A person's own pool: the questions that they add and hide, and the files that they open."""

import hashlib
from typing import TYPE_CHECKING, Any

import msgspec

from asknext_cli.chat.state import Question
from asknext_client import Client, NotFoundError

if TYPE_CHECKING:
    from asknext.pools.spec import PoolSpec

_ADDED = "own-"  # starts the id of a question added in the chat, which tells it from those of a file
_YES_NO = ("yes", "no")


class OwnPool:
    """A user's pool of some name. If the pool is a shared one, the first change extends it."""

    def __init__(self, client: Client, user: str, name: str) -> None:
        self.client, self.user, self.name = client, user, name

    def stored(self) -> dict[str, Any] | None:
        """The user's pool, if they have one of this name."""
        try:
            return self.client.pool(self.name, user=self.user)
        except NotFoundError:
            return None

    def questions(self) -> list[Question]:
        """Every question that is not hidden, the shared pool's included."""
        spec = self._spec()
        shared = self.client.pool(spec["extends"]).get("questions", []) if spec.get("extends") else []
        by_id = {each["id"]: each for each in (*shared, *spec.get("questions", []))}
        return [_question(each) for name, each in by_id.items() if name not in spec.get("hide", [])]

    def add(self, text: str, is_open: bool) -> Question:
        """Add a question. Adding the same text again replaces it, and brings it back if it was hidden."""
        name = _ADDED + hashlib.blake2s(text.encode(), digest_size=4).hexdigest()
        spec = {"id": name, "text": text, "answers": "open" if is_open else _YES_NO}
        self.client.put_question(self.name, name, spec, user=self.user)
        return _question(spec)

    def hide(self, question: str, hidden: bool = True) -> None:
        """Stop offering a question to this user, or offer it again."""
        spec = self._spec()
        others = [name for name in spec.get("hide", []) if name != question]
        self._put(spec | {"hide": [*others, question] if hidden else others})

    def load(self, file: PoolSpec) -> None:
        """Make the pool what a file says, but for the questions that the person has added and hidden."""
        spec, before = msgspec.json.decode(msgspec.json.encode(file)), self.stored() or {}
        questions = spec.get("questions", [])
        taken = {each.get("id") for each in questions}
        added = [
            q for q in before.get("questions", []) if q["id"].startswith(_ADDED) and q["id"] not in taken
        ]
        hidden = dict.fromkeys([*spec.get("hide", []), *before.get("hide", [])])
        self._put(spec | {"questions": questions + added, "hide": list(hidden)})

    def _spec(self) -> dict[str, Any]:
        stored = self.stored()
        return {"extends": self.name} if stored is None else stored

    def _put(self, spec: dict[str, Any]) -> None:
        self.client.put_pool(self.name, spec, user=self.user)


def _question(spec: dict[str, Any]) -> Question:
    answers = spec.get("answers", _YES_NO)
    names = (
        ()
        if answers == "open"
        else [_YES_NO[not each] if isinstance(each, bool) else each for each in answers]
    )
    return Question(spec["id"], spec["text"], tuple(names), spec.get("help"))
