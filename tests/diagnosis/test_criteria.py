"""Choosing a criterion, and what all of them have in common."""

import json
import tracemalloc

import msgspec
import numpy as np
import pytest

import asknext
from asknext.criteria import CRITERIA
from asknext.errors import InvalidError

PLAIN = {"questions": [{"id": "sure", "text": "Sure?", "p_yes": 0.99}, {"id": "even", "text": "Even?"}]}
SURVEY = {"survey": [[0.6, 0.3, 0.1], [0.3, 0.4, 0.3], [0.1, 0.4, 0.5]]}, [0.5, 0.3, 0.2]  # Koller's
FOUNDING = {"wait": [0, 0, 0], "found": [-7, 5, 20]}


@pytest.mark.parametrize(
    ("criterion", "reason"),
    [
        ("luck", "no criterion 'luck'"),
        ("diagnosticity", "exactly two hypotheses, and this pool has 3"),
        ("value-of-information", "needs decisions"),
        ("impact:order=2", "takes none"),
        ("sharma-mittal:size=2", "takes order and degree"),
        ("sharma-mittal:order=-1", "number from 0"),
        ("sharma-mittal:order=nan", "number from 0"),
        ("sharma-mittal:degree=inf", "number from 0"),
        ("sharma-mittal:order", "number from 0"),
    ],
)
def test_a_criterion_that_does_not_fit_is_refused(written, criterion, reason):
    with pytest.raises(InvalidError, match=reason) as refusal:
        asknext.Assistant(written(*SURVEY)).start(criterion=criterion)
    assert refusal.value.field == "criterion"


@pytest.mark.parametrize("criterion", CRITERIA)
def test_without_hypotheses(criterion):
    assistant = asknext.Assistant(PLAIN)
    if criterion in ("expected-surprise", "yes-surprise", "margin", "variance", "curiosity"):
        assert assistant.start(criterion=criterion).suggestions()[0].question == "even"
    else:
        with pytest.raises(InvalidError, match="this pool has"):
            assistant.start(criterion=criterion)


@pytest.mark.parametrize("criterion", [*CRITERIA, "sharma-mittal:order=1e6,degree=0"])
def test_a_whole_session_stays_valid_json(written, mixed, criterion):
    extreme = written({"a": [0, 0], "b": [1, 0], "c": [0, 1], "d": [0.5, 1]}, payoffs={"act": [1e12, -1e12]})
    for document in (extreme, mixed):
        session = asknext.Assistant(document).start(criterion=criterion)
        while (view := session.view()).suggestions:
            assert "NaN" not in json.dumps(msgspec.to_builtins(view))
            best = view.suggestions[0]
            session.answer(best, None if best.answers == "open" else best.answers[0], useful=True)
        assert len(view.turns) == len(document["questions"])


@pytest.mark.parametrize("criterion", CRITERIA)
def test_a_wave_in_pieces_is_its_sessions_one_by_one(mixed, moment_of, monkeypatch, criterion):
    questions, answers = np.array([[0, 6], [1, 7], [6, 2]]), np.array([[0, 1], [1, 2], [0, -1]])
    alone = [moment_of(mixed, criterion=criterion) for _ in questions]
    for row, moment in enumerate(alone):
        moment.wave.observe(questions[[row]], answers[[row]])
    gains = np.concatenate([moment.gain for moment in alone])
    monkeypatch.setattr("asknext.diagnosis.mixture.belief._CELLS", 20)
    together = moment_of(mixed, 3, criterion=criterion)
    together.wave.observe(questions, answers)
    assert together.gain == pytest.approx(gains, abs=1e-9)


def test_memory_does_not_grow_with_sessions_times_hypotheses(written, moment_of):
    table = np.random.default_rng(0).random((200, 100)).tolist()
    moment = moment_of(written({f"q{at}": row for at, row in enumerate(table)}), 200, criterion="impact")
    tracemalloc.start()
    try:
        assert moment.gain.shape == (200, 200)
        assert tracemalloc.get_traced_memory()[1] < 16e6  # the whole joint distribution takes 64 MB
    finally:
        tracemalloc.stop()


def test_where_a_criterion_ties_at_zero_information_decides(written):
    document = written({"coin": [0.5, 0.5], "weak": [0.5, 0.4], "strong": [0.5, 0.1]}, [0.8, 0.2])
    suggestions = asknext.Assistant(document).start(criterion="probability-gain").suggestions()
    assert [(each.question, each.gain) for each in suggestions] == [("strong", 0), ("weak", 0), ("coin", 0)]


@pytest.mark.parametrize(("cost", "done"), [(1, None), (1.5, "exhausted")])
def test_it_is_time_to_decide_when_no_question_is_worth_its_cost(written, cost, done):
    document = written(*SURVEY, FOUNDING, criterion="value-of-information", policy="gain")
    document["questions"][0]["cost"] = cost
    session = asknext.Assistant(document).start()
    view = session.view()
    assert (view.done, view.decision.id) == (done, "found")
    assert view.suggestions[0].score == pytest.approx(1.25 - cost)
    session.answer("survey", "a0")
    assert session.view().decision.id == "wait"
