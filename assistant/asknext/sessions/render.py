"""Ranking one session, and putting the result into words and plain numbers."""

from collections.abc import Iterable

import numpy as np

from asknext.arrays import Array, Ints
from asknext.learning import Profiles
from asknext.ranking.rank import rank
from asknext.ranking.reasons import reasons
from asknext.ranking.stopping import ADVICE, stops
from asknext.sessions.conclusions import cause_of
from asknext.sessions.replay import choices_of, rules_of, wave_of
from asknext.sessions.session import Fact, Session, Turn
from asknext.sessions.views import DecisionView, HypothesisView, SessionView, Suggestion, TurnView
from asknext.state.model import Model
from asknext.state.moment import Moment
from asknext.state.pool import Pool
from asknext.state.wave import Wave

DEFAULT_LIMIT = 5
_NOTHING_FITS = "These answers fit none of the causes on the list. Check them, or look for another cause."


def render(
    model: Model,
    session: Session,
    profile: Profiles,
    limit: int = DEFAULT_LIMIT,
    exclude: Iterable[str] = (),
    wave: Wave | None = None,
) -> SessionView:
    """The session with its best `limit` suggestions and hypotheses. Looking changes nothing.

    `wave` is that of the step just made on this same model, which saves working it out again.
    """
    pool = model.pool
    moment = Moment(model, wave or wave_of(model, session, profile), rules_of(pool, session))
    nothing_fits = bool(moment.wave.belief.nothing_fits[0])
    done, advice = ADVICE[stops(moment).item()]
    if excluded := [pool.positions[name] for name in exclude if name in pool.positions]:
        moment.offered[0, excluded] = False
    criterion, policy = choices_of(pool, session)
    insight = moment.wave.insight.item()
    return SessionView(
        id=session.id,
        user=session.user,
        pool=session.pool,
        goal=session.goal,
        criterion=criterion,
        policy=policy,
        insight=insight,
        normalised_insight=insight and insight / max(insight, model.most_insight()),
        threshold=moment.rules.threshold,
        done=done,
        advice=_NOTHING_FITS if nothing_fits else advice,
        suggestions=_suggestions(moment, limit) if np.count_nonzero(moment.offered) else [],
        hypotheses=_hypotheses(moment, limit),
        nothing_fits=nothing_fits,
        ruled_out=tuple(pool.hypotheses.find(name) or name for name in session.ruled_out),
        decision=_decision(moment),
        outcome=cause_of(pool, session) or session.outcome,
        answers={_present_id(pool, fact): fact.answer for fact in session.facts},
        turns=[_turn(pool, turn) for turn in session.turns],
    )


def _suggestions(moment: Moment, limit: int) -> list[Suggestion]:
    pool, ranking = moment.pool, rank(moment)
    best = ranking.best(limit)[0]
    best = best[best >= 0]
    p_yes = moment.predicted[0, best, pool.yes[best]]
    parts = {name: _at(part, best) for name, part in ranking.parts.items()}
    rows = zip(
        best.tolist(),
        p_yes.tolist(),
        _yes_surprise(moment, best).tolist(),
        _at(moment.gain, best),
        _at(moment.utility.value, best),
        _at(ranking.score, best),
        zip(*parts.values(), strict=True),
        reasons(moment, ranking, best),
        strict=True,
    )
    suggestions = []
    for position, chance, bits, gain, utility, score, terms, reason in rows:
        question, kind = pool.questions[position], pool.kinds[position]
        has_yes = "yes" in kind.labels
        suggestions.append(
            Suggestion(
                question=pool.ids[position],
                text=question.text,
                answers=kind.offered,
                topic=question.topic,
                help=question.help,
                cost=question.cost,
                p_yes=chance if has_yes else None,
                surprise=bits if has_yes and chance else None,
                gain=gain,
                utility=utility,
                sn=max(gain, 0.0) * utility,
                score=score,
                parts=dict(zip(parts, terms, strict=True)),
                reason=reason,
            )
        )
    return suggestions


def _at(values: Array, positions: Ints) -> list[float]:
    """Some questions' entries in an array that broadcasts to a wave of one."""
    picked: list[float] = values.take(positions).tolist()
    return picked


def _yes_surprise(moment: Moment, positions: Ints) -> Array:
    _, bits = moment.wave.belief.surprises(positions)
    return bits[np.arange(len(positions)), moment.pool.yes.take(positions)]


def _hypotheses(moment: Moment, limit: int) -> list[HypothesisView]:
    hypotheses, wave = moment.pool.hypotheses, moment.wave
    now, then = wave.belief.probabilities[0], wave.earlier_belief.probabilities[0]
    return [
        HypothesisView(hypotheses.ids[at], hypotheses.texts[at], float(now[at]), float(now[at] - then[at]))
        for at in (-now).argsort(kind="stable")[:limit].tolist()
    ]


def _decision(moment: Moment) -> DecisionView | None:
    hypotheses = moment.pool.hypotheses
    if not hypotheses.decisions:
        return None
    payoffs = hypotheses.payoffs @ moment.wave.belief.probabilities[0]
    best = hypotheses.decisions[int(payoffs.argmax())]
    return DecisionView(best.id, best.text or best.id, float(payoffs.max()))


def _present_id(pool: Pool, fact: Fact) -> str:
    position = pool.by_slot.get(fact.slot)
    return fact.question if position is None else pool.ids[position]


def _turn(pool: Pool, turn: Turn) -> TurnView:
    at = pool.by_slot.get(turn.slot)
    question, text = (turn.question, None) if at is None else (pool.ids[at], pool.questions[at].text)
    return TurnView(question, text, turn.answer, turn.useful, turn.note, turn.surprise, turn.insight)
