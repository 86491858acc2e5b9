"""The engine as a host. A wave shares one model, which learns after every turn."""

import itertools
from typing import NamedTuple

import numpy as np

from asknext.arrays import NO_RATING, Array, Codes, Ints, Mask
from asknext.diagnosis import Casebook, Outcome
from asknext.diagnosis.evidence import SideInformation
from asknext.diagnosis.outcomes import pack_replies
from asknext.learning import Profiles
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
        self._casebook, self._keys = Casebook(pool, pool.belief_model), itertools.count()
        self.rules = choose_rules(
            pool, contender.criterion, contender.policy, contender.threshold, contender.explore
        )
        self.profiles = Profiles.empty(COHORT + 1)  # of each person of a cohort, and of the contrary user

    def __call__(self, opening: Opening) -> _Sessions:
        return _Sessions(self, opening)

    def conclude(self, causes: Ints, answers: Codes) -> None:
        """Learn from the outcomes of some sessions. answers: (sessions, questions)."""
        pool = self.model.pool
        for cause, codes in zip(causes.tolist(), answers.astype(np.int64), strict=True):
            replies = pack_replies(pool, np.arange(len(pool)), codes)
            outcome = Outcome(pool.hypotheses.ids[cause], pool.hypotheses.generation, replies)
            self._casebook.add(next(self._keys), outcome)
        self._casebook.refit()
        self.model = self.model.with_belief_model(self._casebook.belief_model)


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
        if (outcomes >= 0).any():
            self.engine.conclude(outcomes[outcomes >= 0], self.answers[outcomes >= 0])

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


def _keep_freed_memory() -> None:
    """Free one large block, after which glibc keeps smaller ones for reuse (M_MMAP_THRESHOLD in mallopt(3)).

    Otherwise every turn hands its arrays back to the system, and a third of the time goes on page faults.
    """
    np.empty(30 * 2**20, dtype=np.uint8)
