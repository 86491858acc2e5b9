"""The engine as a host. A wave shares one model, which learns after every turn."""

from typing import NamedTuple

import numpy as np

from asknext.arrays import NO_RATING, Array, Ints, Mask
from asknext.diagnosis.evidence import SideInformation
from asknext.learning import Profiles
from asknext.pools.spec import Case
from asknext.ranking.rank import rank
from asknext.ranking.rules import choose_rules
from asknext.ranking.stopping import stops
from asknext.sessions.step import play
from asknext.state.model import Model
from asknext.state.moment import Moment
from asknext.state.pool import Pool
from asknext.state.wave import Wave
from asknext_lab.backends.host import Contender, Opening
from asknext_lab.users.arrivals import COHORT, CONTRARY


class Engine:
    """Starts sessions on a pool that has learned nothing yet. `model` shows what it has learned since."""

    def __init__(self, pool: Pool, contender: Contender) -> None:
        _keep_freed_memory()
        self.model = Model.of(pool)
        self.rules = choose_rules(
            pool, contender.criterion, contender.policy, contender.threshold, contender.explore
        )
        self.profiles = Profiles.empty(COHORT + 1)  # of each person of a cohort, and of the contrary user

    def __call__(self, opening: Opening) -> _Sessions:
        return _Sessions(self, opening)


class _Late(NamedTuple):
    """Turns whose ratings are still to come, and the sessions as they stood when those were asked."""

    rows: Ints
    wave: Wave
    questions: Ints
    answers: Ints
    ratings: Ints
    bits: tuple[Array, Array]


class _Sessions:
    def __init__(self, engine: Engine, opening: Opening) -> None:
        self.engine, self.model, self.rules, self.profiles = (
            engine,
            engine.model,
            engine.rules,
            engine.profiles,
        )
        who, self.reads = opening.who, opening.reads
        self.people = np.where(who.people == CONTRARY, COHORT, who.people % COHORT)
        profiles = self.profiles[self.people] if who.visit else Profiles.empty(len(who))
        self.wave = Wave.start(self.model, profiles, who.seeds, SideInformation(opening.goals or ()))
        if opening.facts:
            self.wave.observe(*opening.facts)
        self.moment = Moment(self.model, self.wave, self.rules)
        self.rows = np.arange(len(who))  # of the sessions that are still going
        self.answers = self.wave.answers.copy()  # of those that have ended
        self.late: list[_Late] = []

    def standing(self) -> tuple[Ints, Array]:
        return stops(self.moment), self.wave.belief.probabilities

    def keep(self, rows: Mask) -> None:
        self._set_aside(~rows)
        self.wave, self.rows = self.wave[rows], self.rows[rows]
        self.moment = Moment(self.model, self.wave, self.rules)

    def offers(self) -> Ints:
        return rank(self.moment).best(self.reads)

    def utility(self, questions: Ints) -> Array:
        value = self.moment.utility.value
        return np.asarray(value[np.arange(len(value)), questions])

    def reply(self, questions: Ints, answers: Ints, ratings: Ints, late: Mask) -> Array:
        before = self.wave[late] if late.any() else None
        turn, update = play(self.moment, questions, answers, np.where(late, NO_RATING, ratings))
        self.model.utility.apply(update.delta())
        if before is not None:
            bits = turn.surprise[late], turn.expected[late]
            self.late.append(
                _Late(self.rows[late], before, questions[late], answers[late], ratings[late], bits)
            )
        self.moment = Moment(self.model, self.wave, self.rules)
        return turn.surprise

    def close(self, outcomes: Ints) -> None:
        self._set_aside(np.ones(len(self.rows), dtype=bool))
        credited = np.zeros(len(self.people))  # the insight that late ratings have added so far
        for late in self.late:
            late.wave.insight += credited[late.rows]
            credited[late.rows] += self._rate(late)
        pool = self.model.pool
        if pool.hypotheses and (outcomes >= 0).any():
            told = zip(outcomes[outcomes >= 0].tolist(), self.answers[outcomes >= 0].tolist(), strict=True)
            cases = [Case(pool.hypotheses.ids[cause], _said(pool, answers)) for cause, answers in told]
            self.engine.model = self.engine.model.with_outcomes(cases)

    def _set_aside(self, rows: Mask) -> None:
        self.profiles[self.people[self.rows[rows]]] = self.wave.profiles[rows]
        self.answers[self.rows[rows]] = self.wave.answers[rows]

    def _rate(self, late: _Late) -> Array:
        """Take back what unrated turns taught, and play them again with ratings. Returns their insight."""
        turn = (late.questions, late.answers)
        unrated = np.full(len(late.rows), NO_RATING)
        copy = late.wave[np.arange(len(late.rows))]
        _, taught = play(Moment(self.model, copy, self.rules), *turn, unrated, late.bits)
        late.wave.profiles = self.profiles[self.people[late.rows]]
        experience, update = play(Moment(self.model, late.wave, self.rules), *turn, late.ratings, late.bits)
        self.profiles[self.people[late.rows]] = late.wave.profiles
        self.model.utility.apply(-taught.delta(), update.delta())
        return experience.insight


def _said(pool: Pool, answers: list[int]) -> dict[str, str | bool]:
    return {
        pool.ids[at]: pool.answers[at][each]
        for at, each in enumerate(answers)
        if each >= 0 and pool.answers[at]
    }


def _keep_freed_memory() -> None:
    """Free one large block, after which glibc keeps smaller ones for reuse (M_MMAP_THRESHOLD in mallopt(3)).

    Otherwise every turn hands its arrays back to the system, and a third of the time goes on page faults.
    """
    np.empty(30 * 2**20, dtype=np.uint8)
