"""When a session is done. That is advice: suggestions go on while any question is left."""

from enum import IntEnum
from typing import Literal

import numpy as np

from asknext import hyperparameters as hp
from asknext.arrays import Array, Ints, Mask
from asknext.state.moment import Moment, Rules
from asknext.state.pool import Pool
from asknext.state.wave import Wave

Done = Literal["threshold", "confident", "exhausted"]

_ROUNDING = 1e-9


class Stop(IntEnum):
    """Why a session may stop. Where several reasons hold, the later one is given."""

    GO_ON = 0
    NOT_WORTH_IT = 1
    CANNOT_HELP = 2
    NONE_LEFT = 3
    CONFIDENT = 4
    THRESHOLD = 5


ADVICE: dict[int, tuple[Done | None, str | None]] = {
    Stop.GO_ON: (None, None),
    Stop.NOT_WORTH_IT: ("exhausted", "No question is worth its cost: it is time to decide."),
    Stop.CANNOT_HELP: ("exhausted", "No remaining question can tell the causes apart."),
    Stop.NONE_LEFT: ("exhausted", "No question is left."),
    Stop.CONFIDENT: ("confident", "One cause stands out."),
    Stop.THRESHOLD: ("threshold", "The session has reached its threshold of insight."),
}


def stops(moment: Moment) -> Ints:
    """A `Stop` for each session."""
    wave, pool, rules = moment.wave, moment.pool, moment.rules
    stop = np.zeros(len(wave), dtype=np.int64)
    if rules.criterion.subtracts_cost:
        worth_its_cost = moment.offered & (moment.net_of_cost(moment.gain) > 0)
        stop[~worth_its_cost.any(axis=1)] = Stop.NOT_WORTH_IT
    if pool.hypotheses:
        stop[~wave.belief.can_help(_within_reach(moment))] = Stop.CANNOT_HELP
    stop[~np.logical_or.reduce(moment.offered, axis=1)] = Stop.NONE_LEFT
    stop[wave.belief.is_confident(pool.settings.confidence)] = Stop.CONFIDENT
    if wave.belief.is_ignorant and moment.novelty is not None:
        stop[_worth_learning_from(moment, moment.novelty)] = Stop.GO_ON
    if rules.threshold:
        stop[_reached(rules.threshold, wave)] = Stop.THRESHOLD
    return stop


def ended(pool: Pool, wave: Wave, rules: Rules) -> Mask:
    """The sessions whose last turn has no next value. Unlike `stops`, this needs no ranking."""
    none_left: Mask = ~np.logical_or.reduce(wave.unasked(pool), axis=1)
    over = none_left | wave.belief.is_confident(pool.settings.confidence)
    return over | _reached(rules.threshold, wave) if rules.threshold else over


def _reached(threshold: float, wave: Wave) -> Mask:
    return wave.insight >= threshold - _ROUNDING


def _worth_learning_from(moment: Moment, novelty: Array) -> Mask:
    """The sessions in which a pool that started from nothing asks on, whatever it believes.

    It always asks once, and while it knows a single cause it asks all that it may. Otherwise a run of like
    cases would leave it sure in advance, and blind to the next cause.
    """
    any_will_do = (moment.wave.turns == 0) | (len(moment.pool.hypotheses) == 1)
    enough = np.where(any_will_do, 0.0, hp.WORTHWHILE_NOVELTY)[:, np.newaxis]
    return np.asarray((moment.offered & (novelty > enough)).any(axis=1))


def _within_reach(moment: Moment) -> Mask:
    """The questions that are offered, or that answers still to come may unlock."""
    pool, wave = moment.pool, moment.wave
    if not pool.requirements:
        return moment.offered
    return wave.unasked(pool) & pool.requirements.within_reach(wave.answers)
