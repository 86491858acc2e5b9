"""What a pool has learned, for its author."""

from typing import Literal

import numpy as np
from msgspec import Struct

from asknext import information
from asknext.learning import Profiles
from asknext.ranking.rules import choose_rules
from asknext.state.model import Model
from asknext.state.moment import Moment
from asknext.state.wave import Wave

Verdict = Literal["earns its place", "rarely useful", "tells little", "too few ratings"]

_ENOUGH_RATINGS = 10
_LITTLE_INFORMATION = 0.01  # bits
_RARELY = 0.5  # of the pool's share of useful ratings


class QuestionReport(Struct, frozen=True):
    """One question's record, and how it looks to a new user at the start of a session."""

    question: str
    text: str
    topic: str | None
    asked: int
    rated: int
    useful: int
    p_yes: float | None
    gain: float  # expected surprise, in bits
    utility: float
    sn: float
    verdict: Verdict


class Balance(Struct, frozen=True):
    """How the pool's yes/no questions compare with Siregar's equilibrium, in bits."""

    source_entropy: float  # −Σ p log p over their P(yes)
    equilibrium: float  # log n
    distance: float  # from log n, once their P(yes) are scaled to sum to 1
    mean_answer_entropy: float  # 1 if every one were an even bet


class QTable(Struct, frozen=True):
    """What asking from a group (a column) is worth after a question from another (a row), in bit·utils."""

    after: list[str]
    ask: list[str]
    values: list[list[float]]


class Report(Struct, frozen=True):
    """A pool's learning. The questions come best first."""

    title: str | None
    asked: int
    rated: int
    useful: int
    questions: list[QuestionReport]
    balance: Balance
    q_table: QTable


def report(model: Model) -> Report:
    """Sum up what a pool has learned from all of its users."""
    pool = model.pool
    wave = Wave.start(model, Profiles.empty(1), np.zeros(1, dtype=np.uint64))
    moment = Moment(model, wave, choose_rules(pool, "expected-surprise", "sn"))
    asked, rated, useful = model.utility.counts
    gain, utility = moment.information[0], moment.utility.value[0]
    p_yes = moment.predicted[0, np.arange(len(pool)), pool.yes]
    has_yes = np.array(["yes" in answers for answers in pool.answers], dtype=bool)
    usual = int(useful.sum()) / max(int(rated.sum()), 1)
    idle = (gain < _LITTLE_INFORMATION) & ~pool.requirements.unlocks
    rare = useful <= _RARELY * usual * rated
    questions = [
        QuestionReport(
            pool.ids[at],
            pool.questions[at].text,
            pool.questions[at].topic,
            int(asked[at]),
            int(rated[at]),
            int(useful[at]),
            float(p_yes[at]) if has_yes[at] else None,
            float(gain[at]),
            float(utility[at]),
            float(gain[at] * utility[at]),
            _verdict(idle[at], rated[at], rare[at]),
        )
        for at in np.argsort(-gain * utility, kind="stable").tolist()
        if pool.shown[at]
    ]
    p_yes = p_yes[has_yes & pool.shown]
    balance = Balance(
        information.source_entropy(p_yes),
        float(np.log2(max(len(p_yes), 1))),
        information.distance_from_equilibrium(p_yes),
        information.source_entropy(np.concatenate([p_yes, 1 - p_yes])) / max(len(p_yes), 1),
    )
    table = _q_table(model)
    return Report(
        pool.title, int(asked.sum()), int(rated.sum()), int(useful.sum()), questions, balance, table
    )


def _q_table(model: Model) -> QTable:
    names = {group: name for group, name in enumerate(model.pool.group_names) if name is not None}
    values = model.utility.q_values()[[*names, -1]][:, list(names)]
    return QTable([*names.values(), "(start)"], list(names.values()), values.tolist())


def _verdict(idle: bool, rated: int, rare: bool) -> Verdict:
    if idle:
        return "tells little"
    if rated < _ENOUGH_RATINGS:
        return "too few ratings"
    return "rarely useful" if rare else "earns its place"
