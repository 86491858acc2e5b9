"""infomax and active-inference."""

import itertools

import numpy as np
import pytest

import asknext
from asknext.hyperparameters import PRECISION_PRIOR
from asknext.policies.active_inference import infer_precision
from asknext.pools.spec import Settings
from asknext.ranking.rank import rank
from asknext_lab import Habits, Scenario, simulate
from asknext_lab.runner.made import Foraging


def first(document, policy, **choices):
    return asknext.Assistant(document).start(policy=policy, **choices).suggestions()[0]


def test_infomax_solves_a_puzzle_whose_best_questions_tell_nothing_singly(tabled, believed):
    rng = np.random.default_rng(0)
    up, down = np.array(list(itertools.product((True, False), repeat=2)) * 50).T
    hints = {f"hint{number}": (up ^ down) ^ (rng.random(200) < 0.35) for number in range(3)}
    noise = {"noise": rng.random(200) < 0.5}
    assistant = asknext.Assistant(tabled(up ^ down, hints | noise | {"up": up, "down": down}))
    asked = {}
    for policy in ("infomax", "gain"):
        session = assistant.start(policy=policy)
        for _ in range(2):
            session.answer(session.suggestions()[0], True)
        asked[policy] = {turn.question for turn in session.view().turns}, max(believed(session).values())
    assert asked["infomax"][0] == {"up", "down"}
    assert asked["gain"][0] <= hints.keys()
    assert asked["infomax"][1] > asked["gain"][1]


def test_questions_that_help_only_together_can_still_help(tabled, believed):
    up, down = np.array(list(itertools.product((True, False), repeat=2)) * 20).T
    assistant = asknext.Assistant(tabled(up ^ down, {"up": up, "down": down}))
    assert assistant.start().view().done is None
    assert believed(assistant, up=True, down=False)["h1"] > 0.85


def test_infomax_asks_a_dull_question_for_what_it_unlocks(written):
    document = written({**{f"hint{n}": [0.6, 0.4] for n in range(20)}, "dull": [0.9, 0.9], "key": [1, 0]})
    document["questions"][-1]["requires"] = {"dull": "yes"}
    assert first(document, "gain").question == "hint0"
    planned = first(document, "infomax")
    assert (planned.question, planned.parts["gain"]) == ("dull", 0)


def test_infomax_forages_at_less_loss_than_greedy_gain():
    world = Scenario(
        made=Foraging(places=3, readings=4, noise=0.2),
        settings=Settings(move_cost=0.5),
        habits=Habits(stays=True, rates=0),
        policies=("infomax", "gain"),
        users=20,
        turns=8,
        runs=1,
    )
    loss = {
        policy: sum(each.mean for each in standing.by_question["entropy"])
        + 0.5 * standing.figures["moves"].mean
        for policy, standing in simulate(world).standings.items()
    }
    assert loss["infomax"] < loss["gain"] - 0.5


def test_infomax_plans_alike_for_a_wave_in_pieces(mixed, moment_of, monkeypatch):
    moment = moment_of(mixed, 3, policy="infomax")
    moment.wave.observe(np.array([[0], [1], [7]]), np.array([[0], [1], [2]]))
    at_once = rank(moment).score
    monkeypatch.setattr("asknext.policies.infomax._CELLS", 1)
    assert rank(moment).score == pytest.approx(at_once, abs=1e-9)


def test_active_inference_explores_until_it_has_preferences():
    questions = [{"id": "wide", "text": "Which?", "answers": list("abc")}, {"id": "liked", "text": "Is it?"}]
    assistant = asknext.Assistant({"questions": questions, "settings": {"policy": "active-inference"}})
    best = assistant.start(explore=False).suggestions()[0]
    assert (best.question, set(best.parts)) == ("wide", {"entropy", "expected_utility"})
    assert best.parts["entropy"] == pytest.approx(np.log(3))
    for user in range(40):
        session = assistant.start(str(user))
        session.answer("wide", useful=False)
        session.answer("liked", useful=True)
    assert assistant.start(explore=False).suggestions()[0].question == "liked"


@pytest.mark.parametrize(("stake", "question"), [(0, "colour"), (10, "danger")])
def test_active_inference_takes_its_preferences_from_payoffs(written, stake, question):
    likelihood = {"coin": [0.5] * 4, "colour": [1, 0, 1, 0], "danger": [0.8, 0.8, 0.2, 0.2]}
    document = written(likelihood, payoffs={"go": [-stake, -stake, stake, stake], "stay": [0] * 4})
    assert first(document, "active-inference", explore=False).question == question


def test_active_inference_chooses_by_a_softmax(moment_of):
    document = {"questions": [{"text": str(p_yes), "p_yes": p_yes} for p_yes in (0.5, 0.42, 0.38, 0.1)]}
    values = rank(moment_of(document, policy="active-inference", explore=False)).score
    _, (chances,) = infer_precision(values - values.max(), *PRECISION_PRIOR)
    chosen = rank(moment_of(document, 4000, policy="active-inference")).best(1).ravel()
    assert 0.4 < chances.max() < 0.9
    assert np.bincount(chosen, minlength=4) / 4000 == pytest.approx(chances, abs=0.03)
