"""Infomax control (Fasel et al. 2010): ask so as to keep the belief's entropy low over the next few turns.

Fasel's reward is the negative entropy after each turn. A bit gained now lowers the entropy at every turn
of the plan, so the rewards' sum grows with each turn's gain times the number of turns left.
"""

from dataclasses import dataclass

import numpy as np

from asknext.arrays import Array, Codes, Ints, Mask
from asknext.diagnosis.mixture.belief import MixtureBelief
from asknext.pools.answers import UNASKED
from asknext.state.moment import Moment
from asknext.state.pool import Pool

# The questions tried at each turn of a plan, before a last greedy one. The first that fits the budget serves.
_SEARCHES = ((8, 2, 1), (8, 1, 1), (8, 1), (8,), (2,))
_BUDGET = 2**23  # likelihoods weighed for one session, unless even the smallest search needs more
_CELLS = 2**22  # numbers in an array, at a plan's last turn


@dataclass(frozen=True, slots=True)
class _Futures:
    """Ways in which sessions may go on, a row for each."""

    pool: Pool
    belief: MixtureBelief
    answers: Codes
    last: Ints

    def __getitem__(self, rows: Ints | slice) -> _Futures:
        return _Futures(self.pool, self.belief[rows], self.answers[rows], self.last[rows])

    def after(self, rows: Ints, questions: Ints, answers: Ints) -> _Futures:
        given = self.answers[rows]
        given[np.arange(len(rows)), questions] = answers
        belief = self.belief[rows].update(questions[:, np.newaxis], answers[:, np.newaxis])
        return _Futures(self.pool, belief, given, questions)

    def offered(self) -> Mask:
        offered: Mask = (self.answers == UNASKED) & self.pool.shown
        return offered & self.pool.requirements.met(self.answers) if self.pool.requirements else offered

    def moves(self) -> Array:
        topics, last = self.pool.topics, self.last[:, np.newaxis]
        return np.where((last >= 0) & (topics[last] != topics), -self.pool.settings.move_cost, 0.0)


def infomax(moment: Moment) -> dict[str, Array]:
    """In bits a turn: what a question tells, what the best plan after it adds, and what its move costs."""
    pool, wave = moment.pool, moment.wave
    assert isinstance(wave.belief, MixtureBelief)
    now = _Futures(pool, wave.belief, wave.answers, wave.last)
    components, answers, questions = wave.belief.components.likelihood.shape
    fitting = (
        each for each in _SEARCHES if _leaves(each, answers) * components * answers * questions <= _BUDGET
    )
    widths = next(fitting, _SEARCHES[-1])
    turns = len(widths) + 1
    height = max(1, _CELLS // (_leaves(widths, answers) * (answers * questions + components)))
    later = [_later(now[top : top + height], widths) for top in range(0, len(wave), height)]
    return {
        "gain": wave.belief.information_gain / pool.cost,
        "plan": np.concatenate(later) / turns,
        "move": now.moves() / turns,
    }


def _leaves(widths: tuple[int, ...], answers: int) -> int:
    return int(np.prod(widths)) * int(answers ** len(widths))


def _at_once(futures: _Futures, turns: int) -> Array:
    """(futures, questions): what a question adds to the rewards of so many turns, less its move."""
    reward = turns * futures.belief.information_gain / futures.pool.cost + futures.moves()
    return np.where(futures.offered(), reward, -np.inf)


def _later(futures: _Futures, widths: tuple[int, ...]) -> Array:
    """(futures, questions): what the best plan after a question is expected to add. 0 for one not tried."""
    later = np.zeros(futures.answers.shape)
    rows, questions = _worth_trying(futures, widths)
    chances = futures.belief.predicted[rows, questions]
    tries, answers = chances.nonzero()
    if len(tries):
        then = futures.after(rows[tries], questions[tries], answers)
        value = _at_once(then, len(widths)) + (_later(then, widths[1:]) if widths[1:] else 0)
        best = value.max(axis=1).clip(0)  # a plan may stop
        later[rows, questions] = np.bincount(tries, chances[tries, answers] * best, len(rows))
    return later


def _worth_trying(futures: _Futures, widths: tuple[int, ...]) -> tuple[Ints, Ints]:
    """Rows and questions: the best at once, and as many that may pay only later.

    Those unlock other questions, tell the components of one hypothesis apart, or open another topic.
    """
    pool, belief, width = futures.pool, futures.belief, widths[0]
    at_once = _at_once(futures, len(widths) + 1)
    order = np.argsort(-at_once, axis=1, kind="stable")
    rows, tried = np.arange(len(order))[:, np.newaxis], np.zeros(at_once.shape, dtype=bool)
    tried[rows, order[:, : (width + 1) // 2]] = True
    if width > 1:
        promise = 2 * pool.requirements.unlocks + belief.component_gain
        if pool.settings.move_cost:
            promise += _first_of_topic(pool, order)
        promise[tried | (at_once == -np.inf)] = -np.inf
        tried[rows, np.argsort(-promise, axis=1, kind="stable")[:, : width // 2]] = True
    found = (tried & (at_once > -np.inf)).nonzero()
    return found[0], found[1]


def _first_of_topic(pool: Pool, order: Ints) -> Mask:
    """(futures, questions): the questions that come before all others of their topic in `order`."""
    places = order.argsort(axis=1)
    first = np.full((len(pool.topic_names), len(order)), len(pool))
    np.minimum.at(first, pool.topics, places.T)
    return np.asarray(places == first[pool.topics].T)
