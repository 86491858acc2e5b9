"""From a session as it is kept to the arrays that the engine works on."""

from collections.abc import Sequence

import numpy as np

from asknext.criteria import criterion_named
from asknext.diagnosis.evidence import SideInformation
from asknext.errors import InvalidError
from asknext.learning import Profiles
from asknext.policies import policy_named
from asknext.pools.spec import Settings
from asknext.ranking.rules import choose_rules
from asknext.sessions.session import Fact, Session, Turn
from asknext.state.model import Model
from asknext.state.moment import Rules
from asknext.state.pool import Pool
from asknext.state.wave import Wave


def choices_of(pool: Pool, session: Session) -> tuple[str, str]:
    """The session's criterion and policy. If an edit or an outcome has left one unfit, the default."""
    criterion, policy = session.criterion or pool.settings.criterion, session.policy or pool.settings.policy
    try:
        criterion_named(criterion, pool.hypotheses)
    except InvalidError:
        criterion = Settings().criterion
    try:
        policy_named(policy, pool.hypotheses)
    except InvalidError:
        policy = Settings().policy
    return criterion, policy


def rules_of(pool: Pool, session: Session) -> Rules:
    """The rules by which the session is ranked now."""
    try:
        return choose_rules(pool, session.criterion, session.policy, session.threshold, session.explore)
    except InvalidError:
        return choose_rules(pool, *choices_of(pool, session), session.threshold, session.explore)


def wave_of(model: Model, session: Session, profile: Profiles) -> Wave:
    """The session as it stands, as a wave of one."""
    if not session.turns:
        return wave_after(model, session, profile, ())
    pool, last = model.pool, session.turns[-1]
    wave = wave_after(model, session, profile, session.turns[:-1])
    if last.slot in pool.by_slot and not session.has_fact(last.slot):
        position = pool.by_slot[last.slot]  # as `play` does it, so that the two agree to the last digit
        wave.advance(np.array([position]), np.array([answer_code(pool, position, last)]), last.insight)
        return wave
    whole = wave_after(model, session, profile, session.turns)
    whole.earlier_belief = wave.belief
    return whole


def wave_after(model: Model, session: Session, profile: Profiles, turns: Sequence[Turn]) -> Wave:
    """The session as it stood after some of its turns."""
    pool = model.pool
    side = SideInformation([session.goal], [session.ruled_out])
    wave = Wave.start(model, profile, np.array([session.seed], dtype=np.uint64), side)
    if known := [(at, answer_code(pool, at, each)) for at, each in known_answers(pool, session, turns)]:
        questions_and_answers = np.array(known).T
        wave.observe(questions_and_answers[:1], questions_and_answers[1:])
    if turns:
        wave.last[0] = pool.by_slot.get(turns[-1].slot, -1)
        wave.turns[0] = len(turns)
        wave.insight[0] = sum([turn.insight for turn in turns])
    return wave


def known_answers(pool: Pool, session: Session, turns: Sequence[Turn]) -> list[tuple[int, Fact | Turn]]:
    """What has been said of the pool's questions, with their positions. A turn's answer overrules a fact."""
    by_slot: dict[int, Fact | Turn] = {fact.slot: fact for fact in session.facts}
    for turn in turns:
        if turn.answer is not None or turn.slot not in by_slot:
            by_slot[turn.slot] = turn
    return [(pool.by_slot[slot], each) for slot, each in by_slot.items() if slot in pool.by_slot]


def answer_code(pool: Pool, position: int, given: Fact | Turn) -> int:
    """An answer as arrays hold it."""
    return pool.kinds[position].code(given.answer, given.note if isinstance(given, Turn) else None)
