"""Requests and replies that are the service's own. The same types validate calls and make /openapi.json."""

from datetime import datetime
from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from asknext import limits
from asknext.pools.spec import Answer, Id, PoolSpec, Strict, Text
from asknext.sessions.render import DEFAULT_LIMIT
from asknext.sessions.session import Note, Start
from asknext.sessions.views import SessionView


class NewSession(Start, frozen=True, kw_only=True):
    """Who asks, and from which pool. With an `id` of your own, sending this again is safe."""

    user: Id
    pool: Id
    id: Id | None = None


class ReplyPatch(Strict, frozen=True):
    """The parts of a turn to change. Null takes a part back."""

    answer: Answer | UnsetType | None = UNSET
    useful: bool | UnsetType | None = UNSET
    note: Note | UnsetType | None = UNSET


class Conclusion(Strict, frozen=True):
    """What it turned out to be."""

    hypothesis: Annotated[str, Meta(min_length=1, max_length=limits.TEXT_CHARACTERS)]


class Empty(Strict, frozen=True):
    """A body with no fields."""


class Viewing(Strict, frozen=True):
    """The query of a call that returns a session."""

    limit: Annotated[
        int, Meta(ge=0, le=limits.QUESTIONS, description="How many suggestions and hypotheses.")
    ] = DEFAULT_LIMIT
    exclude: Annotated[tuple[Id, ...], Meta(description="Questions to leave out of this reply.")] = ()


class Paging(Strict, frozen=True):
    """The query of a list."""

    limit: Annotated[int, Meta(ge=1, le=1_000, description="How many to a page.")] = 100
    cursor: Annotated[Text, Meta(description="The `next` of the page before.")] = ""


class SessionPaging(Paging, frozen=True):
    """The query of a list of sessions."""

    pool: Annotated[Id | None, Meta(description="Only the sessions on this pool.")] = None


class Upload(Strict, frozen=True):
    """How to read a pool that is sent as a file."""

    filename: Annotated[Text | None, Meta(description="Its suffix picks the format.")] = None
    label: Annotated[Text | None, Meta(description="In a table of cases, the column of the cause.")] = None
    ignore: Annotated[tuple[Text, ...], Meta(description="Columns to leave out.")] = ()
    blank: Annotated[Literal["no", "unknown", "answer"] | None, Meta(description="What a blank means.")] = (
        None
    )


class Force(Strict, frozen=True):
    """The query for deleting a shared pool."""

    force: Annotated[bool, Meta(description="Delete users' extensions of it too.")] = False


class PoolChanges(Struct, frozen=True):
    """What a write did to a pool."""

    name: str
    questions: int
    added: list[str]
    removed: list[str]
    renamed: dict[str, str]  # the new id, by the old
    notes: list[str]  # of a file: what was taken, what was left out, how blanks were read


class Purged(Struct, frozen=True):
    """How many removed questions lost their learning."""

    purged: int


class PoolSummary(Struct, frozen=True):
    """A pool in a list. An extension counts its own questions only."""

    name: str
    title: str | None
    questions: int
    hypotheses: int
    extends: str | None


class PoolPage(Struct, frozen=True):
    """Pools, by name."""

    pools: list[PoolSummary]
    next: str | None


class SessionSummary(Struct, frozen=True):
    """A session in a list."""

    id: str
    pool: str
    goal: str | None
    turns: int
    insight: float
    outcome: str | None
    started: Annotated[datetime, Meta(tz=True)]
    updated: Annotated[datetime, Meta(tz=True)]


class SessionPage(Struct, frozen=True):
    """Sessions, newest first."""

    sessions: list[SessionSummary]
    next: str | None


class UserExport(Struct, frozen=True):
    """Everything that a user has written."""

    user: str
    pools: dict[str, PoolSpec]
    sessions: list[SessionView]
    tokens: int


class Token(Struct, frozen=True):
    """A token for one user. Only its hash is kept, so it cannot be shown again."""

    token: str


class Health(Struct, frozen=True):
    """All is well."""

    status: Literal["ok"]


class Problem(Struct, frozen=True):
    """An error, as RFC 9457 has it. `field` names the part of the request to put right."""

    type: str
    title: str
    status: int
    detail: str
    field: str | None
