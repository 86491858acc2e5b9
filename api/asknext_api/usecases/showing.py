"""Ranking a session for a reply. What is slow about that runs aside, with the pool's lock let go."""

from asknext.game import Step
from asknext.learning import Increments, Learning
from asknext.pool import Pool
from asknext.session import Session
from asknext.viewing import view
from asknext.views import SessionView
from asknext_api.bodies import Viewing
from asknext_api.service import Service
from asknext_api.usecases.seats import Seat

_LONG_LIST = 200  # suggestions, each of which is put into words


def show(service: Service, seat: Seat, session: Session, viewing: Viewing) -> SessionView:
    """A session as it is stored."""
    return show_step(service, seat, Step(session, seat.profile, []), None, viewing)


def show_step(service: Service, seat: Seat, step: Step, pool: Pool | None, viewing: Viewing) -> SessionView:
    """A session after a step on `pool`, whose causes an outcome may have changed since."""
    session, profile, _, wave = step
    prepare(service, seat, session)
    with seat.live.lock:
        learning = seat.learning
        if min(viewing.limit, len(learning.pool)) <= _LONG_LIST:
            wave = wave if learning.pool is pool else None
            return view(learning, session, profile, viewing.limit, viewing.exclude, wave)
        learning = snapshot(learning)
    long: SessionView = service.config.aside(
        lambda: view(learning, session, profile, viewing.limit, viewing.exclude)
    )
    return long


def prepare(service: Service, seat: Seat, session: Session) -> None:
    """Call this before the engine sees a session under the pool's lock."""
    if session.goal:
        (seat.extension or seat.live).index.build(service.config.aside)


def snapshot(learning: Learning) -> Learning:
    """A copy that can be used without the lock."""
    return learning.plus(Increments.merge([]))
