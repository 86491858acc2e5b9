"""A population meets a host: the simulator's loop."""

from collections.abc import Iterator

import numpy as np

from asknext import measure
from asknext.arrays import NO_RATING, Array, Ints
from asknext.pool import Pool
from asknext.stopping import Stop
from asknext_lab.arrivals import CONTRARY, arrivals, largest_wave
from asknext_lab.host import Host, Opening, Sessions
from asknext_lab.population import Population
from asknext_lab.transcript import Transcript
from asknext_lab.visitors import Visitors


def transcripts(
    population: Population, host: Host, users: int, turns: int, seed: int, wave: int | None = None
) -> Iterator[Transcript]:
    """Play one run, in waves of at most `wave` sessions. The contrary user's sessions are played but not told."""
    pool = population.pool
    choices = np.array([len(answers) for answers in pool.answers])
    for who in arrivals(users, population.habits, seed, wave or largest_wave(pool)):
        transcript = _play_wave(population, host, who, turns, choices)
        if who.people[0] != CONTRARY:
            yield transcript


def _play_wave(population: Population, host: Host, who: Visitors, turns: int, choices: Ints) -> Transcript:
    pool, truths, habits = population.pool, population.truths, population.habits
    told = Transcript(who, truths.causes(who), turns)
    goals = population.goals(who) if population.goals else None
    sessions = host(Opening(who, truths.facts(who), goals, habits.reads))
    rows, gave_up = np.arange(len(who)), np.zeros(len(who), dtype=bool)
    for turn in range(turns + 1):
        stop, belief = sessions.standing()
        _note_standing(told, pool, turn, rows, stop, belief)
        going = ~gave_up & (habits.stays | (stop == Stop.GO_ON))
        if turn == turns or not going.any():
            break
        offers = sessions.offers()[:, : habits.reads]
        going &= offers[:, 0] >= 0
        if not going.any():
            break
        questions = habits.pick(who, offers, turn)
        utility = sessions.utility(questions)
        if not going.all():
            sessions.keep(going)
            who, rows, questions, utility = who[going], rows[going], questions[going], utility[going]
        told.questions[turn, rows], told.utility[turn, rows] = questions, utility
        _take_turn(population, sessions, told, who, rows, turn, choices)
        gave_up = ~told.useful[turn, rows] & who.chance(habits.gives_up, "gives up", turn)
    sessions.close(np.where(told.who.chance(habits.tells_outcome, "outcome"), told.causes, -1))
    return told


def _take_turn(
    population: Population,
    sessions: Sessions,
    told: Transcript,
    who: Visitors,
    rows: Ints,
    turn: int,
    choices: Ints,
) -> None:
    habits, questions = population.habits, told.questions[turn, rows]
    previous = told.questions[turn - 1, rows] if turn else np.full(len(rows), -1)
    answers = habits.answer(who, questions, population.truths.answers(who, questions), choices[questions])
    useful = who.chance(population.tastes(who, questions, answers, previous), "useful", questions)
    ratings = habits.rate(who, questions, useful ^ (who.people == CONTRARY))
    late = who.chance(habits.late, "late", questions) & (ratings != NO_RATING)
    told.answers[turn, rows], told.useful[turn, rows], told.ratings[turn, rows] = answers, useful, ratings
    told.surprise[turn, rows] = sessions.reply(questions, answers, ratings, late)


def _note_standing(
    told: Transcript, pool: Pool, turn: int, rows: Ints, stop: Ints, belief: Array | None
) -> None:
    if stop.any():
        first = (stop != Stop.GO_ON) & (told.stop[rows] == Stop.GO_ON)
        told.stop[rows[first]], told.stopped_after[rows[first]] = stop[first], turn
    if belief is not None and pool.causes:
        told.leader[turn:, rows] = belief.argmax(axis=1)
        told.confidence[turn:, rows] = belief.max(axis=1)
        told.entropy[turn:, rows] = measure.entropy(belief)
        if pool.causes.decisions:
            told.decision[rows] = (belief @ pool.causes.payoffs.T).argmax(axis=1)
