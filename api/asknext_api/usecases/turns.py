"""A change to a session: one read, one step of the engine, one commit."""

from collections.abc import Callable

from msgspec import UNSET

from asknext.diagnosis import Outcome
from asknext.learning import Profiles
from asknext.pools.causes import present_name
from asknext.sessions import conclusions
from asknext.sessions.allowance import Allowance
from asknext.sessions.commands import Step
from asknext.sessions.session import Session
from asknext.sessions.views import SessionView
from asknext.state.model import Model
from asknext.state.pool import Pool
from asknext_api.persistence.database import Database
from asknext_api.persistence.unit_of_work import UnitOfWork, begin
from asknext_api.schemas import Viewing
from asknext_api.usecases.rendering import show_step

type Command = Callable[[Model, Session, Profiles, Allowance], Step]


def play(
    db: Database, caller: str | None, session_id: str, command: Command, viewing: Viewing
) -> SessionView:
    """Carry a command out. A caller other than the admin reaches only their own sessions."""

    def attempt() -> SessionView:
        work = begin(db, session_id, caller)
        session, profile, voter = work.session, work.pool.profile, _voter(work, caller)
        allowance = Allowance(work.pool.member.allowance, applies=bool(voter))
        model, step = work.pool.use(
            lambda model: (model, command(model, session, profile, allowance)), session.goal
        )
        if step.deltas or step.session != session:
            work.commit(step, _corrected_outcome(work, model.pool, step.session, voter) or UNSET)
        return show_step(work.pool, step, model, viewing)

    return _retrying(db, session_id, attempt)


def conclude(
    db: Database, caller: str | None, session_id: str, hypothesis: str | None, viewing: Viewing
) -> SessionView:
    """Say what a session turned out to be, or with None take that back."""

    def attempt() -> SessionView:
        work = begin(db, session_id, caller)
        pool, voter = work.pool.use(lambda model: model.pool), _voter(work, caller)
        step = Step(conclusions.conclude(pool, work.session, hypothesis), work.pool.profile)
        earlier, changed = work.outcome(pool), step.session != work.session
        outcome = conclusions.outcome_of(pool, step.session, voter)
        if voter and outcome and not _may_vote(work, pool, step.session):
            outcome = None
        may_replace = earlier is None or not voter  # so the admin can vouch for a vote by repeating it
        if changed or (may_replace and outcome != earlier):
            work.commit(step, outcome)
        return show_step(work.pool, step, None, viewing)

    return _retrying(db, session_id, attempt)


def _voter(work: UnitOfWork, caller: str | None) -> str:
    """The caller, if their weight is to be bounded: a user with their own token, in a shared pool."""
    return caller if caller and not work.in_own_pool else ""


def _may_vote(work: UnitOfWork, pool: Pool, session: Session) -> bool:
    """A user may vote once for each cause, and may not put words of their own before everybody else."""
    cause = conclusions.cause_of(pool, session)
    return cause in pool.hypotheses.numbers and not work.has_voted_elsewhere(cause)


def _corrected_outcome(work: UnitOfWork, pool: Pool, session: Session, voter: str) -> Outcome | None:
    """The session's outcome with its answers as they now are, if those have changed.

    A user's token does not alter an outcome for which the admin has vouched.
    """
    earlier = work.outcome(pool)
    if earlier is None or (voter and not earlier.voter) or _is_purged(pool, earlier):
        return None
    outcome = conclusions.outcome_of(pool, session, earlier.voter)
    return None if outcome == earlier else outcome


def _is_purged(pool: Pool, outcome: Outcome) -> bool:
    """Whether its cause is gone for good, so that it has left the log and must not come back."""
    changes = pool.hypotheses.changes
    last_purge = max((number for number, change in enumerate(changes, 1) if change.purged), default=0)
    return present_name(outcome.cause, outcome.generation, changes[:last_purge]) is None


def _retrying(db: Database, session_id: str, attempt: Callable[[], SessionView]) -> SessionView:
    address = db.address_of(session_id)
    return db.retrying(address.user if address else session_id, attempt)  # a user's sessions share a profile
