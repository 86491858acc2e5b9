"""The starter pools, played as a person would answer them and by simulated users."""

import numpy as np
import pytest

from asknext import Assistant
from asknext.files import load_pool, starter_names
from asknext.lint import findings
from asknext.state.pool import Pool
from benchmarks import starters


def diagnose(pool, yes, answers):
    """Answer no to all but `yes` and `answers`, until the session is done."""
    session = Assistant(pool).start()
    while not (view := session.view()).done:
        question = view.suggestions[0].question
        session.answer(question, answers.get(question, question in yes.split()))
    return view


@pytest.mark.parametrize("name", starter_names())
def test_a_starter_has_no_flaws_and_says_where_its_numbers_come_from(name):
    spec = load_pool(name).spec
    assert findings(Pool.of(spec)) == []
    assert "model-labelled estimates" in spec.description


@pytest.mark.parametrize(
    ("name", "first"), [("decide", "reversible"), ("outage", "changed"), ("animals", "mammal")]
)
def test_a_starter_opens_with_a_yes_or_no_question(name, first):
    [suggestion] = Assistant(name).start().suggestions(1)
    assert (suggestion.question, tuple(suggestion.answers)) == (first, ("yes", "no"))


def test_decide_soon_covers_people_money_and_feasibility_and_asks_open_questions():
    questions = {each.id: each for each in load_pool("decide").spec.questions}
    first = [questions[each.question] for each in Assistant("decide").start().suggestions(10)]
    assert {each.topic for each in first} >= {"people", "money", "feasibility"}
    assert "open" in [each.answers for each in first]


@pytest.mark.parametrize(
    ("goal", "question"),
    [("should I quit my job", "job-stay"), ("moving to Lisbon", "move-visit"), ("hiring", "hire-work")],
)
def test_decide_takes_up_the_words_of_a_goal(goal, question):
    assert Assistant("decide").start(goal=goal).suggestions(1)[0].question == question


def test_every_outage_question_says_how_to_check_and_every_cause_has_its_remedy():
    spec = load_pool("outage").spec
    assert [each.id for each in spec.questions if not each.help] == []
    remedied = {cause for each in spec.decisions for cause, payoff in each.payoffs.items() if payoff >= 40}
    assert remedied == {each.id for each in spec.hypotheses}


@pytest.mark.parametrize(
    ("cause", "decision", "yes", "answers"),
    [
        pytest.param(
            "certificate",
            "renew-certificate",
            "changed nearly-all-fail sudden certificate-invalid",
            {
                "what-changed": "code",
                "slow": "unknown",
                "where": "before our app",
                "top-error": "a certificate",
            },
            id="a certificate expires after an innocent deploy",
        ),
        pytest.param(
            "vendor-outage",
            "bypass-vendor",
            "slow one-feature nearly-all-fail sudden writes-only vendor-fails-elsewhere",
            {"where": "at an outside API", "top-error": "a timeout"},
            id="payments are down but the status page is green",
        ),
        pytest.param(
            "db-locks",
            "kill-query",
            "changed slow sudden nearly-all-fail lock-waits old-transaction one-query queue-stalled",
            {"what-changed": "a migration", "where": "at the database", "top-error": "a timeout"},
            id="a migration locks a table",
        ),
    ],
)
def test_an_incident_ends_in_its_cause_and_remedy(cause, decision, yes, answers):
    view = diagnose("outage", yes, answers)
    assert (view.done, view.hypotheses[0].id, view.decision.id) == ("confident", cause, decision)
    assert len(view.turns) <= starters.TYPICAL


def test_an_animal_is_found_despite_a_common_mistake():
    view = diagnose("animals", "fish legless water sea bigger-than-person clever herds hunts fast", {})
    assert view.hypotheses[0].id == "dolphin"


@pytest.mark.parametrize("name", starter_names())
def test_a_typical_simulated_session_is_short(name):
    stage = starters.stage(name, rates=float(name == "decide"))
    assert starters.play(stage, "sn-q", users=30, seed=0)["median"] <= starters.TYPICAL


def test_the_search_for_a_fixed_order_counts_questions_as_a_plain_replay_does():
    outages = starters.draw_outages(starters.stage("outage"), worlds=1, sessions=20)
    *others, moved = range(len(outages.pool))

    def length(order, session):
        belief, asked = outages.prior[:, 0], 0
        for question in order:
            if belief.max() >= outages.pool.settings.confidence * belief.sum():
                break
            belief = belief * outages.evidence[question, :, session]
            asked += outages.asked[question, session]
        return asked

    lengths = starters.lengths_by_place(outages, others, moved)
    for place in (0, 20, len(others)):
        order = [*others[:place], moved, *others[place:]]
        assert lengths[place] == pytest.approx(np.mean([length(order, session) for session in range(20)]))
