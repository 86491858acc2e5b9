"""A population meets a host: the simulator's loop."""

from collections.abc import Iterator

import numpy as np

from asknext import information
from asknext.arrays import Ints, Mask
from asknext.ranking.stopping import Stop
from asknext_lab.backends.host import Host, Opening
from asknext_lab.results.transcript import Transcript
from asknext_lab.users.arrivals import CONTRARY, Pace, arrivals
from asknext_lab.users.population import Population
from asknext_lab.users.visitors import Visitors


def transcripts(
    population: Population,
    host: Host,
    users: int,
    turns: int,
    seed: int,
    wave: int | None = None,
    growth: float | None = None,
) -> Iterator[Transcript]:
    """Play one run, in waves of at most `wave` sessions. The contrary user's are played but not told."""
    pool = population.pool
    choices = np.array([len(answers) for answers in pool.answers])
    pace = Pace.of(pool, users * population.habits.visits, turns, wave, growth)
    for who in arrivals(users, population.habits, seed, pace):
        transcript = _Visit(population, host, who, turns, choices).play()
        if who.people[0] != CONTRARY:
            yield transcript


class _Visit:
    """One wave's sessions, from their opening to their close."""

    def __init__(self, population: Population, host: Host, who: Visitors, turns: int, choices: Ints) -> None:
        self.population, self.turns, self.choices = population, turns, choices
        self.told = Transcript(who, population.truths.causes(who), turns)
        goals = population.goals(who) if population.goals else None
        self.sessions = host(Opening(who, population.truths.facts(who), goals, population.habits.reads))
        self.who, self.rows = who, np.arange(len(who))  # those who are still here
        self.previous, self.gave_up = np.full(len(who), -1), np.zeros(len(who), dtype=bool)

    def play(self) -> Transcript:
        habits, told = self.population.habits, self.told
        for turn in range(self.turns + 1):
            stop = self._look(turn)
            going = ~self.gave_up & (habits.stays | (stop == Stop.GO_ON))
            if turn == self.turns or not going.any():
                break
            offers = self.sessions.offers()[:, : habits.reads]
            going &= offers[:, 0] >= 0
            if not going.any():
                break
            self._reply(turn, self._pick(turn, offers, going))
        self.sessions.close(np.where(told.who.chance(habits.tells_outcome, "outcome"), told.causes, -1))
        return told

    def _look(self, turn: int) -> Ints:
        """Note how the sessions stand, and return each one's `Stop`."""
        told, rows, hypotheses = self.told, self.rows, self.population.pool.hypotheses
        stop, belief = self.sessions.standing()
        if stop.any():
            first = (stop != Stop.GO_ON) & (told.stop[rows] == Stop.GO_ON)
            told.stop[rows[first]], told.stopped_after[rows[first]] = stop[first], turn
        if hypotheses:
            told.leader[turn:, rows] = belief.argmax(axis=1)
            told.confidence[turn:, rows] = belief.max(axis=1)
            told.entropy[turn:, rows] = information.entropy(belief)
            if hypotheses.decisions:
                told.decision[rows] = (belief @ hypotheses.payoffs.T).argmax(axis=1)
        return stop

    def _pick(self, turn: int, offers: Ints, going: Mask) -> Ints:
        """Let go of those who leave, and return the others' questions."""
        questions = self.population.habits.pick(self.who, offers, turn)
        self.told.utility[turn, self.rows] = self.sessions.utility(questions) * going
        if going.all():
            return questions
        self.sessions.keep(going)
        self.who, self.rows, self.previous = self.who[going], self.rows[going], self.previous[going]
        return questions[going]

    def _reply(self, turn: int, questions: Ints) -> None:
        population, who, told, now = self.population, self.who, self.told, (turn, self.rows)
        whims = population.habits.whims(who, questions)
        answers = whims.answers(population.truths.answers(who, questions), self.choices[questions])
        useful = who.chance(population.tastes(who, questions, answers, self.previous), "useful", questions)
        ratings = whims.ratings(useful ^ (who.people == CONTRARY))
        told.surprise[now] = self.sessions.reply(questions, answers, ratings, whims.late & whims.rates)
        told.questions[now], told.answers[now] = questions, answers
        told.useful[now], told.ratings[now] = useful, ratings
        self.previous, self.gave_up = questions, whims.gives_up & ~useful
