"""Beliefs from past cases, and from outcomes."""

import pickle

import numpy as np
import pytest

import asknext
from asknext import limits


@pytest.fixture
def fever():
    """Causes, and answers of which four in five point to h0."""
    causes = np.arange(200) % 2
    return causes, (causes == 0) ^ (np.arange(200) // 2 % 5 == 0)


def test_cases_alone_make_a_pool(tabled, believed, fever):
    causes, answers = fever
    assistant = asknext.Assistant(tabled(causes, {"noise": np.arange(200) < 100, "fever": answers}))
    assert assistant.start().suggestions()[0].question == "fever"
    assert believed(assistant, fever=True)["h0"] == pytest.approx(0.8, abs=0.03)


@pytest.mark.parametrize(("blank", "moves"), [("no", True), (None, False)])
def test_a_question_left_out_of_a_case_has_its_blank(believed, blank, moves):
    cases = [{"hypothesis": "a", "answers": {"q": "yes"}}, {"hypothesis": "b"}] * 20
    document = {"questions": [{"id": "q", "text": "?", "blank": blank}], "cases": cases}
    assert (believed(document, q="yes")["a"] > 0.9) == moves


@pytest.mark.parametrize("copied_wrongly", [0, 0.02])
def test_three_rewordings_are_one_piece_of_evidence(tabled, believed, fever, copied_wrongly):
    causes, answers = fever
    hot, cool = (answers ^ (np.random.default_rng(seed).random(200) < copied_wrongly) for seed in (1, 2))
    assistant = asknext.Assistant(tabled(causes, {"fever": answers, "hot": hot, "cool": ~cool}))
    once = believed(assistant, fever=True)["h0"]
    assert believed(assistant, fever=True, hot=True, cool=False)["h0"] == pytest.approx(once, abs=0.04)
    assert believed(assistant, fever=True, hot=False)["h0"] == pytest.approx(0.5, abs=0.1)
    assert assistant.start(answers={"fever": True}).suggestions()[0].gain < 0.03


def test_three_separate_signs_are_three(tabled, believed, fever):
    causes, rng = fever[0], np.random.default_rng(0)
    columns = {name: (causes == 0) ^ (rng.random(200) < 0.2) for name in "abc"}
    assert believed(tabled(causes, columns), a=True, b=True, c=True)["h0"] > 0.95


def test_confidence_is_honest_when_answers_go_together(tabled, moment_of):
    rng = np.random.default_rng(0)
    causes = rng.integers(3, size=1600)
    conditions = rng.random((4, 1600)) < 0.15 + 0.7 * (np.arange(4)[:, np.newaxis] % 3 == causes)
    signs = conditions.repeat(4, axis=0) ^ (rng.random((16, 1600)) < 0.1)
    moment = moment_of(tabled(causes[:600], {f"q{at}": sign[:600] for at, sign in enumerate(signs)}), 1000)
    belief = moment.wave.belief.update(np.tile(np.arange(16), (1000, 1)), 1 - signs[:, 600:].T)
    right = np.array(moment.pool.hypotheses.ids)[belief.probabilities.argmax(axis=1)] == [
        f"h{n}" for n in causes[600:]
    ]
    confident = belief.probabilities.max(axis=1) >= 0.9
    assert confident.mean() > 0.1
    assert right[confident].mean() > 0.87


def test_idle_columns_do_not_hide_a_pair_that_tells_only_together(tabled, believed):
    answers = np.random.default_rng(0).random((62, 400)) < 0.5
    columns = {f"q{at}": row for at, row in enumerate(answers)}
    assistant = asknext.Assistant(tabled(answers[0] ^ answers[1], columns))
    assert believed(assistant, q0=True, q1=False)["h1"] > 0.8
    assert believed(assistant, q0=True, q1=True)["h0"] > 0.8


def test_three_that_tell_only_together_are_found_in_a_small_table(tabled, believed):
    answers = np.random.default_rng(0).random((5, 400)) < 0.5
    document = tabled(answers[0] ^ answers[1] ^ answers[2], {f"q{at}": row for at, row in enumerate(answers)})
    assert believed(document, q0=True, q1=True, q2=True)["h1"] > 0.8


@pytest.fixture
def patchy(tabled, fever):
    """Two tests settle the cause, but half the cases have neither. Fever is a weaker sign that all have."""
    causes, answers = fever
    tested = np.where(np.arange(200) < 100, np.where(causes, "no", "yes"), "unknown")
    return tabled(causes, {"blood": tested, "swab": tested, "fever": answers})


def gains(session):
    return {each.question: each.gain for each in session.suggestions()}


@pytest.mark.parametrize("criterion", ["expected-surprise", "probability-gain"])
def test_an_unknown_moves_no_belief_but_warns_of_the_next(patchy, believed, criterion):
    session = asknext.Assistant(patchy).start(criterion=criterion)
    before, belief = gains(session), believed(session)
    session.answer("blood", "unknown")
    assert believed(session) == belief
    assert gains(session)["fever"] == pytest.approx(before["fever"])
    assert gains(session)["swab"] < before["swab"] / 2
    assert session.suggestions()[0].question == "fever"


def test_a_skipped_question_warns_of_nothing(patchy):
    session = asknext.Assistant(patchy).start()
    before = gains(session)["swab"]
    session.answer("blood", useful=True)
    assert gains(session)["swab"] == before


def test_cases_do_not_make_an_authors_question_unanswerable(patchy):
    patchy["questions"].append({"id": "scan", "text": "?", "likelihood": {"h0": 0.99, "h1": 0.01}})
    patchy["cases"][0]["answers"]["scan"] = "yes"
    assert gains(asknext.Assistant(patchy).start())["scan"] > 0.6


def test_outcomes_do_not_make_an_unasked_question_unanswerable(patchy):
    assistant = asknext.Assistant(patchy)
    before = gains(assistant.start())["fever"]
    for cause in ["h0", "h1"] * 30:
        assistant.start().conclude(cause)
    assert gains(assistant.start())["fever"] == pytest.approx(before, abs=0.01)


def test_answers_unlike_any_case_are_reported(tabled):
    causes, rng = np.arange(300) % 3, np.random.default_rng(0)
    columns = {f"q{number}": (causes == number % 3) ^ (rng.random(300) < 0.05) for number in range(12)}
    assistant = asknext.Assistant(tabled(causes, columns))
    assert assistant.start(answers=dict.fromkeys(columns, True)).view().nothing_fits
    assert not assistant.start(answers={name: int(name[1:]) % 3 == 0 for name in columns}).view().nothing_fits


@pytest.mark.parametrize(("cases", "low", "high"), [(1, 0.7, 0.9), (200, 0, 0.15)])
def test_cases_outweigh_an_author_only_in_numbers(written, believed, cases, low, high):
    against = [{"hypothesis": "h0", "answers": {"q": False}}, {"hypothesis": "h1", "answers": {"q": True}}]
    assert low < believed(written({"q": [0.9, 0.1]}) | {"cases": against * cases}, q=True)["h0"] < high


def test_the_model_stops_growing_with_the_cases(tabled, moment_of):
    answers = np.random.default_rng(0).random((12, 4000)) < 0.3 + 0.4 * (np.arange(4000) % 2)
    sizes = [
        moment_of(
            tabled(np.arange(size) % 2, {f"q{at}": row[:size] for at, row in enumerate(answers)})
        ).pool.belief_model.nbytes
        for size in (40, 400, 4000)
    ]
    assert sizes[0] < sizes[1] == sizes[2]


def test_a_fit_is_the_same_every_time(mixed, believed):
    assert believed(mixed, q0=True, size="huge") == believed(mixed, q0=True, size="huge")


def test_a_pickled_belief_still_knows_a_question_too_slight_to_ask(written, moment_of):
    belief = moment_of(written({"q": [0.9, 0.1], "slight": [0.51, 0.5]})).wave.belief
    copy = pickle.loads(pickle.dumps(belief))
    assert not copy.can_help(np.array([[False, True]]))


def test_gain_is_the_expected_change_of_belief(mixed, moment_of):
    belief = moment_of(mixed).wave.belief.update(np.array([[0, 1]]), np.array([[0, 1]]))
    for question in range(2, 8):
        (chances,), (bits,) = belief.surprises(np.array([question]))
        answers = np.flatnonzero(chances)[:, np.newaxis]
        after = belief[0 * answers[:, 0]].update(question + 0 * answers, answers).probabilities
        assert chances == pytest.approx(belief.predicted[0, question] * belief.answerable[0, question])
        assert bits[chances > 0] == pytest.approx(
            (after * np.log2(after / belief.probabilities)).sum(1), abs=1e-4
        )
        assert chances @ bits == pytest.approx(belief.information_gain[0, question], abs=1e-9)


def test_one_outcome_nudges_and_can_be_taken_back(written, believed):
    assistant = asknext.Assistant(written({"q": [0.9, 0.1]}))
    session = assistant.start(answers={"q": True})
    session.conclude("h1")
    assert 0.8 < believed(assistant, q=True)["h0"] < 0.89
    session.conclude(None)
    assert believed(assistant, q=True)["h0"] == pytest.approx(0.9)


def test_outcomes_teach_a_pool_that_has_no_likelihoods(believed):
    assistant = asknext.Assistant(
        {"questions": [{"id": "q", "text": "?"}], "hypotheses": [{"id": "a"}, {"id": "b"}]}
    )
    for cause in "ab" * 20:
        assistant.start(answers={"q": cause == "a"}).conclude(cause)
    assert believed(assistant, q=True)["a"] > 0.9


def test_a_new_cause_is_found_from_one_case(written, believed):
    signs = {f"q{number}": [0.9, 0.1] if number % 2 else [0.1, 0.9] for number in range(6)}
    assistant = asknext.Assistant(written(signs, payoffs={"act": [1, 2]}))
    assistant.start(answers=dict.fromkeys(signs, True)).conclude("new")
    assert believed(assistant)["new"] < 0.1
    assert believed(assistant, **dict.fromkeys(signs, True))["new"] > 0.9


def test_new_causes_stop_at_the_limit(written, moment_of, after_outcomes, monkeypatch):
    pool = moment_of(written({"q": [0.9, 0.1]})).pool
    monkeypatch.setattr(limits, "HYPOTHESES", 4)
    assert after_outcomes(pool, *"cbazz").hypotheses.ids == ["h0", "h1", "a", "z"]


def test_cases_may_say_nothing(believed):
    cases = [{"hypothesis": name} for name in "aab" * 20]
    for questions in ([], [{"text": "Why?", "answers": "open"}], [{"text": "Never asked?", "p_yes": 0}]):
        assert believed({"questions": questions, "cases": cases})["a"] == pytest.approx(2 / 3, abs=0.01)
