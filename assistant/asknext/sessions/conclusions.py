"""Saying what a session turned out to be, and the outcome that this gives its pool."""

import numpy as np
from msgspec.structs import replace

from asknext.diagnosis import Outcome
from asknext.diagnosis.outcomes import pack_replies
from asknext.pools.ids import check_id
from asknext.pools.validation import check_size
from asknext.sessions.replay import answer_code, known_answers
from asknext.sessions.session import Session
from asknext.state.pool import Pool


def conclude(pool: Pool, session: Session, hypothesis: str | None) -> Session:
    """The session with its cause, or with none. A name that fits no cause of the pool is a new cause."""
    if hypothesis is None:
        return replace(session, outcome=None, generation=0)
    hypotheses = pool.hypotheses
    cause = hypotheses.find(hypothesis) if isinstance(hypothesis, str) else None
    if cause is None:
        cause = check_id(" ".join(check_id(hypothesis, "hypothesis").split()), "hypothesis")
        check_size(len(pool), len(hypotheses) + 1, (pool.base or pool).revision.spec)
    if cause == cause_of(pool, session):
        return session
    return replace(session, outcome=cause, generation=hypotheses.generation)


def cause_of(pool: Pool, session: Session) -> str | None:
    """What the session's cause is called now. None if it has none, or that has been removed from the pool."""
    return session.outcome and pool.hypotheses.follow(session.outcome, session.generation)


def outcome_of(pool: Pool, session: Session, voter: str = "") -> Outcome | None:
    """What a session that knows its cause teaches its pool."""
    if session.outcome is None:
        return None
    replies = [
        (at, answer_code(pool, at, given)) for at, given in known_answers(pool, session, session.turns)
    ]
    questions, codes = np.array(replies, dtype=np.int64).reshape(-1, 2).T
    return Outcome(session.outcome, session.generation, pack_replies(pool, questions, codes), voter)
