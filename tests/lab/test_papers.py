"""The ready scenarios show what the documentation says that they do."""

import pytest

from asknext_lab import Stage, load_scenarios, simulate
from asknext_lab.runner.scenario import ready_names


def standings(name, **changes):
    return [simulate(scenario).standings for scenario in load_scenarios(name, runs=1, growth=1, **changes)]


def mean(standing, figure):
    return standing.figures[figure].mean


def share(standing, question):
    return sum(each.asked for each in standing.most_asked if each.question == question)


@pytest.mark.parametrize("name", ready_names())
def test_every_ready_scenario_has_a_pool_and_a_description(name):
    for scenario in load_scenarios(name):
        assert len(Stage(scenario)(0).pool)
        assert scenario.description


def test_siregar_insight_is_the_source_entropy_and_greatest_at_equilibrium():
    pools = standings("siregar", users=400, criteria=["expected-surprise"])
    insights = [mean(each["gain/expected-surprise"], "insight") for each in pools]
    assert insights == pytest.approx([3, 2.62, 1.64], abs=0.2)
    assert insights[0] == pytest.approx(3, abs=0.01)


def test_nelson_criteria_disagree():
    choices = [
        "".join(standing.most_asked[0].question for standing in condition.values())
        for condition in standings("nelson", users=1)
    ]
    # By probability gain, information gain, impact and diagnosticity. The last ties in conditions 1 and 2.
    assert choices == ["FGGF", "FGGF", "FFGF", "FFFG"]


def test_nakamura_the_smallest_margin_beats_random_sampling():
    [each] = standings("nakamura", users=60, criteria=["margin"])
    assert mean(each["gain/margin"], "accuracy") > mean(each["random"], "accuracy") + 0.2


def test_fasel_planning_saves_moves_and_adapts_to_noise_and_memory():
    [quiet, noisy, _, forgetful] = standings("fasel", users=8, policies=["infomax", "gain"])
    assert mean(quiet["infomax"], "foraging_loss") < mean(quiet["gain"], "foraging_loss")
    moves = [mean(each["infomax"], "moves") for each in (noisy, quiet, forgetful)]
    assert moves[0] < moves[1] < moves[2]


def test_schwartenbeck_flatter_preferences_explore_more():
    pools = standings("schwartenbeck", users=200, policies=["active-inference"])
    assert [share(each["active-inference"], "explore") for each in pools] == pytest.approx(
        [0, 0.5, 1], abs=0.15
    )


def test_koller_information_is_bought_only_when_it_is_worth_its_cost():
    offers = [each["gain/value-of-information"] for each in standings("koller", policies=["gain"])]
    assert [mean(each, "questions") for each in offers] == [0, 1, 1]
    assert [mean(each, "payoff") for each in offers] == pytest.approx(
        [0.72, 0.43 - 0.02, 0.8142 - 0.02], abs=0.005
    )
