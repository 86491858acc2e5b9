"""Every suggestion says what put it there."""

import math

import pytest

import asknext
from asknext.criteria import CRITERIA
from asknext.policies import POLICIES

PRINTER = {
    "questions": [
        {"id": "light", "text": "Is a light on?", "cost": 2, "likelihood": {"jam": 0.9, "offline": 0.2}},
        {"id": "grind", "text": "Does it grind?", "likelihood": {"jam": 0.7, "offline": 0}},
        {"id": "fire", "text": "Is it on fire?", "likelihood": {"jam": 0, "offline": 0}},
    ],
    "hypotheses": [{"id": "jam"}, {"id": "offline"}],
    "decisions": [{"id": "open", "payoffs": {"jam": 9}}, {"id": "restart", "payoffs": {"offline": 8}}],
}


def test_a_reason_gives_the_suggestions_own_numbers(ranked):
    light = ranked(asknext.Assistant(PRINTER))["light"]
    assert light.reason == (
        f"Its answer should tell {light.gain:.2f} bits about the cause at a cost of 2, "
        f"and it is {light.utility:.0%} likely to help."
    )


def test_a_reason_names_the_ratings_that_lifted_the_question_and_no_others(plain, rate, ranked):
    assistant = plain(2)
    for number in range(10):
        rate(assistant, f"u{number}", q0=number < 2, q1=number > 0)
    found = ranked(assistant)
    assert found["q1"].reason.startswith("Rated useful: 9 of 10.")
    assert "Rated" not in found["q0"].reason
    assert "Rated" not in ranked(assistant, policy="gain")["q1"].reason


def test_a_reason_names_the_users_topic(plain, rate, ranked):
    assistant = plain(12, topics=2)
    rate(assistant, "ana", q0=True, q1=False, q2=True, q3=False, q4=True, q5=False)
    found = ranked(assistant, "ana")
    assert "questions like it" in found["q6"].reason
    assert "questions like it" not in found["q7"].reason


def test_each_criterion_has_words_of_its_own_and_a_score_that_is_a_number(rate, ranked):
    assistant = asknext.Assistant(PRINTER)
    rate(assistant, "ana", fire=False, light=True)
    found = [ranked(assistant, criterion=criterion, explore=True) for criterion in CRITERIA]
    assert len({each["light"].reason for each in found}) == len(CRITERIA)
    for suggestion in (suggestion for each in found for suggestion in each.values()):
        assert not math.isnan(suggestion.score)
        assert not {"inf", "nan"} & set(suggestion.reason.replace(",", "").split())


@pytest.mark.parametrize(
    ("policy", "words"),
    [
        ("sn", "likely to help"),
        ("gain", "bits about the cause."),
        ("infomax", "bits about the cause."),
        ("active-inference", "expected utility"),
        ("q-table", "at random"),
        ("random", "at random"),
        ("fixed", "the pool's order"),
    ],
)
def test_each_policy_gives_its_own_grounds(ranked, policy, words):
    assert words in ranked(asknext.Assistant(PRINTER), policy=policy)["grind"].reason


def test_somebodys_own_policy_is_explained_by_its_parts(monkeypatch, ranked):
    monkeypatch.setitem(
        POLICIES, "mine", lambda moment: {"low_cost": -moment.pool.cost, "entropy": moment.pool.cost * 0}
    )
    reason = ranked(asknext.Assistant(PRINTER), policy="mine")["light"].reason
    assert reason == "Its policy gives it: low cost -2.00, entropy 0.00."
