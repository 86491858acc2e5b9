"""The engine as a library: one pool, its learning and its sessions, in memory."""

import secrets
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from asknext.diagnosis import Casebook, Outcome
from asknext.diagnosis.outcomes import outcome_from_format_1
from asknext.errors import InvalidError, NotFoundError
from asknext.files import load_pool
from asknext.learning import Delta, Profiles
from asknext.pools.revisions import Changes, Revision, changes, revise
from asknext.pools.spec import Case, PoolSpec
from asknext.pools.validation import convert
from asknext.ranking.rules import choose_rules
from asknext.report import Report, report
from asknext.sessions import commands
from asknext.sessions.conclusions import conclude, outcome_of
from asknext.sessions.render import DEFAULT_LIMIT, render
from asknext.sessions.session import Amendment, Reply, Session, Start
from asknext.sessions.views import SessionView, Suggestion
from asknext.state.model import Model
from asknext.state.pool import Pool

Source = str | Path | PoolSpec | Mapping[str, Any] | Sequence[str | Mapping[str, Any]]
Named = str | Suggestion  # a question, by its id or its suggestion

_FORMAT = 2


class _Saved(msgspec.Struct):
    format: int
    revision: Revision = msgspec.field(name="edition")
    learning: bytes
    profiles: dict[str, bytes]
    sessions: list[Session]
    outcomes: dict[str, Case] = {}  # as format 1 kept them
    reported: dict[str, Outcome] = {}  # by session, oldest first


class Assistant:
    """Suggests questions from one pool, and learns from every session. Use it from one thread at a time.

    `pool` is a starter's name, a file, a list of questions, or a dict in the shape of a pool's file.
    """

    def __init__(self, pool: Source) -> None:
        self._profiles: dict[str, Profiles] = {}
        self._sessions: dict[str, Session] = {}
        self._outcomes: dict[str, Outcome] = {}
        self._last_step: tuple[Model, commands.Step] | None = None  # whose wave may serve the next view
        self._adopt(Pool.of(_spec(pool)))

    def start(self, user: str = "me", goal: str | None = None, **choices: Any) -> Conversation:
        """Start a session. `choices`: `answers`, `threshold`, `criterion`, `policy`, `explore`, `seed`."""
        pool, start = self._model.pool, convert({"goal": goal, **choices}, Start)
        session = commands.start(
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
        before = self._model.pool.revision
        self._adopt(Pool(revise(_spec(pool), before)), self._model.utility.totals())
        return changes(before, self._model.pool.revision)

    def report(self) -> Report:
        """What the pool has learned."""
        return report(self._model)

    def save(self, path: str | Path) -> None:
        """Write the pool, its learning and its sessions to a file, whole or not at all."""
        saved = _Saved(
            _FORMAT,
            self._model.pool.revision,
            self._model.utility.totals().to_bytes(),
            {user: profile.to_bytes() for user, profile in self._profiles.items()},
            list(self._sessions.values()),
            reported=self._outcomes,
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
            if data.get("format", _FORMAT) not in range(1, _FORMAT + 1):
                raise InvalidError(f"{path} has format {data['format']}: upgrade asknext to read it.")
            saved = msgspec.convert(data, _Saved, str_keys=True)
        except msgspec.DecodeError as error:
            raise InvalidError(f"{path} is not a saved assistant: {error}.") from None
        assistant = cls([])
        assistant._profiles = {user: Profiles.from_bytes(profile) for user, profile in saved.profiles.items()}
        assistant._sessions = {session.id: session for session in saved.sessions}
        pool = Pool(saved.revision)
        earlier = {name: outcome_from_format_1(pool, case) for name, case in saved.outcomes.items()}
        assistant._outcomes = earlier | saved.reported
        assistant._adopt(pool, Delta.from_bytes(saved.learning))
        return assistant

    def _adopt(self, pool: Pool, *learned: Delta) -> None:
        choose_rules(pool)
        casebook = Casebook(pool, pool.belief_model)
        for session_id, outcome in self._outcomes.items():
            casebook.add(session_id, outcome)
        casebook.refit()
        self._model = Model.of(pool.with_belief_model(casebook.belief_model), *learned)
        self._casebook = casebook

    def _state(self, session_id: str) -> tuple[Model, Session, Profiles]:
        session = self._sessions[session_id]
        return self._model, session, self._profiles.get(session.user) or Profiles.empty(1)

    def _view(self, session_id: str, limit: int, exclude: Iterable[str]) -> SessionView:
        model, session, profile = self._state(session_id)
        stepped_on, step = self._last_step or (None, None)
        wave = step.wave if step and step.session is session and stepped_on is model else None
        return render(model, session, profile, limit, exclude, wave)

    def _keep(self, step: commands.Step) -> None:
        session, profile, deltas, *_ = step
        self._sessions[session.id], self._profiles[session.user] = session, profile
        self._model.utility.apply(*deltas)
        self._last_step = self._model, step
        outcome = outcome_of(self._model.pool, session)
        if outcome != self._outcomes.get(session.id):
            self._replace_outcome(session.id, outcome)

    def _replace_outcome(self, session_id: str, outcome: Outcome | None) -> None:
        self._outcomes.pop(session_id, None)
        self._casebook.remove(session_id)
        if outcome:
            self._outcomes[session_id] = outcome
            self._casebook.add(session_id, outcome)
        self._casebook.refit()
        self._model = self._model.with_belief_model(self._casebook.belief_model)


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
        return self._assistant._view(self.id, limit, map(_id, excluded))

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
        self._assistant._keep(commands.put_turn(*self._assistant._state(self.id), _id(question), reply))

    def rate(self, question: Named, useful: bool | None) -> None:
        """Rate an earlier turn."""
        model, session, _ = self._assistant._state(self.id)
        reply = commands.reply_so_far(model.pool, session, _id(question))
        self.answer(question, **asdict(replace(reply, useful=useful)))

    def undo(self, question: Named) -> None:
        """Take a turn back, with what it taught."""
        model, session, profile = self._assistant._state(self.id)
        self._assistant._keep(commands.undo_turn(model.pool, session, profile, _id(question)))

    def change(self, **fields: Any) -> None:
        """Change the `goal`, the `threshold`, or the hypotheses that are `ruled_out`."""
        model, session, profile = self._assistant._state(self.id)
        self._assistant._keep(
            commands.Step(commands.amend(model.pool, session, convert(fields, Amendment)), profile)
        )

    def conclude(self, hypothesis: str | None) -> None:
        """Say what it turned out to be, which the pool keeps as a case. None takes that back."""
        model, session, profile = self._assistant._state(self.id)
        self._assistant._keep(commands.Step(conclude(model.pool, session, hypothesis), profile))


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
