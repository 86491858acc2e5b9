"""Every call of the HTTP API."""

import secrets
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Self

from msgspec import UNSET, Struct, UnsetType, field
from requests.adapters import BaseAdapter

from asknext_client.errors import UnavailableError
from asknext_client.replies import PoolChanges, PoolSummary, Session, SessionSummary
from asknext_client.transport import Transport, path, read

Json = dict[str, Any]
Answer = str | bool  # True and False mean yes and no


class _Page[T](Struct):
    items: list[T]
    next: str | None


class _Pools(_Page[PoolSummary]):
    items: list[PoolSummary] = field(name="pools")


class _Sessions(_Page[SessionSummary]):
    items: list[SessionSummary] = field(name="sessions")


class _Purged(Struct):
    purged: int


class _Token(Struct):
    token: str


class Client:
    """A connection to an asknext service.

    A call waits `timeout` seconds, and is tried `retries` more times while the service is unavailable;
    a retry never counts twice. `adapter` is a requests adapter, for a transport of your own.

    Calls that return a session take `limit`, the number of suggestions and hypotheses, and `exclude`,
    questions to leave out of that one reply. Calls about a pool mean the shared one, or with `user`, that
    user's own.
    """

    def __init__(
        self,
        url: str = "http://127.0.0.1:8000",
        token: str | None = None,
        *,
        timeout: float = 30.0,
        retries: int = 3,
        adapter: BaseAdapter | None = None,
    ) -> None:
        self._transport = Transport(url, token, timeout, retries, adapter)
        self._call = self._transport.call

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the connections."""
        self._transport.http.close()

    def start(
        self,
        user: str,
        pool: str,
        *,
        id: str | None = None,
        goal: str | None = None,
        answers: Mapping[str, Answer] | None = None,
        threshold: float | None = None,
        criterion: str | None = None,
        policy: str | None = None,
        explore: bool = True,
        seed: int | None = None,
        limit: int | None = None,
        exclude: Sequence[str] = (),
    ) -> Session:
        """Start a session. Starting it again under the same `id`, such as a ticket's number, returns it."""
        body = {
            "id": secrets.token_hex(12) if id is None else id,
            "user": user,
            "pool": pool,
            "goal": goal,
            "answers": dict(answers or {}),
            "threshold": threshold,
            "criterion": criterion,
            "policy": policy,
            "explore": explore,
            "seed": seed,
        }
        return self._call(
            Session, "POST", path("sessions"), _without(None, **body), limit=limit, exclude=exclude
        )

    def session(self, session: str, *, limit: int | None = None, exclude: Sequence[str] = ()) -> Session:
        """Where a session stands. Looking changes nothing."""
        return self._call(Session, "GET", path("sessions", session), limit=limit, exclude=exclude)

    def sessions(self, user: str, pool: str | None = None) -> Iterator[SessionSummary]:
        """A user's sessions, newest first, fetched a page at a time."""
        return self._pages(_Sessions, path("users", user, "sessions"), pool=pool)

    def update_session(
        self,
        session: str,
        *,
        goal: str | UnsetType | None = UNSET,
        threshold: float | UnsetType | None = UNSET,
        ruled_out: Sequence[str] | UnsetType = UNSET,
        limit: int | None = None,
        exclude: Sequence[str] = (),
    ) -> Session:
        """Change what is given. `ruled_out` is the whole list of hypotheses to leave aside."""
        body = _without(UNSET, goal=goal, threshold=threshold, ruled_out=ruled_out)
        return self._call(Session, "PATCH", path("sessions", session), body, limit=limit, exclude=exclude)

    def delete_session(self, session: str) -> None:
        """Delete a session, if there is one."""
        self._transport.delete(path("sessions", session))

    def answer(
        self,
        session: str,
        question: str,
        answer: Answer | None = None,
        *,
        useful: bool | None = None,
        note: str | None = None,
        limit: int | None = None,
        exclude: Sequence[str] = (),
    ) -> Session:
        """Record a turn, or replace the one that this question has. Saying nothing skips the question."""
        body = _without(None, answer=answer, useful=useful, note=note)
        return self._call(Session, "PUT", _turn(session, question), body, limit=limit, exclude=exclude)

    def amend(
        self,
        session: str,
        question: str,
        *,
        answer: Answer | UnsetType | None = UNSET,
        useful: bool | UnsetType | None = UNSET,
        note: str | UnsetType | None = UNSET,
        limit: int | None = None,
        exclude: Sequence[str] = (),
    ) -> Session:
        """Change what is given of a turn, as for a late rating. None takes that part back."""
        body = _without(UNSET, answer=answer, useful=useful, note=note)
        return self._call(Session, "PATCH", _turn(session, question), body, limit=limit, exclude=exclude)

    def undo(
        self, session: str, question: str, *, limit: int | None = None, exclude: Sequence[str] = ()
    ) -> Session:
        """Take a turn back, with what it taught."""
        return self._call(Session, "DELETE", _turn(session, question), limit=limit, exclude=exclude)

    def set_outcome(
        self, session: str, hypothesis: str | None, *, limit: int | None = None, exclude: Sequence[str] = ()
    ) -> Session:
        """Say what it turned out to be, which may be a new cause. That becomes a case; None takes it back."""
        method, body = ("DELETE", None) if hypothesis is None else ("PUT", {"hypothesis": hypothesis})
        return self._call(
            Session, method, path("sessions", session, "outcome"), body, limit=limit, exclude=exclude
        )

    def pools(self, *, user: str | None = None) -> Iterator[PoolSummary]:
        """The pools, fetched a page at a time."""
        return self._pages(_Pools, _pools(user))

    def pool(self, pool: str, *, user: str | None = None) -> Json:
        """A pool in the shape of its file, every question with its id."""
        return self._call(Json, "GET", _pools(user, pool))

    def put_pool(self, pool: str, spec: Mapping[str, Any], *, user: str | None = None) -> PoolChanges:
        """Create or replace a pool. Questions that stay keep their learning."""
        return self._call(PoolChanges, "PUT", _pools(user, pool), dict(spec))

    def upload_pool(
        self,
        pool: str,
        file: str | Path,
        *,
        user: str | None = None,
        label: str | None = None,
        ignore: Sequence[str] = (),
        blank: str | None = None,
    ) -> PoolChanges:
        """Create or replace a pool from a file of questions, or of cases whose cause is in `label`."""
        query = {"filename": Path(file).name, "label": label, "ignore": ignore, "blank": blank}
        return self._call(PoolChanges, "PUT", _pools(user, pool), Path(file).read_bytes(), **query)

    def delete_pool(self, pool: str, *, user: str | None = None, force: bool = False) -> None:
        """Delete a pool, if there is one, with its sessions and learning. `force` takes extensions too."""
        self._transport.delete(_pools(user, pool), force="true" if force else None)

    def put_question(
        self, pool: str, question: str, spec: Mapping[str, Any], *, user: str | None = None
    ) -> PoolChanges:
        """Add or replace one question. A user with no pool of this name gets one that extends it."""
        return self._call(PoolChanges, "PUT", _pools(user, pool, "questions", question), dict(spec))

    def delete_question(self, pool: str, question: str, *, user: str | None = None) -> None:
        """Remove one question, or hide a shared one from `user`. Its learning waits until a purge."""
        self._transport.delete(_pools(user, pool, "questions", question))

    def purge_pool(self, pool: str, *, user: str | None = None) -> int:
        """Drop what removed questions had learned, and return how many they were."""
        return self._call(_Purged, "POST", _pools(user, pool, "purge")).purged

    def report(self, pool: str, *, user: str | None = None) -> Json:
        """What a pool has learned."""
        return self._call(Json, "GET", _pools(user, pool, "report"))

    def export_user(self, user: str) -> Json:
        """Everything that is kept about a user."""
        return self._call(Json, "GET", path("users", user))

    def erase_user(self, user: str) -> None:
        """Erase a user, with their pools, sessions and tokens."""
        self._transport.delete(path("users", user))

    def create_token(self, user: str) -> str:
        """A token that reaches this user's data alone. Never retried, as that would make a second one."""
        return read(self._transport.send_once("POST", path("users", user, "tokens"), {}), _Token).token

    def revoke_tokens(self, user: str) -> None:
        """Revoke all of a user's tokens."""
        self._transport.delete(path("users", user, "tokens"))

    def ready(self) -> bool:
        """Whether the service and its store answer right now."""
        try:
            self._transport.send_once("GET", "/readyz")
        except UnavailableError:
            return False
        return True

    def _pages[T](self, kind: type[_Page[T]], where: str, **query: Any) -> Iterator[T]:
        page = self._call(kind, "GET", where, **query)
        yield from page.items
        while page.next:
            page = self._call(kind, "GET", where, cursor=page.next, **query)
            yield from page.items


def _without(absent: object, **fields: object) -> Json:
    return {name: value for name, value in fields.items() if value is not absent}


def _turn(session: str, question: str) -> str:
    return path("sessions", session, "turns", question)


def _pools(user: str | None, *rest: str) -> str:
    return path("pools", *rest) if user is None else path("users", user, "pools", *rest)
