"""Shared pools, and users' own. Most handlers serve both: `user` is None for a shared pool."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from asknext import limits
from asknext.pools.spec import PoolSpec, Question
from asknext.report import Report
from asknext_api.http.access import Access
from asknext_api.http.routing import Call, route
from asknext_api.http.uploads import read_upload
from asknext_api.schemas import Force, Paging, PoolChanges, PoolPage, Purged, Upload
from asknext_api.usecases import editing, pools

_POOL = {
    "title": "Why is the printer stuck?",
    "questions": [
        {"id": "light", "text": "Is a light blinking?", "likelihood": {"jam": 0.9, "offline": 0.2}},
        {"id": "others", "text": "Can others print?", "likelihood": {"jam": 0.05, "offline": 0.6}},
    ],
    "hypotheses": [{"id": "jam", "text": "A paper jam"}, {"id": "offline", "text": "No connection"}],
}


def _both[Handler: Callable[..., Any]](
    method: str, path: str, example: object = None
) -> Callable[[Handler], Handler]:
    """Declare a call for users' pools, and for shared ones, which only the admin may change."""
    shared = route(
        method, f"/v1/pools{path}", Access.USER if method == "GET" else Access.ADMIN, example=example
    )
    own = route(method, f"/v1/users/{{user}}/pools{path}", example=example)
    return lambda handler: own(shared(handler))


@_both("GET", "")
def list_pools(call: Call, query: Paging, user: str | None = None) -> PoolPage:
    """List pools by name."""
    return pools.listing(call.db, _owner(call, user), query)


@_both("PUT", "/{pool}", _POOL)
def put_pool(call: Call, pool: str, query: Upload, user: str | None = None) -> PoolChanges:
    """Create or replace a pool, from JSON or from a file.

    Questions that stay keep their learning, and running sessions carry on.
    """
    data, media_type = call.read(limits.FILE_BYTES), call.environ.get("CONTENT_TYPE", "")
    reading, size = read_upload(call.db, data, media_type, query)
    changes = editing.put_pool(call.db, _owner(call, user), pool, reading.spec, size)
    return replace(changes, notes=reading.notes)


@_both("GET", "/{pool}")
def get_pool(call: Call, pool: str, user: str | None = None) -> PoolSpec:
    """Read a pool, every question with its id.

    A shared pool's cases are shown to the admin alone.
    """
    spec = pools.spec_of(call.db, _owner(call, user), pool)
    return replace(spec, cases=[]) if call.caller and not user else spec


@route("DELETE", "/v1/pools/{pool}", Access.ADMIN)
def delete_pool(call: Call, pool: str, query: Force) -> None:
    """Delete a shared pool, with its sessions and its learning."""
    pools.delete_shared(call.db, pool, query.force)


@route("DELETE", "/v1/users/{user}/pools/{pool}")
def delete_own_pool(call: Call, user: str, pool: str) -> None:
    """Delete a user's pool, with its sessions and its learning.

    If it extends the shared pool of the same name, its sessions carry on with that one.
    """
    pools.delete_own(call.db, call.user_key(user), pool)


@_both("PUT", "/{pool}/questions/{question}", {"text": "Did it work yesterday?", "topic": "history"})
def put_question(
    call: Call, pool: str, question: str, body: Question, user: str | None = None
) -> PoolChanges:
    """Add or replace one question.

    A user who has no pool of this name gets one that extends the shared pool.
    """
    return editing.put_question(call.db, _owner(call, user), pool, question, body)


@_both("DELETE", "/{pool}/questions/{question}")
def delete_question(call: Call, pool: str, question: str, user: str | None = None) -> PoolChanges:
    """Remove one question.

    Its learning waits, in case it comes back. For a user, a question of the shared pool is hidden.
    """
    return editing.delete_question(call.db, _owner(call, user), pool, question)


@_both("POST", "/{pool}/purge")
def purge_pool(call: Call, pool: str, user: str | None = None) -> Purged:
    """Drop what removed questions had learned."""
    return Purged(editing.purge(call.db, _owner(call, user), pool))


@_both("GET", "/{pool}/report")
def get_report(call: Call, pool: str, user: str | None = None) -> Report:
    """See what a pool has learned."""
    return pools.report_on(call.db, _owner(call, user), pool)


def _owner(call: Call, user: str | None) -> str | None:
    return call.user_key(user) if user else None
