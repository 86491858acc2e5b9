"""Starting, reading, listing and deleting sessions."""

import secrets
from datetime import UTC, datetime
from itertools import islice

from asknext.sessions import commands
from asknext.sessions.session import Session
from asknext.sessions.views import SessionView
from asknext_api.identity import user_key
from asknext_api.persistence.database import Database
from asknext_api.persistence.pool_refs import pool_for
from asknext_api.persistence.records import SessionRecord
from asknext_api.persistence.sessions import SessionId, id_taken, sessions_of
from asknext_api.persistence.unit_of_work import begin
from asknext_api.persistence.user_pool import open_pool
from asknext_api.schemas import NewSession, SessionPage, SessionPaging, SessionSummary, Viewing
from asknext_api.usecases.rendering import show


def start(db: Database, new: NewSession, viewing: Viewing) -> SessionView:
    """Start a session, or return the one that this user already has on this pool under this id."""
    user = user_key(new.user)

    def attempt() -> SessionView:
        wanted = SessionId(db, new.id)
        if work := wanted.existing():
            if (work.session.user, work.session.pool) != (new.user, new.pool):
                raise id_taken()
            return show(work.pool, work.session, viewing)
        pool = open_pool(db, pool_for(db, user, new.pool), user)
        compiled = pool.use(lambda model: model.pool)

        def make(session_id: str) -> Session:
            return commands.start(compiled, session_id, new.user, new.pool, new, secrets.randbits(32))

        return show(pool, wanted.create(pool, make), viewing)

    return db.retrying(user, attempt)


def look(db: Database, caller: str | None, session_id: str, viewing: Viewing) -> SessionView:
    work = db.retrying(session_id, begin, db, session_id, caller)
    return show(work.pool, work.session, viewing)


def delete(db: Database, caller: str | None, session_id: str) -> None:
    """Delete a session and its case. What its turns taught stays."""
    db.retrying(session_id, lambda: begin(db, session_id, caller).delete())


def listing(db: Database, user: str, paging: SessionPaging) -> SessionPage:
    found = sessions_of(db, user, paging.cursor)
    wanted = ((address, record) for address, record in found if paging.pool in (None, record.session.pool))
    page = list(islice(wanted, paging.limit + 1))
    cursor = page[-2][0].serial if len(page) > paging.limit else None
    return SessionPage(
        [_summary(record, address.started) for address, record in page[: paging.limit]], cursor
    )


def _summary(record: SessionRecord, started: float) -> SessionSummary:
    session = record.session
    return SessionSummary(
        session.id,
        session.pool,
        session.goal,
        len(session.turns),
        session.insight,
        session.outcome,
        datetime.fromtimestamp(started, UTC),
        datetime.fromtimestamp(record.updated, UTC),
    )
