"""Beliefs from an author's likelihoods."""

import json

import msgspec
import numpy as np
import pytest

import asknext
from asknext.pools.revisions import revise
from asknext.pools.spec import PoolSpec, Question
from asknext.pools.validation import convert
from asknext.state.model import Model
from asknext.state.pool import Pool

SIGNS = {
    f"sign{cause}{copy}": [0.1 + 0.8 * (cause == each) for each in range(3)]
    for cause in range(3)
    for copy in "abc"
}


def test_a_single_number_is_the_chance_of_a_yes_and_p_yes_fills_gaps(believed):
    question = {
        "id": "q",
        "text": "?",
        "answers": ["no", "yes"],
        "p_yes": 0.1,
        "likelihood": {"a": 0.6, "b": [0.7, 0.3]},
    }
    document = {"questions": [question], "hypotheses": [{"id": name} for name in "abc"]}
    assert believed(document, q="yes") == pytest.approx({"a": 0.6, "b": 0.3, "c": 0.1})


@pytest.mark.parametrize(
    ("given", "priors"),
    [
        ([0.6, None, None], [0.6, 0.2, 0.2]),
        ([1, 3, None], [1 / 6, 3 / 6, 2 / 6]),
        ([0, None, None], [0, 0.5, 0.5]),
    ],
)
def test_priors_left_out(written, believed, given, priors):
    assert believed(written(SIGNS, given)) == pytest.approx(
        dict(zip(["h0", "h1", "h2"], priors, strict=True))
    )


def test_an_answer_that_contradicts_every_hypothesis_is_reported(written, believed):
    session = asknext.Assistant(written({"never": [0, 0], "other": [0.9, 0.2]}, [0.95, 0.05])).start()
    session.answer("never", "yes", useful=True)
    view = session.view()
    assert (view.nothing_fits, view.done) == (True, None)
    assert believed(session) == pytest.approx({"h0": 0.95, "h1": 0.05})
    json.dumps(msgspec.to_builtins(view), allow_nan=False)


def test_answers_that_only_together_contradict_every_hypothesis_are_reported(written):
    assistant = asknext.Assistant(written({"even": [0, 1, 1], "six": [0, 0, 1]}))
    assert assistant.start(answers={"even": False, "six": True}).view().nothing_fits
    assert not assistant.start(answers={"even": True, "six": True}).view().nothing_fits


def test_a_run_of_answers_that_nothing_explains_is_reported(written):
    assert asknext.Assistant(written(SIGNS)).start(answers=dict.fromkeys(SIGNS, True)).view().nothing_fits


def test_false_alarms_are_rare(written, moment_of):
    rng = np.random.default_rng(0)
    table = rng.beta(0.5, 0.5, (30, 8))
    belief = moment_of(written({f"q{at}": row for at, row in enumerate(table.tolist())}), 1000).wave.belief
    causes, alarms = rng.integers(8, size=(1000, 1)), np.zeros(1000, dtype=bool)
    for question, chances in enumerate(table):
        belief = belief.update(
            np.full((1000, 1), question), (rng.random((1000, 1)) > chances[causes]).astype(int)
        )
        alarms |= belief.nothing_fits
    assert alarms.mean() < 0.02


def test_unknown_moves_nothing(written, believed):
    session = asknext.Assistant(written(SIGNS, [3, 2, 1])).start()
    before = believed(session)
    session.answer("sign0a", "unknown", useful=True)
    assert (believed(session), session.insight) == (before, 0)


def test_undoing_an_answer_that_ruled_a_hypothesis_out(written):
    session = asknext.Assistant(written({"only": [1, 0, 0.5], **SIGNS})).start()
    before = session.view()
    session.answer("only", "no", useful=True)
    assert session.view().hypotheses[-1].probability < 0.001
    session.undo("only")
    assert session.view() == before


def test_a_mistyped_answer_does_not_lose_the_cause(written, believed):
    assert believed(written({name: [1, 0] for name in "abc"}), a=False, b=True, c=True)["h0"] > 0.99


@pytest.mark.parametrize("memory", [1, 0.5])
def test_two_thousand_answers_do_not_underflow(written, believed, memory):
    likelihood = {f"q{number}": [0.002, 0.001] for number in range(2000)}
    belief = believed(written(likelihood, memory=memory), **dict.fromkeys(likelihood, True))
    assert belief["h0"] == pytest.approx(1 if memory == 1 else 0.8)


def test_old_evidence_fades_towards_the_prior(written, believed):
    document = written({"old": [0.9, 0.1], "new": [0.5, 0.5]}, [0.25, 0.75], memory=0.5)
    assert believed(document, old=True, new=True)["h0"] == pytest.approx(0.5)


def test_ruling_out_leaves_a_distribution_even_of_what_had_no_prior(written, believed):
    session = asknext.Assistant(written(SIGNS, [1, 0, 0])).start(answers={"sign1a": True})
    session.change(ruled_out=["h0"])
    assert believed(session) == pytest.approx({"h0": 0, "h1": 0.9, "h2": 0.1})
    assert not session.view().nothing_fits


@pytest.mark.parametrize(("last", "done"), [([0.5, 0.5, 0], "exhausted"), ([0.6, 0.4, 0], None)])
def test_it_says_when_no_question_can_help(written, last, done):
    assistant = asknext.Assistant(written({"first": [1, 1, 0], "again": [1, 1, 0], "last": last}))
    assert assistant.start(answers={"first": True}).view().done == done


def test_many_weak_readings_are_worth_going_on_for(written):
    assistant = asknext.Assistant(written({f"reading{number}": [0.55, 0.45] for number in range(50)}))
    assert assistant.start().view().done is None


@pytest.mark.parametrize("from_cases", [False, True])
def test_a_users_own_questions_count_only_if_they_have_likelihoods(written, mixed, from_cases):
    spec = convert(mixed if from_cases else written(SIGNS), PoolSpec)
    shared = Pool.of(spec)
    own = [
        Question("Never?", p_yes=0),
        Question("Which?", answers=tuple("abcde")),
        Question("Tell me more.", answers="open"),
        Question("Telling?", likelihood={"h0": 0.99, "h1": 0.01}),
    ]
    extended = Pool(revise(PoolSpec(extends="shared", questions=own), base=shared.revision), shared)
    start, places = Model.of(extended).start_belief(1), len(shared) + np.arange(4)[np.newaxis]
    assert start.information_gain[0, :-1] == pytest.approx(
        [*Model.of(shared).start_belief(1).information_gain[0], 0, 0, 0]
    )
    idle = start.update(places[:, :3], np.array([[0, 4, 0]]))
    assert idle.probabilities == pytest.approx(start.probabilities)
    assert not idle.nothing_fits
    assert (
        idle.update(places[:, 3:], np.array([[0]])).probabilities[0, extended.hypotheses.ids.index("h1")]
        < 0.1
    )
