"""Ranking a session for a reply. A long list is made in a thread, so that other requests go on."""

from asknext.sessions.commands import Step
from asknext.sessions.render import render
from asknext.sessions.session import Session
from asknext.sessions.views import SessionView
from asknext.state.model import Model
from asknext_api.persistence.user_pool import UserPool
from asknext_api.schemas import Viewing

_LONG_LIST = 200  # suggestions, each of which is put into words


def show(pool: UserPool, session: Session, viewing: Viewing) -> SessionView:
    """A session as it is stored."""
    return show_step(pool, Step(session, pool.profile), None, viewing)


def show_step(pool: UserPool, step: Step, stepped_on: Model | None, viewing: Viewing) -> SessionView:
    """A session after a step, whose wave serves unless the model has been replaced since."""

    def view(model: Model) -> SessionView:
        wave = step.wave if model is stepped_on else None
        return render(model, step.session, step.profile, viewing.limit, viewing.exclude, wave)

    if viewing.limit <= _LONG_LIST or pool.use(lambda model: len(model.pool)) <= _LONG_LIST:
        return pool.use(view, step.session.goal)
    snapshot = pool.snapshot(step.session.goal)
    long_view: SessionView = pool.db.config.run_in_thread(lambda: view(snapshot))
    return long_view
