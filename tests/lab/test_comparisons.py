"""What is measured, on cases small enough to check by hand."""

import math
import tracemalloc

import numpy as np
import pytest

from asknext.errors import InvalidError
from asknext_lab import Estimate, load_scenarios, simulate

COINS = {
    "questions": [{"text": f"Coin {number}"} for number in range(4)],
    "settings": {"learn_answers": False},
}
TEST = {
    "questions": [{"text": "Noise"}, {"text": "Test", "likelihood": {"a": 0.95, "b": 0.05}}],
    "hypotheses": [{"id": "a"}, {"id": "b"}],
}


def run(**fields):
    return simulate(*load_scenarios(None, **{"policies": ["fixed"], "runs": 1, "growth": 1} | fields))


@pytest.mark.parametrize(("runs", "t"), [(2, 12.706), (5, 2.776), (8, 2.365), (10, 2.262), (31, 2.042)])
def test_intervals_are_students(runs, t):
    values = np.arange(runs) ** 2.0
    estimate = Estimate.of([*values, math.nan])
    assert estimate.mean == pytest.approx(values.mean())
    assert estimate.high - estimate.mean == pytest.approx(t * values.std(ddof=1) / math.sqrt(runs), rel=1e-3)


def test_one_run_has_no_interval():
    assert (str(Estimate.of([1])), str(Estimate.of([math.nan]))) == ("1.000", "-")


def test_unfinished_sessions_count_with_all_their_turns():
    """Two useful coins reach the threshold: a quarter of sessions in two turns, and as many in three."""
    standing = run(pool=COINS, tastes={"base": [0.5, 0.5]}, threshold=2, turns=3, users=4000).standings[
        "fixed"
    ]
    means = {name: each.mean for name, each in standing.figures.items()}
    assert (means["finished"], means["turns_to_finish"]) == pytest.approx((0.5, 2.75), abs=0.03)
    assert (means["useful_rate"], means["insight"]) == pytest.approx((0.5, 1.375), abs=0.03)
    assert [each.asked for each in standing.most_asked] == pytest.approx([1, 1, 0.75], abs=0.03)


def test_insight_is_what_people_gained_whether_or_not_they_said_so():
    figures = (
        run(pool=COINS, tastes={"base": [1, 1]}, habits={"rates": 0}, users=5).standings["fixed"].figures
    )
    assert (figures["insight"].mean, figures["ratings"].mean) == pytest.approx((4, 0))


def test_accuracy_and_calibration_follow_the_likelihoods():
    comparison = run(pool=TEST, policies=["fixed", "gain"], users=1000, runs=3, turns=2)
    fixed = comparison.standings["fixed"]
    assert [each.mean for each in fixed.by_question["accuracy"]] == pytest.approx([0.5, 0.95], abs=0.03)
    assert fixed.figures["confident_accuracy"].mean == pytest.approx(0.95, abs=0.02)
    assert [each.forecast for each in fixed.calibration["belief"]] == pytest.approx([0.5, 0.95], abs=0.01)
    assert [each.observed.mean for each in fixed.calibration["belief"]] == pytest.approx(
        [0.5, 0.95], abs=0.03
    )
    assert comparison.verdicts == ["Turns to finish: gain beats fixed by 1.000 ± 0.000."]
    assert comparison.differences["fixed"]["accuracy"] == Estimate(0, 0, 0)  # they met the same users


def test_where_no_session_finishes_accuracy_decides():
    comparison = run(
        pool=TEST | {"settings": {"confidence": 0.99}}, policies=["fixed", "gain"], users=40, turns=1
    )
    assert (comparison.measures[0], comparison.leader) == ("accuracy", "gain")


def test_contenders_that_ask_the_same_get_the_same_figures():
    comparison = run(pool={"questions": [{"text": "Only?"}]}, policies=["sn-q", "random"], users=40, runs=2)
    assert set(comparison.differences["random"].values()) == {Estimate(0, 0, 0)}
    assert comparison.verdicts == ["Insight: sn-q is level with random."]


def test_a_learning_curve_shows_learning():
    made = {"kind": "topics", "questions": 20}
    comparison = run(
        made=made,
        tastes={"base": [0, 1]},
        policies=["sn", "random"],
        users=300,
        turns=3,
        points=10,
        growth=0.1,
    )
    curve = comparison.standings["sn"].curves["useful_rate"]
    assert (comparison.leader, comparison.sessions) == ("sn", list(range(30, 301, 30)))
    assert np.mean([each.mean for each in curve[5:]]) > curve[0].mean + 0.05


def test_memory_does_not_grow_with_the_users():
    def peak(users):
        tracemalloc.start()
        try:
            run(pool=COINS, users=users, turns=1)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(160_000) < 1.1 * peak(40_000)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({}, "needs one of `pool` and `made`"),
        ({"pool": COINS, "made": {"kind": "topics"}}, "needs one of `pool` and `made`"),
        ({"pool": {"questions": []}}, "no questions"),
        ({"pool": COINS, "habits": {"rates": 2}}, "habits.rates"),
        ({"pool": COINS, "habit": {}}, "habit"),
        ({"pool": COINS, "users": 0}, "users"),
        ({"pool": COINS, "policies": ["best"]}, "no policy 'best'"),
        ({"pool": COINS, "policies": ["gain"], "criteria": ["impact"]}, "this pool has none"),
        ({"pool": COINS, "measures": ["accuracy"], "users": 10**9}, "'accuracy' is not measured here"),
    ],
)
def test_a_bad_scenario_is_refused_with_its_cause(fields, message):
    with pytest.raises(InvalidError, match=message):
        run(**fields)
