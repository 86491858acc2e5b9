"""Small editions of the benchmarks' simulated worlds."""

import numpy as np
import pytest

from asknext.pools.spec import Hypothesis, PoolSpec, Question
from asknext_lab import Habits, Leanings, Reality, Scenario, load_scenarios, simulate


def standings(name, **changes):
    return simulate(load_scenarios(name, **{"runs": 2, "wave": 64, **changes})[0]).standings


def rates(standing):
    return [point.mean for point in standing.curves["useful_rate"]]


@pytest.mark.parametrize("world", ["order", "unlock"])
def test_the_q_table_pays_where_order_matters(world):
    found = standings(world, policies=["sn-q", "sn"])
    assert found["sn-q"].figures["insight"].mean > 1.5 * found["sn"].figures["insight"].mean


def test_the_q_table_costs_nothing_where_it_does_not():
    found = standings("order", policies=["sn-q", "sn"], tastes={"base": [0.1, 0.7]})
    assert found["sn-q"].figures["insight"].mean > 0.97 * found["sn"].figures["insight"].mean


def test_people_who_care_for_one_topic_get_it_on_their_third_visit():
    first, _, third = rates(standings("types", policies=["sn-q"], users=200, points=3)["sn-q"])
    assert first < 0.8 < third


def test_learning_recovers_soon_after_tastes_flip():
    tastes = {"base": [0.05, 0.8], "flip_after": 600}
    curve = rates(standings("flip", policies=["sn-q"], users=900, tastes=tastes, points=9, wave=8)["sn-q"])
    assert curve[6] < 0.9 * curve[5] < curve[8]


def diagnosis(**scenario):
    """Twelve causes, and thirty questions that range from nearly always no to nearly always yes."""
    rng, causes = np.random.default_rng(0), [f"cause{n}" for n in range(12)]
    chances = np.where(rng.random((30, 12)) < np.linspace(0.1, 0.9, 30)[:, np.newaxis], 0.95, 0.05).tolist()
    questions = [
        Question(f"Sign {n}", likelihood=dict(zip(causes, row, strict=True))) for n, row in enumerate(chances)
    ]
    pool = PoolSpec(questions=questions, hypotheses=[Hypothesis(cause) for cause in causes])
    found = simulate(Scenario(pool=pool, policies=("sn-q", "gain"), runs=2, points=2, **scenario)).standings
    return found["sn-q"].curves, found["gain"].curves


def test_calling_every_no_useless_does_not_spoil_diagnosis():
    learned, gain = diagnosis(
        tastes=Leanings(base=(1, 1), useless=("no",)), habits=Habits(stays=True), turns=5
    )
    assert learned["accuracy"][-1].mean > gain["accuracy"][-1].mean - 0.02


def test_questions_that_nobody_can_answer_stop_being_asked():
    tastes = Leanings(base=(1, 1), useless=("unknown",))
    learned, gain = diagnosis(tastes=tastes, reality=Reality(unanswerable=0.3), turns=20)
    assert learned["questions"][-1].mean < 0.85 * gain["questions"][-1].mean
