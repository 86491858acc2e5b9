"""The engine as a library: one pool, its learning and its sessions, in memory."""

import secrets
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from asknext import game
from asknext.edition import Changes, Edition, changes, revise
from asknext.errors import InvalidError, NotFoundError
from asknext.files import load_pool
from asknext.learning import Increments, Learning, Profiles
from asknext.pool import Pool
from asknext.report import Report, report
from asknext.rules import Rules
from asknext.session import Amendment, Reply, Session, Start
from asknext.spec import Case, PoolSpec
from asknext.validation import convert
from asknext.viewing import DEFAULT_LIMIT, view
from asknext.views import SessionView, Suggestion

Source = str | Path | PoolSpec | Mapping[str, Any] | Sequence[str | Mapping[str, Any]]
Named = str | Suggestion  # a question, by its id or its suggestion

_FORMAT = 1


class _Saved(msgspec.Struct):
    format: int
    edition: Edition
    learning: bytes
    profiles: dict[str, bytes]
    sessions: list[Session]
    outcomes: dict[str, Case]


class Assistant:
    """Suggests questions from one pool, and learns from every session. Use it from one thread at a time.

    `pool` is a starter's name, a file, a list of questions, or a dict in the shape of a pool's file.
    """

    def __init__(self, pool: Source) -> None:
        self._profiles: dict[str, Profiles] = {}
        self._sessions: dict[str, Session] = {}
        self._outcomes: dict[str, Case] = {}
        self._compile(revise(_spec(pool)))

    def start(self, user: str = "me", goal: str | None = None, **choices: Any) -> Conversation:
        """Start a session. `choices`: `answers`, `threshold`, `criterion`, `policy`, `explore`, `seed`."""
        pool, start = self._learning.pool, convert({"goal": goal, **choices}, Start)
        session = game.start(
            pool, secrets.token_hex(8), user, pool.title or "pool", start, secrets.randbits(32)
        )
        self._sessions[session.id] = session
        return Conversation(self, session.id)

    def resume(self, session_id: str) -> Conversation:
        """Go on with an earlier session."""
        if session_id not in self._sessions:
            raise NotFoundError(f"there is no session {session_id!r}.")
        return Conversation(self, session_id)

    def edit(self, pool: Source) -> Changes:
        """Replace the pool with a new version of it. Learning stays, and sessions carry on."""
        before = self._learning.pool.edition
        self._compile(revise(_spec(pool), before), self._learning.totals())
        return changes(before, self._learning.pool.edition)

    def report(self) -> Report:
        """What the pool has learned."""
        return report(self._learning)

    def save(self, path: str | Path) -> None:
        """Write the pool, its learning and its sessions to a file, whole or not at all."""
        saved = _Saved(
            _FORMAT,
            self._learning.pool.edition,
            self._learning.totals().to_bytes(),
            {user: profile.to_bytes() for user, profile in self._profiles.items()},
            list(self._sessions.values()),
            self._outcomes,
        )
        if not Path(path).parent.is_dir():
            raise NotFoundError(f"there is no folder {Path(path).parent}.", "path")
        with tempfile.TemporaryDirectory(dir=Path(path).parent) as folder:
            draft = Path(folder, "draft")
            draft.touch(0o600)
            draft.write_bytes(msgspec.json.encode(saved))
            draft.replace(path)

    @classmethod
    def load(cls, path: str | Path) -> Assistant:
        """Read what `save` wrote."""
        try:
            data = msgspec.json.decode(Path(path).read_bytes(), type=dict[str, Any])
            if data.get("format", _FORMAT) != _FORMAT:
                raise InvalidError(f"{path} has format {data['format']}: upgrade asknext to read it.")
            saved = msgspec.convert(data, _Saved, str_keys=True)
        except msgspec.DecodeError as error:
            raise InvalidError(f"{path} is not a saved assistant: {error}.") from None
        assistant = cls([])
        assistant._profiles = {user: Profiles.from_bytes(profile) for user, profile in saved.profiles.items()}
        assistant._sessions = {session.id: session for session in saved.sessions}
        assistant._outcomes = saved.outcomes
        assistant._compile(saved.edition, Increments.from_bytes(saved.learning))
        return assistant

    def _compile(self, edition: Edition, *learned: Increments) -> None:
        pool = Pool(edition).with_outcomes(list(self._outcomes.values()))
        Rules.of(pool.original)
        learning = Learning(pool)
        learning.apply(*learned)
        self._learning = learning

    def _state(self, session_id: str) -> tuple[Learning, Session, Profiles]:
        session = self._sessions[session_id]
        return self._learning, session, self._profiles.get(session.user) or Profiles.empty(1)

    def _keep(self, step: game.Step) -> None:
        session, profile, increments, _ = step
        self._sessions[session.id], self._profiles[session.user] = session, profile
        self._learning.apply(*increments)
        old, new = self._outcomes.get(session.id), game.case_of(self._learning.pool, session)
        if new != old:
            self._learning.pool = self._learning.pool.with_outcomes(
                [new] if new else [], [old] if old else []
            )
            self._outcomes.pop(session.id, None)
            self._outcomes.update({session.id: new} if new else {})


class Conversation:
    """A handle on one session of an `Assistant`. A question is named by its id, or by its suggestion."""

    def __init__(self, assistant: Assistant, session_id: str) -> None:
        self._assistant, self.id = assistant, session_id

    @property
    def insight(self) -> float:
        """Bit·utils gained so far."""
        return self._assistant._sessions[self.id].insight

    def view(self, limit: int = DEFAULT_LIMIT, exclude: Named | Iterable[Named] = ()) -> SessionView:
        """Everything about the session: suggestions, hypotheses, turns, whether it is done."""
        if limit < 0:
            raise InvalidError("it cannot be negative.", "limit")
        excluded = [exclude] if isinstance(exclude, str | Suggestion) else exclude
        return view(*self._assistant._state(self.id), limit, map(_id, excluded))

    def suggestions(
        self, limit: int = DEFAULT_LIMIT, exclude: Named | Iterable[Named] = ()
    ) -> list[Suggestion]:
        """The questions to ask next, best first."""
        return self.view(limit, exclude).suggestions

    def answer(
        self,
        question: Named,
        answer: str | bool | None = None,
        *,
        useful: bool | None = None,
        note: str | None = None,
    ) -> None:
        """Record a turn, or correct it. With no answer, rating or note, the question is skipped."""
        reply = convert({"answer": answer, "useful": useful, "note": note}, Reply)
        self._assistant._keep(game.put_turn(*self._assistant._state(self.id), _id(question), reply))

    def rate(self, question: Named, useful: bool | None) -> None:
        """Rate an earlier turn."""
        learning, session, _ = self._assistant._state(self.id)
        reply = game.reply_so_far(learning.pool, session, _id(question))
        self.answer(question, **asdict(replace(reply, useful=useful)))

    def undo(self, question: Named) -> None:
        """Take a turn back, with what it taught."""
        learning, session, profile = self._assistant._state(self.id)
        self._assistant._keep(game.undo_turn(learning.pool, session, profile, _id(question)))

    def change(self, **fields: Any) -> None:
        """Change the `goal`, the `threshold`, or the hypotheses that are `ruled_out`."""
        learning, session, profile = self._assistant._state(self.id)
        self._assistant._keep(
            game.Step(game.amend(learning.pool, session, convert(fields, Amendment)), profile, [])
        )

    def conclude(self, hypothesis: str | None) -> None:
        """Say what it turned out to be, which the pool keeps as a case. None takes that back."""
        learning, session, profile = self._assistant._state(self.id)
        self._assistant._keep(game.Step(game.conclude(learning.pool, session, hypothesis), profile, []))


def _id(question: Named) -> str:
    return question.question if isinstance(question, Suggestion) else question


def _spec(source: Source) -> PoolSpec:
    if isinstance(source, str | Path):
        return load_pool(source).spec
    if isinstance(source, PoolSpec | Mapping):
        return convert(msgspec.to_builtins(source), PoolSpec)  # a struct is not checked when it is made
    return convert(
        {"questions": [{"text": each} if isinstance(each, str) else each for each in source]}, PoolSpec
    )
