"""A change to a session: one read, one step of the engine, one commit."""

from collections.abc import Callable

from asknext.learning import Profiles
from asknext.pools.spec import Case
from asknext.sessions import commands
from asknext.sessions.commands import Step
from asknext.sessions.session import Session
from asknext.sessions.views import SessionView
from asknext.state.model import Model
from asknext.state.pool import Pool
from asknext_api.persistence.database import Database
from asknext_api.persistence.unit_of_work import UnitOfWork, begin
from asknext_api.schemas import Viewing
from asknext_api.usecases.rendering import show_step

type Command = Callable[[Model, Session, Profiles], Step]


def play(
    db: Database, caller: str | None, session_id: str, command: Command, viewing: Viewing
) -> SessionView:
    """Carry a command out. A caller other than the admin reaches only their own sessions."""

    def attempt() -> SessionView:
        work = begin(db, session_id, caller)
        session, profile = work.session, work.pool.profile
        model, step = work.pool.use(lambda model: (model, command(model, session, profile)), session.goal)
        if step.deltas or step.session != session:
            work.commit(step, _case(work, model.pool, step.session, caller))
        return show_step(work.pool, step, model, viewing)

    address = db.address_of(session_id)
    return db.retrying(address.user if address else session_id, attempt)  # a user's sessions share a profile


def _case(work: UnitOfWork, pool: Pool, session: Session, caller: str | None) -> Case | None:
    """What the session should now add to its pool's cases."""
    case = commands.case_of(pool, session)
    if case is None or not pool.hypotheses:
        return None
    if session.outcome == work.session.outcome:
        return case if work.case else None
    is_new_cause = case.hypothesis not in pool.hypotheses.ids
    if caller and is_new_cause and not work.in_own_pool:
        return None  # a user's token may not put words of its own before everybody else
    return case
