"""From a session as it is kept to the arrays that the engine works on."""

from collections.abc import Sequence

import numpy as np

from asknext.errors import InvalidError
from asknext.learning import Goals, Profiles
from asknext.pool import Pool
from asknext.rules import Rules
from asknext.session import Fact, Session, Turn
from asknext.spec import Settings
from asknext.wave import Wave


def rules_of(pool: Pool, session: Session) -> Rules:
    """The session's rules. If an edit has left its criterion or policy unfit, the defaults serve."""
    try:
        return Rules.of(pool, session.criterion, session.policy, session.threshold, session.explore)
    except InvalidError:
        return Rules.of(pool, Settings().criterion, Settings().policy, session.threshold, session.explore)


def wave_of(pool: Pool, session: Session, profile: Profiles) -> Wave:
    """The session as it stands, as a wave of one."""
    if not (pool.causes and session.turns):
        return wave_after(pool, session, profile, session.turns)
    wave, last = wave_after(pool, session, profile, session.turns[:-1]), session.turns[-1]
    if last.slot in pool.by_slot and not session.has_fact(last.slot):
        position = pool.by_slot[last.slot]  # as `play` does it, so that the two agree to the last digit
        wave.advance(np.array([position]), np.array([answer_number(pool, position, last)]), last.insight)
        return wave
    whole = wave_after(pool, session, profile, session.turns)
    whole.earlier_belief = wave.belief
    return whole


def wave_after(pool: Pool, session: Session, profile: Profiles, turns: Sequence[Turn]) -> Wave:
    """The session as it stood after some of its turns."""
    goals = Goals.of(pool, [session.goal]) if session.goal else None
    wave = Wave.start(pool, profile, goals, np.array([session.seed], dtype=np.uint64))
    if said := [(at, answer_number(pool, at, each)) for at, each in evidence(pool, session, turns)]:
        both = np.array(said).T
        wave.observe(both[:1], both[1:])
    if turns:
        wave.last[0] = pool.by_slot.get(turns[-1].slot, -1)
        wave.insight[0], wave.turns = sum([turn.insight for turn in turns]), len(turns)
    if session.ruled_out and pool.causes and wave.belief is not None:
        ruled_out = np.isin(pool.causes.ids, session.ruled_out)
        if not ruled_out.all():
            wave.belief = wave.belief.without(ruled_out)
    return wave


def evidence(pool: Pool, session: Session, turns: Sequence[Turn]) -> list[tuple[int, Fact | Turn]]:
    """What has been said of the pool's questions, with their positions. A turn's answer overrules a fact."""
    said: dict[int, Fact | Turn] = {fact.slot: fact for fact in session.facts}
    for turn in turns:
        if turn.answer is not None or turn.slot not in said:
            said[turn.slot] = turn
    return [(pool.by_slot[slot], each) for slot, each in said.items() if slot in pool.by_slot]


def answer_number(pool: Pool, position: int, said: Fact | Turn) -> int:
    """An answer as arrays hold it. A note is the answer to an open question."""
    if said.answer is None and isinstance(said, Turn) and said.note and not pool.answers[position]:
        return 0
    return pool.answer_number(position, said.answer)
