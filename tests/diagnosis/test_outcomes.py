"""Outcomes are cases: they are fitted, they follow edits, and nobody's own token decides alone."""

import itertools
import random

import numpy as np
import pytest

import asknext
from asknext import hyperparameters as hp
from asknext.diagnosis import Casebook, Outcome
from asknext.diagnosis.mixture.partial_cases import ClusterSums, add_partial_cases
from asknext.diagnosis.outcomes import pack_replies
from asknext.pools.answers import UNASKED
from asknext.pools.revisions import revise
from asknext.pools.spec import PoolSpec, Question
from asknext.pools.validation import convert
from asknext.state.model import Model
from asknext.state.pool import Pool

SIGNS = [{"id": f"q{number}", "text": f"Sign {number}?"} for number in range(4)]


def listing(*hypotheses):
    return {
        "questions": SIGNS,
        "hypotheses": [{"id": each} if isinstance(each, str) else each for each in hypotheses],
    }


def tell(assistant, cause, times=1, **answers):
    for _ in range(times):
        (session := assistant.start(answers=answers)).conclude(cause)
    return session


def play(assistant, answers, **choices):
    """A session that obeys `done`."""
    session = assistant.start(**choices)
    while not (view := session.view(1)).done:
        session.answer(view.suggestions[0], answers[view.suggestions[0].question])
    return session


def test_outcomes_with_every_answer_give_the_model_that_importing_them_does(mixed, believed):
    cases = mixed["cases"][:60]
    document = {"questions": mixed["questions"][:8], "hypotheses": [{"id": "h0"}, {"id": "h1"}]}
    imported, told = asknext.Assistant(document | {"cases": cases}), asknext.Assistant(document)
    for case in cases:
        tell(told, case["hypothesis"], **case["answers"])
    for case in mixed["cases"][60:70]:
        assert believed(told, **case["answers"]) == pytest.approx(believed(imported, **case["answers"]))


def test_a_cause_that_shows_only_in_two_answers_together_survives_its_outcomes(believed):
    questions = [{"id": name, "text": name} for name in ("client", "server", "idle")]
    rows = [
        dict(zip(("client", "server", "idle"), row, strict=True))
        for row in itertools.product([True, False], repeat=3)
    ]

    def cause(row):
        return "differ" if row["client"] != row["server"] else "other"

    cases = [{"hypothesis": cause(row), "answers": row} for row in rows * 4]
    assistant = asknext.Assistant({"questions": questions, "cases": cases})
    before = np.mean([believed(assistant, **row)[cause(row)] for row in rows])
    for row in random.Random(0).choices(rows, k=120):
        play(assistant, row).conclude(cause(row))
    after = [believed(assistant, **row)[cause(row)] for row in rows]
    assert min(after) > 0.8
    assert np.mean(after) > before - 0.02


def test_a_partial_case_joins_the_clusters_that_fit_it_and_starts_one_if_none_does():
    answers = np.array([[[6.0, 6.0], [0, 0]], [[2.0, 0], [0, 2.0]]])  # yes, yes; and yes, no
    whole = ClusterSums(np.array([6.0, 2.0]), answers, answers.sum(axis=1))
    average = np.full((2, 2), 0.5)
    fitting = add_partial_cases(whole, np.array([[0, UNASKED]], np.int8), 4.0, average, most=5)
    assert fitting.sizes == pytest.approx([9, 3])
    assert fitting.deviation(average) == pytest.approx(whole.deviation(average))
    novel = add_partial_cases(whole, np.array([[1, UNASKED]], np.int8), 4.0, average, most=5)
    assert novel.sizes == pytest.approx([6, 2, 4])
    assert novel.deviation(average)[2] == pytest.approx(np.array([[-0.5, 0], [0.5, 0]]))


@pytest.mark.parametrize("listed", [True, False])
def test_a_pool_that_knows_nothing_asks_in_order_to_learn(listed):
    assistant = asknext.Assistant(listing("c0", "c1", "c2", "c3") if listed else {"questions": SIGNS})
    truths = {f"c{cause}": {f"q{number}": number == cause for number in range(4)} for cause in range(4)}
    for cause in list(truths) * 12:
        play(assistant, truths[cause]).conclude(cause)
    for cause, answers in truths.items():
        view = play(assistant, answers).view()
        assert (view.done, view.hypotheses[0].id) == ("confident", cause)


def test_learning_costs_a_person_ten_questions_at_most_and_none_without_exploring():
    questions = [{"id": f"q{number}", "text": "?"} for number in range(30)]
    assistant = asknext.Assistant({"questions": questions, "hypotheses": [{"id": "a"}, {"id": "b"}]})
    answers = dict.fromkeys((each["id"] for each in questions), True)
    first = assistant.start().suggestions()[0]
    assert (first.gain, first.parts["novelty"]) == (0, pytest.approx(0.5 * 0.6))
    assert "yet to learn" in first.reason
    assert len(play(assistant, answers).view().turns) == hp.EXPLORING_TURNS
    assert play(assistant, answers, explore=False).view().turns == []


def test_the_least_asked_question_comes_first():
    assistant = asknext.Assistant(listing("a", "b"))
    for cause in "ab":
        tell(assistant, cause, q0=True, q1=True, q3="unknown")
    novelty = {each.question: each.parts["novelty"] for each in assistant.start().suggestions()}
    assert novelty == pytest.approx({"q0": 0.15, "q1": 0.15, "q2": 0.3, "q3": 0.15})


def test_an_authors_likelihoods_leave_nothing_to_explore(written):
    document = written({"sure": [0.99, 0.01]})
    assistant = asknext.Assistant(document | {"questions": SIGNS + document["questions"]})
    assert all("novelty" not in each.parts for each in assistant.start().suggestions())
    assert len(play(assistant, {"sure": True}).view().turns) == 1


def test_a_question_that_is_newer_than_the_cases_is_tried_but_delays_nothing(mixed):
    suggestions = asknext.Assistant(mixed).start().suggestions(20)
    assert [each.question for each in suggestions if each.parts["novelty"]] == ["new"]


def test_a_removed_cause_stays_away_until_it_is_put_back(believed):
    assistant = asknext.Assistant(listing("a", "b", {"id": "c", "text": "A cable fault"}))
    session = tell(assistant, "c", times=3, q0=True)
    before = believed(assistant, q0=True)
    assistant.edit(listing("a", "b"))
    session.answer("q1", True)
    session.undo("q1")
    assert set(believed(assistant)) == {"a", "b"}
    assistant.edit(listing("a", "b", {"id": "c", "text": "A cabel fault"}))
    assert believed(assistant, q0=True) == pytest.approx(before)


def test_another_cause_under_a_removed_ones_id_inherits_nothing(believed):
    assistant = asknext.Assistant(listing("a", {"id": "c", "text": "A cable fault"}))
    tell(assistant, "c", times=3)
    assistant.edit(listing("a"))
    assistant.edit(listing("a", {"id": "c", "text": "A full cache"}))
    assert believed(assistant) == pytest.approx({"a": 0.5, "c": 0.5})


@pytest.mark.parametrize(
    "renamed", [{"id": "z", "was": "b"}, {"id": "z", "text": "A bad release"}, {"id": "B"}], ids=str
)
def test_a_renamed_cause_keeps_its_outcomes_and_its_sessions(believed, renamed):
    assistant, name = asknext.Assistant(listing("a", {"id": "b", "text": "A bad release"})), renamed["id"]
    session, doubter = tell(assistant, "b", times=3, q0=True), assistant.start()
    doubter.change(ruled_out=["b"])
    before = believed(assistant, q0=True)
    for _ in range(2):
        assistant.edit(listing("a", renamed))
    assert believed(assistant, q0=True) == pytest.approx({"a": before["a"], name: before["b"]})
    assert (session.view().outcome, doubter.view().ruled_out) == (name, (name,))
    assert believed(doubter)[name] == 0
    assert tell(assistant, "b").view().outcome == name


def test_a_cause_that_outcomes_grew_can_be_listed_under_a_better_name(believed):
    assistant = asknext.Assistant(listing("a"))
    tell(assistant, "out of toner", times=2)
    assistant.edit(listing("a", {"id": "toner", "was": "out of toner"}))
    assert believed(assistant) == pytest.approx({"a": 1 / 4, "toner": 3 / 4})


@pytest.mark.parametrize("given", ["JAM", " jam. ", "Paper  stuck in tray 1/2", "ｊａｍ"])
def test_an_outcome_may_give_a_cause_by_its_text_or_in_any_case(believed, given):
    assistant = asknext.Assistant(listing("a", {"id": "jam", "text": "Paper stuck in tray 1/2"}))
    assert tell(assistant, given).view().outcome == "jam"
    tell(assistant, "Toner")
    assert tell(assistant, "toner").view().outcome == "Toner"
    assert set(believed(assistant)) == {"a", "jam", "Toner"}


def test_outcomes_follow_a_renamed_question_and_not_a_reused_id(believed):
    assistant = asknext.Assistant(listing("a", "b"))
    for cause in "ab":
        tell(assistant, cause, times=5, q0=cause == "a")
    before = believed(assistant, q0=True)
    renamed = {"id": "first", "was": "q0", "text": "The first sign?", "answers": ["no", "yes"]}
    assistant.edit(listing("a", "b") | {"questions": [renamed]})
    assistant.edit(
        listing("a", "b") | {"questions": [renamed | {"was": None}, {"id": "q0", "text": "Rain?"}]}
    )
    assert before["a"] > 0.8
    assert believed(assistant, first=True) == pytest.approx(before, abs=0.01)
    assert believed(assistant, q0=True)["a"] == pytest.approx(0.5)


def test_a_third_cause_leaves_a_diagnosticity_pool_running(written):
    assistant = asknext.Assistant(written({"q": [0.9, 0.1]}, criterion="diagnosticity", policy="gain"))
    session = tell(assistant, "third")
    view = assistant.start().view()
    assert (view.criterion, view.policy, len(view.suggestions)) == ("expected-surprise", "gain", 1)
    session.conclude(None)
    assert assistant.start().view().criterion == "diagnosticity"


@pytest.mark.parametrize("answers", [("yes", "no"), ("no", "yes")])
def test_a_question_that_a_user_rewords_keeps_its_likelihoods(mixed, answers):
    shared = Pool.of(convert(mixed, PoolSpec))
    reworded = PoolSpec(extends="p", questions=[Question("In my words?", "q0", answers=answers)])
    extended = Pool(revise(reworded, base=shared.revision), shared)

    def after_yes_twice(pool):
        questions = np.array([[pool.positions["q0"], pool.positions["twin"]]])
        return Model.of(pool).start_belief(1).update(questions, pool.yes[questions]).probabilities

    assert after_yes_twice(extended) == pytest.approx(after_yes_twice(shared))


class Book:
    """A casebook on four signs, with a plain list of the outcomes that stand."""

    def __init__(self):
        self.pool = Pool.of(convert(listing("a", "b"), PoolSpec))
        self.casebook, self.standing = Casebook(self.pool, self.pool.belief_model), {}

    def add(self, key, cause, codes=(0, 0, 0, 0), voter=""):
        replies = pack_replies(self.pool, np.arange(4), np.array(codes))
        self.standing[key] = cause, codes, voter
        self.casebook.add(key, Outcome(cause, 0, replies, voter))

    def remove(self, key):
        del self.standing[key]
        self.casebook.remove(key)

    def settled(self):
        self.casebook.refit()
        model = self.casebook.belief_model
        return list(model.hypotheses.ids), model.priors.tolist(), model.fitted.components.likelihood.tolist()


@pytest.mark.parametrize("seed", range(4))
def test_the_model_depends_on_the_outcomes_that_stand_and_not_on_how_they_came(seed, monkeypatch):
    monkeypatch.setattr(hp, "QUORUM", 3)
    monkeypatch.setattr(hp, "REFIT_BITS", 3)
    chance, book, running = random.Random(seed), Book(), None
    for key in range(150):
        if book.standing and chance.random() < 0.4:
            book.remove(chance.choice(list(book.standing)))
        else:
            codes = chance.choices([0, 1, -1, UNASKED], k=4)
            book.add(key, chance.choice(["a", "b", "New", "new"]), codes, chance.choice(["", "", *"uvwx"]))
        if chance.random() < 0.3:  # a refit that takes a while
            if running:
                book.casebook.install(running, running.run())
            running = book.casebook.plan_refit()
        assert book.casebook.belief_model.priors.sum() == pytest.approx(1)
        if key % 15 == 14:
            fresh, running = Book(), None
            for each in book.standing.items():
                fresh.add(each[0], *each[1])
            assert book.settled() == fresh.settled()


def test_a_user_has_one_vote_for_a_cause_which_counts_by_agreement():
    book = Book()
    for key in range(30):
        book.add(key, "a", voter="ana")
    assert book.settled()[1][0] == pytest.approx((10 + 1 / 50) / (20 + 1 / 50))
    for voter in range(9):
        book.add(f"early{voter}", "a", voter=f"early{voter}")
    assert book.settled()[1][0] == pytest.approx((10 + 10 * 10 / 50) / (20 + 10 * 10 / 50))
    for voter in range(40):
        book.add(f"late{voter}", "a", voter=f"late{voter}")
    assert book.settled()[1][0] == pytest.approx(51 / 52)


def test_refits_grow_rarer_as_outcomes_grow():
    book, refits = Book(), 0
    for key in range(2048):
        book.add(key, "ab"[key % 2])
        if key >= 1024 and book.casebook.refit_is_due:
            refits += 1
            book.casebook.install(book.casebook.plan_refit(), book.pool.belief_model)
    assert refits == 33


@pytest.mark.parametrize(("true_chance", "worth"), [(0.9, 300), (0.3, 10)])
def test_an_authors_likelihoods_are_worth_more_where_outcomes_bear_them_out(
    written, believed, monkeypatch, true_chance, worth
):
    monkeypatch.setattr(hp, "COMPONENTS_PER_HYPOTHESIS", 1)
    assistant = asknext.Assistant(written({"q": [0.9, 0.1]}))
    yeses = round(20 * true_chance) - 1
    for cause, answer in ("h0", True), ("h1", False):
        tell(assistant, cause, times=yeses, q=answer)
        tell(assistant, cause, times=20 - yeses, q=not answer)
    assert believed(assistant, q=True)["h0"] == pytest.approx((yeses + worth * 0.9) / (20 + worth))


def test_outcomes_show_an_author_that_answers_go_together(written, believed):
    assistant = asknext.Assistant(written({"client": [0.5, 0.5], "server": [0.5, 0.5]}))
    for client, server in list(itertools.product([True, False], repeat=2)) * 12:
        tell(assistant, f"h{int(client != server)}", client=client, server=server)
    assert believed(assistant, client=True, server=False)["h1"] > 0.75


def test_a_run_of_like_outcomes_leaves_a_new_pool_still_asking():
    assistant, answers = asknext.Assistant({"questions": SIGNS}), {each["id"]: True for each in SIGNS}
    tell(assistant, "usual", times=30, **answers)
    view = play(assistant, answers).view()
    assert (view.done, len(view.turns)) == ("exhausted", 4)
    tell(assistant, "rare", **dict.fromkeys(answers, False))
    view = play(assistant, answers).view()
    assert (view.done, len(view.turns)) == ("confident", 1)


def test_a_question_put_back_regains_its_outcomes_though_another_had_its_id_meanwhile(believed):
    assistant = asknext.Assistant(listing("a", "b"))
    for cause in "ab":
        tell(assistant, cause, times=5, q0=cause == "a")
    before = believed(assistant, q0=True)
    for questions in SIGNS[1:], [{"id": "q0", "text": "Rain?"}, *SIGNS[1:]], SIGNS:
        assistant.edit(listing("a", "b") | {"questions": questions})
    assert believed(assistant, q0=True) == before


def test_a_was_that_has_acted_leaves_the_old_id_free(believed):
    assistant = asknext.Assistant(listing("a", "b"))
    session = tell(assistant, "b", times=3, q0=True)
    question, cause = {"id": "first", "was": "q0", "text": "First?"}, {"id": "z", "was": "b"}
    assistant.edit(listing("a", cause) | {"questions": [question]})
    assistant.edit(listing("a", cause, "b") | {"questions": [question, {"id": "q0", "text": "Rain?"}]})
    assert (session.view().answers, session.view().outcome) == ({"first": "yes"}, "z")
    assert believed(assistant) == pytest.approx({"a": 1 / 6, "z": 4 / 6, "b": 1 / 6})
