"""Where planning ahead pays, and where it does not."""

import itertools
import time
from pathlib import Path

import numpy as np

from asknext.arrays import Array
from asknext.policies import register_policy
from asknext.pools.spec import Case, PoolSpec, Question, Settings
from asknext.state.moment import Moment
from asknext_lab import Habits, Scenario, simulate
from asknext_lab.runner.made import Foraging
from benchmarks.diagnosis.tables import play, split

_STAYING = Habits(stays=True, rates=0)


@register_policy("gain-less-move")
def gain_less_move(moment: Moment) -> Array:
    """Greedy, but aware of what a move costs: the fair rival in a world with moves."""
    pool, last = moment.pool, moment.wave.last[:, np.newaxis]
    moves = (last >= 0) & (pool.topics[last] != pool.topics)
    return np.asarray(moment.gain - pool.settings.move_cost * moves)


def against_greedy(data: Path) -> None:
    """infomax against greedy gain. Loss is the entropy summed over the turns, plus the cost of the moves."""
    policies = ("infomax", "gain")
    _compare("puzzle", Scenario(pool=_puzzle(), users=100, turns=2, habits=_STAYING, policies=policies), 0)
    for noise, cost in itertools.product((0.1, 0.3), (0.0, 0.5)):
        scenario = Scenario(
            made=Foraging(noise=noise),
            settings=Settings(move_cost=cost),
            users=100,
            turns=12,
            runs=3,
            habits=_STAYING,
            policies=(*policies, "gain-less-move") if cost else policies,
        )
        _compare(f"foraging, noise {noise}, move {cost}", scenario, cost)
    for name in ("dxy:answer", "soybean:no"):
        table = split(data, name)
        for policy in policies:
            began = time.process_time()
            right = np.concatenate([wave.right for wave in play(table, 10, policy)], axis=1)
            each = (time.process_time() - began) / right[1:].size
            print(f"{name:34}{policy:16}accuracy {right[-1].mean():.3f}  {1000 * each:.2f} ms a turn")


def _puzzle() -> PoolSpec:
    """A lamp is lit when its two switches differ. Three hints are each right two times in three."""
    names = ["hint 1", "hint 2", "hint 3", "upstairs switch", "downstairs switch"]
    cases = []
    for up, down, *hints in itertools.product((True, False), (True, False), *[(True, True, False)] * 3):
        answers = [*(hint == (up != down) for hint in hints), up, down]
        cases.append(Case("lit" if up != down else "dark", dict(zip(names, answers, strict=True))))
    return PoolSpec(questions=[Question(name, name) for name in names], cases=2 * cases)


def _compare(title: str, scenario: Scenario, move_cost: float) -> None:
    for policy, standing in simulate(scenario).standings.items():
        entropy = sum(each.mean for each in standing.by_question["entropy"])
        moves = standing.figures["moves"].mean if move_cost else 0
        accuracy = standing.figures["accuracy"]
        loss = entropy + move_cost * moves
        print(f"{title:34}{policy:16}accuracy {accuracy}  loss {loss:.2f}  paid moves {moves:.1f}")
