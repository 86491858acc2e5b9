"""The commands that change one session. Each takes what is stored, and returns what should be."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from msgspec import UNSET
from msgspec.structs import asdict, replace

from asknext import limits
from asknext.arrays import NO_RATING
from asknext.criteria import criterion_named
from asknext.errors import InvalidError, NotFoundError, TooLargeError
from asknext.learning import Delta, Profiles, Update, undoing
from asknext.policies import policy_named
from asknext.pools.answers import answer_name
from asknext.pools.ids import check_id
from asknext.pools.spec import Answer
from asknext.sessions.allowance import UNLIMITED, Allowance
from asknext.sessions.replay import answer_code, rules_of, wave_after
from asknext.sessions.session import Amendment, Fact, Reply, Session, Start, Turn
from asknext.sessions.step import play
from asknext.state.model import Model
from asknext.state.moment import Moment
from asknext.state.pool import Pool
from asknext.state.wave import Wave


class Step(NamedTuple):
    """What a command leaves behind. All but the wave is stored together, or not at all."""

    session: Session
    profile: Profiles
    deltas: Sequence[Delta] = ()
    wave: Wave | None = None  # the session as it now stands, if the command has worked that out anyway
    allowance: Allowance | None = None  # if it has changed


def start(pool: Pool, session_id: str, user: str, pool_name: str, choices: Start, seed: int) -> Session:
    """A new session. `seed` serves unless the choices hold one."""
    if choices.criterion:
        criterion_named(choices.criterion, pool.hypotheses)
    if choices.policy:
        policy_named(choices.policy, pool.hypotheses)
    facts = {}
    for question, answer in choices.answers.items():
        if question not in pool.positions:
            raise InvalidError(f"the pool has no question {question!r}.", "answers")
        position = pool.positions[question]
        name = _checked(pool, position, answer, f"answers.{question}")
        facts[position] = Fact(pool.ids[position], int(pool.slots[position]), name)
    return Session(
        id=check_id(session_id, "id"),
        user=check_id(user, "user"),
        pool=pool_name,
        seed=seed if choices.seed is None else choices.seed,
        goal=choices.goal,
        threshold=choices.threshold,
        criterion=choices.criterion,
        policy=choices.policy,
        explore=choices.explore,
        facts=tuple(facts.values()),
    )


def put_turn(
    model: Model,
    session: Session,
    profile: Profiles,
    question: str,
    reply: Reply,
    allowance: Allowance = UNLIMITED,
) -> Step:
    """Record a turn, or correct the one that this question has. The same reply again changes nothing."""
    pool = model.pool
    place = find_turn(pool, session, question)
    if place is None:
        return _add_turn(model, session, profile, pool.position(question), reply, allowance)
    old = session.turns[place]
    if old.slot not in pool.by_slot:
        return _amend_orphan(pool, session, profile, place, reply)
    position = pool.by_slot[old.slot]
    answer = old.answer if reply.answer == old.answer else _answer(pool, position, reply)
    new = replace(old, answer=answer, useful=reply.useful, note=reply.note)
    was, now = answer_code(pool, position, old), answer_code(pool, position, new)
    same_answer = new.answer == old.answer and now == was  # a note can answer an open question
    if same_answer and new.useful == old.useful:
        return Step(_with_turn(session, place, new), profile)
    profile, undone = _unlearn(pool, profile, old)
    if old.useful is not None or not same_answer:
        model = model.plus(undone)
    new, used = _counted(new, allowance)
    turn, wave, delta = _play(model, session, profile, place, new, measured=same_answer)
    return Step(_with_turn(session, place, turn), wave.profiles, [undone, delta], allowance=used)


def undo_turn(
    pool: Pool, session: Session, profile: Profiles, question: str, allowance: Allowance = UNLIMITED
) -> Step:
    """Take a turn back, with what it taught. Later turns keep theirs; with no such turn, nothing changes."""
    place = find_turn(pool, session, question)
    if place is None:
        return Step(_without_fact(session, pool.slots.item(pool.position(question))), profile)
    turn = session.turns[place]
    profile, undone = _unlearn(pool, profile, turn)
    refunded = None if turn.repeats is None else allowance.plus(turn.slot, -1)
    return Step(_with_turn(session, place), profile, [undone], allowance=refunded)


def reply_so_far(pool: Pool, session: Session, question: str) -> Reply:
    """What has been said to a question, for a change to part of it such as a late rating."""
    place = find_turn(pool, session, question)
    if place is None:
        raise NotFoundError(
            f"{question!r} has had no turn in this session: record the turn first.", "question"
        )
    turn = session.turns[place]
    return Reply(turn.answer, turn.useful, turn.note)


def find_turn(pool: Pool, session: Session, question: str) -> int | None:
    """Which of the session's turns belongs to a question, which may since have been renamed or removed."""
    if question not in pool.positions:
        return next((at for at, turn in enumerate(session.turns) if turn.question == question), None)
    slot = pool.slots.item(pool.positions[question])
    return next((at for at, turn in enumerate(session.turns) if turn.slot == slot), None)


def amend(pool: Pool, session: Session, amendment: Amendment) -> Session:
    """The session with another goal or threshold, or other hypotheses ruled out."""
    fields = {name: value for name, value in asdict(amendment).items() if value is not UNSET}
    session = replace(session, **fields)
    return _rule_out(pool, session, session.ruled_out) if "ruled_out" in fields else session


def _rule_out(pool: Pool, session: Session, names: Sequence[str]) -> Session:
    """The session with exactly these hypotheses ruled out."""
    ruled_out: dict[str, None] = {}
    for name in names:
        found = pool.hypotheses.find(name)
        if found is None:
            raise InvalidError(f"the pool has no hypothesis {name!r}.", "ruled_out")
        ruled_out[found] = None
    if ruled_out and len(ruled_out) == len(pool.hypotheses):
        raise InvalidError("at least one hypothesis must remain.", "ruled_out")
    return replace(session, ruled_out=tuple(ruled_out))


def _add_turn(
    model: Model, session: Session, profile: Profiles, position: int, reply: Reply, allowance: Allowance
) -> Step:
    pool, place = model.pool, len(session.turns)
    if place + len(session.facts) >= limits.TURNS:
        raise TooLargeError(f"a session has at most {limits.TURNS:,} turns: start another.", "question")
    slot, answer = int(pool.slots[position]), _answer(pool, position, reply)
    previous = session.turns[-1].slot if session.turns else None
    draft = Turn(pool.ids[position], slot, answer, reply.useful, reply.note, previous, 0.0, 0.0, b"")
    draft, used = _counted(draft, allowance)
    turn, wave, delta = _play(model, session, profile, place, draft, measured=False)
    standing = None if session.has_fact(slot) else wave
    return Step(_with_turn(session, place, turn), wave.profiles, [delta], standing, used)


def _counted(turn: Turn, allowance: Allowance) -> tuple[Turn, Allowance | None]:
    """The turn with its `repeats`, and the allowance after it, if it is the first to draw on that."""
    repeats = allowance.repeats(turn.slot)
    if repeats is None or turn.repeats is not None:
        return turn, None
    return replace(turn, repeats=repeats), allowance.plus(turn.slot, 1)


def _play(
    model: Model, session: Session, profile: Profiles, place: int, turn: Turn, measured: bool
) -> tuple[Turn, Wave, Delta]:
    """Play `turn` in the state in which its question was asked."""
    pool = model.pool
    position = pool.by_slot[turn.slot]
    wave = wave_after(model, _without_fact(session, turn.slot), profile.copy(), session.turns[:place])
    wave.last[0] = -1 if turn.previous is None else pool.by_slot.get(turn.previous, -1)
    rating = NO_RATING if turn.useful is None else turn.useful
    questions, answers, ratings = np.array([[position], [answer_code(pool, position, turn)], [rating]])
    bits = (np.array([turn.surprise]), np.array([turn.expected])) if measured else None
    repeats = None if turn.repeats is None else np.array([turn.repeats])
    moment = Moment(model, wave, rules_of(pool, session))
    experience, update = play(moment, questions, answers, ratings, bits, repeats)
    played = replace(
        turn,
        surprise=experience.surprise.item(),
        expected=experience.expected.item(),
        undo_record=update.undo_record(),
    )
    return played, wave, update.delta()


def _amend_orphan(pool: Pool, session: Session, profile: Profiles, place: int, reply: Reply) -> Step:
    """Change a turn whose question has left the pool. It can be rated, but has nothing left to teach."""
    old = session.turns[place]
    if reply.answer is not None and answer_name(reply.answer) != old.answer:
        raise InvalidError(
            f"{old.question!r} has left the pool, so its answer can no longer change.", "answer"
        )
    if reply.useful == old.useful:
        return Step(_with_turn(session, place, replace(old, note=reply.note)), profile)
    new = replace(old, useful=reply.useful, note=reply.note, undo_record=b"")
    profile, undone = _unlearn(pool, profile, old)
    return Step(_with_turn(session, place, new), profile, [undone])


def _unlearn(pool: Pool, profile: Profiles, turn: Turn) -> tuple[Profiles, Delta]:
    update = Update.from_undo_record(turn.undo_record)
    return profile.without(update), undoing(update, pool)


def _answer(pool: Pool, position: int, reply: Reply) -> str | None:
    return None if reply.answer is None else _checked(pool, position, reply.answer, "answer")


def _checked(pool: Pool, position: int, answer: Answer, field: str) -> str:
    return pool.kinds[position].check(pool.questions[position], answer, field)


def _without_fact(session: Session, slot: int) -> Session:
    if not session.facts:
        return session
    return replace(session, facts=tuple(fact for fact in session.facts if fact.slot != slot))


def _with_turn(session: Session, place: int, *turn: Turn) -> Session:
    return replace(session, turns=(*session.turns[:place], *turn, *session.turns[place + 1 :]))
