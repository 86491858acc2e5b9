import pytest

import asknext


def offered(session, **options):
    return [each.question for each in session.suggestions(100, **options)]


def standing(assistant, session):
    return session.view(), assistant.report()


def test_a_session_is_done_at_its_threshold_and_can_go_on(die):
    session = die.start(threshold=1)
    assert session.view().done is None
    session.answer("even", "yes", useful=True)
    assert session.view().done == "threshold"
    assert offered(session) == ["six", "whole"]
    session.change(threshold=None)
    session.answer("six")
    session.answer("whole")
    assert session.view().done == "exhausted"


def test_no_question_comes_twice():
    assistant = asknext.Assistant(list("abcde"))
    for seed in range(300):
        session, asked = assistant.start(f"user {seed % 7}", seed=seed), []
        while suggestions := session.suggestions(1):
            asked.append(suggestions[0].question)
            session.answer(suggestions[0], seed % 2 == 0, useful=(seed + len(asked)) % 3 == 0)
        assert sorted(asked) == list("abcde")


def test_excluding_lasts_for_one_call(die):
    session = die.start()
    before = session.view()
    excluded = session.view(exclude=["six", "even", "whole", "never heard of"])
    assert (excluded.suggestions, excluded.done) == ([], None)
    assert session.view() == before


@pytest.mark.parametrize("limit", [3, 40])
def test_ties_go_to_the_first_in_the_pool(limit):
    names = [f"q{number}" for number in range(40, 0, -1)]
    assert [each.question for each in asknext.Assistant(names).start().suggestions(limit)] == names[:limit]


def test_cost_divides_the_score():
    pool = {"questions": [{"text": "dear", "cost": 4}, {"text": "cheap"}]}
    cheap, dear = asknext.Assistant(pool).start(explore=False).suggestions()
    assert (cheap.question, cheap.score, dear.score) == (
        "cheap",
        pytest.approx(cheap.sn),
        pytest.approx(dear.sn / 4),
    )


def test_an_answer_that_lost_its_own_footing_unlocks_nothing():
    questions = [
        {"text": "a"},
        {"text": "b", "requires": {"a": True}},
        {"text": "c", "requires": {"b": ["no", "unknown"]}},
    ]
    session = asknext.Assistant({"questions": questions}).start()
    assert offered(session) == ["a"]
    session.answer("a", "yes")
    assert offered(session) == ["b"]
    session.answer("b", "unknown")
    assert offered(session) == ["c"]
    session.answer("a", "no")
    assert offered(session) == []


def test_known_answers_unlock_and_inform_but_teach_nothing(outage):
    session = outage.start(answers={"deploy": True})
    view = session.view()
    assert (view.answers, view.turns, view.done) == ({"deploy": "yes"}, [], "confident")
    assert "deploy" not in offered(session)
    assert outage.report().asked == 0
    session.undo("deploy")
    assert session.view().hypotheses[0].probability == pytest.approx(0.5)


def test_a_turn_overrules_a_known_answer_until_it_is_undone(outage):
    session = outage.start(answers={"deploy": "yes"})
    before = session.view()
    for _ in range(2):
        session.answer("deploy", useful=True)
        assert session.view().hypotheses == before.hypotheses
    session.answer("deploy", "no")
    assert session.view().hypotheses[0].probability == pytest.approx(0.95)
    assert session.view().hypotheses[0].id == "load"
    session.undo("deploy")
    assert session.view() == before


def test_the_same_reply_again_counts_once(die):
    session = die.start()
    session.answer("six", "yes", useful=True)
    before = standing(die, session)
    session.answer("six", True, useful=True)
    assert standing(die, session) == before


@pytest.mark.parametrize(
    "first", [{"answer": "no", "useful": False}, {"answer": "yes"}, {"useful": True}, {}]
)
def test_a_correction_is_as_if_said_at_once(die, first):
    session = die.start()
    session.answer("even", "yes", useful=True)
    session.answer("six", "yes", useful=True)
    expected = standing(die, session)
    session.undo("six")
    session.answer("six", **first)
    session.answer("six", "yes", useful=True)
    assert standing(die, session) == expected


def test_undo_restores_belief_ranking_and_learning(outage):
    session = outage.start()
    session.answer("busy", "yes", useful=True)
    before = standing(outage, session)
    session.answer("deploy", "yes", useful=False)
    assert standing(outage, session) != before
    session.undo("deploy")
    assert standing(outage, session) == before


def test_late_ratings_go_to_the_state_in_which_each_was_asked():
    assistant = asknext.Assistant({"questions": [{"text": name, "topic": name} for name in "abc"]})
    before = assistant.report().q_table.values
    for user in range(20):
        session = assistant.start(str(user))
        session.answer("a", "yes")
        session.answer("b", "yes")
        session.answer("c", "yes")
        session.rate("b", user % 2 == 0)
        session.rate("a", user % 3 == 0)
    table = assistant.report().q_table
    rise = {
        (after, ask): table.values[row][column] - before[row][column]
        for row, after in enumerate(table.after)
        for column, ask in enumerate(table.ask)
    }
    assert rise["a", "b"] != rise["c", "b"] == rise["(start)", "b"]
    assert rise["(start)", "a"] != rise["c", "a"] == rise["b", "a"]


def test_unknown_is_neither_a_no_nor_a_rating(outage):
    session = outage.start()
    session.answer("deploy", "unknown")
    assert [each.probability for each in session.view().hypotheses] == pytest.approx([0.5, 0.5])
    assert outage.report().rated == 0


def test_the_view_shows_what_the_last_answer_moved_and_the_best_decision(outage):
    session = outage.start()
    session.answer("deploy", "no")
    view = session.view()
    assert [(each.id, round(each.change, 2)) for each in view.hypotheses] == [
        ("load", 0.45),
        ("release", -0.45),
    ]
    assert (view.decision.id, view.decision.expected_payoff) == ("scale-up", pytest.approx(7.55, abs=0.02))


def test_it_says_when_no_question_can_help():
    pool = {
        "questions": [{"text": "Rain?", "likelihood": {"a": 0.3, "b": 0.3}}],
        "hypotheses": [{"id": "a"}, {"id": "b"}],
    }
    view = asknext.Assistant(pool).start().view()
    assert view.done == "exhausted"
    assert "tell the causes apart" in view.advice


def test_a_telling_question_behind_a_dull_one_can_still_help():
    telling = {"text": "Wet?", "requires": {"rain": "yes"}, "likelihood": {"a": 0.9, "b": 0.1}}
    pool = {
        "questions": [{"text": "Rain?"}, {"text": "Wind?"}, telling],
        "hypotheses": [{"id": "a"}, {"id": "b"}],
    }
    session = asknext.Assistant(pool).start()
    assert session.view().done is None
    session.answer("rain", "no")
    assert session.view().done == "exhausted"


def test_ruling_out_a_cause(outage):
    session = outage.start()
    session.change(ruled_out=["release"])
    assert [(each.id, each.probability) for each in session.view(1).hypotheses] == [("load", 1)]
    with pytest.raises(asknext.InvalidError, match="must remain"):
        session.change(ruled_out=["release", "load"])


def test_an_outcome_may_name_a_new_cause_and_be_taken_back(outage):
    before = outage.start().view().hypotheses
    session = outage.start()
    session.answer("rain", "yes")
    session.conclude("flood")
    assert "flood" in [each.id for each in outage.start().view().hypotheses]
    session.conclude(None)
    assert outage.start().view().hypotheses == before


@pytest.mark.parametrize(
    ("choices", "field"),
    [
        ({"policy": "best"}, "policy"),
        ({"policy": "infomax"}, "policy"),
        ({"criterion": "value-of-information"}, "criterion"),
        ({"threshold": float("nan")}, "threshold"),
        ({"answers": {"six": "maybe"}}, "answers.six"),
        ({"answers": {"seven": "yes"}}, "answers"),
        ({"user": ".."}, "user"),
        ({"user": 5}, "user"),
        ({"colour": "red"}, "colour"),
    ],
)
def test_bad_choices_name_their_field(die, choices, field):
    with pytest.raises(asknext.InvalidError) as refusal:
        die.start(**choices)
    assert refusal.value.field == field


def test_a_policy_of_ones_own(die, monkeypatch):
    monkeypatch.setitem(asknext.policies.POLICIES, "dullest", None)
    asknext.register_policy("dullest")(lambda moment: -moment.gain)
    assert offered(die.start(policy="dullest")) == ["whole", "six", "even"]


@pytest.mark.parametrize(("scores", "cause"), [([1, 2], "shape"), ([1, float("nan"), 2], "NaN")])
def test_a_faulty_policy_is_named(die, monkeypatch, scores, cause):
    monkeypatch.setitem(asknext.policies.POLICIES, "faulty", None)
    asknext.register_policy("faulty")(lambda moment: scores)
    with pytest.raises(asknext.InvalidError, match=f"faulty gave .*{cause}"):
        die.start(policy="faulty").view()


def test_one_question_can_be_excluded_by_id_or_suggestion(die):
    session = die.start()
    assert (
        offered(session, exclude="even")
        == offered(session, exclude=session.suggestions(1))
        == ["six", "whole"]
    )
