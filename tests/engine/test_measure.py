import math

import numpy as np
import pytest

import asknext
from asknext import information


@pytest.mark.parametrize(("question", "bits"), [("six", 2.584962501), ("even", 1), ("whole", 0)])
@pytest.mark.parametrize("useful", [True, False, None])
def test_a_yes_about_a_die_is_insight_only_when_useful(die, question, bits, useful):
    session = die.start()
    assert {each.question: each.surprise for each in session.suggestions()}[question] == pytest.approx(bits)
    session.answer(question, "yes", useful=useful)
    assert session.view().insight == session.insight == pytest.approx(bits if useful else 0)


@pytest.mark.parametrize(
    ("criterion", "order"), [(None, ["even", "six", "whole"]), ("yes-surprise", ["six", "even", "whole"])]
)
def test_the_default_ranks_by_expected_surprise(die, criterion, order):
    assert [each.question for each in die.start(criterion=criterion).suggestions()] == order


@pytest.mark.parametrize(("answer", "bits"), [(None, 0.650022422), ("unknown", 0), (False, 0.263034406)])
def test_what_other_replies_earn(die, answer, bits):
    session = die.start()
    session.answer("six", answer, useful=True)
    assert session.insight == pytest.approx(bits)


def test_an_impossible_answer_earns_the_cap(die):
    session = die.start()
    session.answer("whole", "no", useful=True)
    assert session.insight == 10


def test_yes_only_pays_nothing_for_a_no():
    session = asknext.Assistant(
        {"questions": [{"text": "A"}, {"text": "B"}], "settings": {"insight": "yes-only"}}
    ).start()
    session.answer("a", "no", useful=True)
    assert session.insight == 0
    session.answer("b", "yes", useful=True)
    assert session.insight == 1


def test_an_open_question_is_answered_with_a_note_worth_a_bit():
    session = asknext.Assistant({"questions": [{"text": "Why?", "answers": "open"}]}).start()
    with pytest.raises(asknext.InvalidError, match="with a note"):
        session.answer("why", "yes")
    session.answer("why", note="Because.", useful=True)
    assert session.insight == 1


def test_insight_normalises_to_one_for_the_rarest_answers(die):
    session = die.start()
    assert session.view().normalised_insight == 0
    session.answer("even", "yes", useful=True)
    assert session.view().normalised_insight == pytest.approx(1 / (math.log2(6) + math.log2(21 / 10)))
    session.answer("six", "yes", useful=True)
    assert session.view().normalised_insight == pytest.approx(1)


def test_the_most_insight_follows_what_is_learned(die):
    session = die.start()
    session.answer("even", "yes", useful=True)
    session.view()
    for _ in range(59):
        die.start().answer("even", "yes")
    assert session.view().normalised_insight == pytest.approx(1 / (math.log2(6) + math.log2(80 / 10)))


def test_distance_from_equilibrium():
    assert information.source_entropy(np.full(8, 1 / 8)) == pytest.approx(3)
    assert information.distance_from_equilibrium(np.full(8, 1 / 8)) == pytest.approx(0)
    assert information.distance_from_equilibrium(np.array([0.5, 0.25, 0.25, 0])) == pytest.approx(0.5)
