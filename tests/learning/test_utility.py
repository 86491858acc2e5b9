"""The crowd, the person and the goal."""

import pytest

import asknext


def test_a_new_user_starts_from_what_helped_others(plain, rate, ranked):
    assistant = plain(6)
    for user in "abcd":
        rate(assistant, user, q0=False, q4=True)
    order = list(ranked(assistant))
    assert (order[0], order[-1]) == ("q4", "q0")


def test_a_new_question_starts_from_its_topic(plain, rate, ranked):
    assistant = plain(8, topics=2)
    for user in "abcdefghij":
        rate(assistant, user, q0=False, q1=True, q2=False, q3=True, q4=False, q5=True)
    found = ranked(assistant)
    assert found["q7"].utility > found["q6"].utility + 0.1


def test_one_rating_places_a_user_among_similar_users(plain, rate, ranked):
    assistant = plain(4)
    for number in range(60):
        kind = number % 2 == 0
        rate(assistant, f"u{number}", q0=kind, q1=not kind, q2=kind, q3=not kind)
    rate(assistant, "likes", q0=True)
    rate(assistant, "dislikes", q0=False)
    likes, dislikes = ranked(assistant, "likes"), ranked(assistant, "dislikes")
    assert likes["q2"].utility > likes["q3"].utility + 0.2
    assert dislikes["q3"].utility > dislikes["q2"].utility + 0.2
    assert "people who rate as you do" in likes["q2"].reason


def test_a_returning_users_own_taste_wins_over_the_crowds(plain, rate, ranked):
    assistant = plain(4)
    for number in range(40):
        rate(assistant, f"u{number}", q0=True, q1=False)
    for _ in range(2):
        rate(assistant, "ana", q0=False, q1=True)
    own, crowd = ranked(assistant, "ana"), list(ranked(assistant))
    assert (crowd[0], crowd[-1]) == ("q0", "q1")
    assert own["q1"].score > own["q0"].score
    assert "helped you before" in own["q1"].reason


def test_a_lone_user_can_change_their_mind_after_hundreds_of_ratings(plain, rate, ranked):
    assistant = plain(2)
    for _ in range(120):
        rate(assistant, "me", q0=True, q1=False)
    for _ in range(8):
        rate(assistant, "me", q0=False, q1=True)
    assert list(ranked(assistant, "me")) == ["q1", "q0"]


def test_an_eager_user_cannot_swing_a_shared_pool(plain, rate, ranked):
    assistant = plain(2)
    for number in range(30):
        rate(assistant, f"u{number}", q0=True, q1=False)
    for _ in range(150):
        rate(assistant, "eager", q0=False, q1=True)
    assert list(ranked(assistant)) == ["q0", "q1"]


def test_a_new_question_is_tried_and_tried_again_after_one_bad_rating(rate, ranked):
    old = {"id": "old", "text": "Is it raining?", "p_yes": 0.15}
    assistant = asknext.Assistant({"questions": [old]})
    for number in range(20):
        rate(assistant, f"u{number}", old=True)
    assistant.edit({"questions": [old, {"id": "new", "text": "Is the number even?"}]})
    first = ranked(assistant, explore=True)
    assert list(first) == ["new", "old"]
    assert "few ratings" in first["new"].reason
    rate(assistant, "critic", new=False)
    assert list(ranked(assistant, explore=True)) == ["new", "old"]


def test_rewording_a_question_keeps_what_it_learned(plain, rate, ranked):
    assistant = plain(2)
    rate(assistant, "ana", q0=False, q1=True)
    before = ranked(assistant)["q1"].utility
    assistant.edit({"questions": [{"id": "why", "was": "q1", "text": "Why?"}, {"id": "q0", "text": "How?"}]})
    assert ranked(assistant)["why"].utility == pytest.approx(before)


@pytest.mark.parametrize("answer", [None, "unknown"])
def test_silence_and_unknown_are_neither_a_no_nor_a_bad_rating(plain, ranked, answer):
    assistant = plain(3)
    before = ranked(assistant, "ana", explore=True)
    assistant.start("ana").answer("q1", answer)
    assert ranked(assistant, "ana", explore=True) == before


@pytest.mark.parametrize(("learns", "p_yes"), [(True, (20 * 0.5 + 5) / 25), (False, 0.5)])
def test_p_yes_is_a_prior_worth_twenty_answers(plain, ranked, learns, p_yes):
    assistant = plain(2, settings={"learn_answers": learns})
    for _ in range(5):
        assistant.start().answer("q0", "yes")
    found = ranked(assistant)
    assert (found["q0"].p_yes, found["q1"].p_yes) == (pytest.approx(p_yes), 0.5)


def test_answers_stay_counted_when_an_edit_reorders_them(ranked):
    assistant = asknext.Assistant(
        {"questions": [{"id": "q", "text": "Well?", "answers": ["yes", "no", "partly"]}]}
    )
    for _ in range(10):
        assistant.start().answer("q", "yes")
    assistant.edit({"questions": [{"id": "q", "text": "Well?", "answers": ["no", "yes"]}]})
    assert ranked(assistant)["q"].p_yes == pytest.approx(20 / 30)


OFFICE = {
    "questions": [
        {"id": "mail", "text": "Does mail arrive?"},
        {"id": "cable", "text": "Is the cable plugged in?"},
        {"id": "paper", "text": "Is there paper in the printer?", "p_yes": 0.8},
    ]
}


def test_a_goal_lifts_its_match_from_the_first_turn(ranked):
    assistant = asknext.Assistant(OFFICE)
    found = ranked(assistant, goal="my printer is stuck")
    assert list(found) == ["paper", "mail", "cable"]
    assert found["paper"].reason.startswith("It matches your goal.")
    assert ranked(assistant, goal="zebras") == ranked(assistant)


def test_ratings_teach_how_far_to_trust_the_match(rate, ranked):
    def lift(helps, users=15):
        assistant = asknext.Assistant(OFFICE)
        for number in range(users):
            rate(assistant, f"a{number}", "printer", paper=helps, mail=not helps)
            rate(assistant, f"b{number}", "mail", mail=helps, paper=not helps)
        return ranked(assistant, goal="plugged")["cable"].utility - ranked(assistant)["cable"].utility

    at_first = lift(None, users=0)
    assert lift(helps=True) > 1.3 * at_first > 0
    assert lift(helps=False) < 0.7 * at_first


@pytest.mark.parametrize("size", [4, 300])
def test_ratings_teach_which_questions_help_with_similar_goals(plain, rate, ranked, size):
    assistant, last = plain(size), f"q{size - 1}"
    for number in range(8):
        rate(assistant, f"a{number}", "refund for my invoice", **{"q1": True, last: False})
        rate(assistant, f"b{number}", "打印机坏了", **{"q1": False, last: True})
    billing, printing = ranked(assistant, goal="wrong invoices"), ranked(assistant, goal="打印机卡纸")
    assert (next(iter(billing)), next(iter(printing))) == ("q1", last)
    assert "similar goals" in billing["q1"].reason
