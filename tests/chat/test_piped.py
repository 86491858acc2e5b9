"""What each key does, with replies from a pipe."""

from pathlib import Path

import pytest
from click.testing import CliRunner

from asknext_cli.main import main
from tests.support.processes import Server


def said(session):
    return [(turn.question, turn.answer, turn.useful) for turn in session.turns]


def test_y_then_y_answers_yes_and_rates_it_useful_with_no_pool_named(piped, saved):
    output = piped("", "y", "y")
    [turn] = saved().turns
    assert (saved().pool, turn.answer, turn.useful) == ("decide", "yes", True)
    assert "## What helped" in output


def test_an_answer_is_saved_before_its_rating(piped, saved):
    piped("trip", "n")
    assert said(saved()) == [("dates", "no", None)]


def test_leaving_before_any_answer_prints_no_summary(piped):
    assert "#" not in piped("trip", "q")


def test_dont_know_can_be_rated_and_a_skip_is_not_asked_about(piped, saved):
    output = piped("trip", "d", "-", "s", "Car", "")
    assert said(saved()) == [("dates", "unknown", False), ("why", None, None), ("way", "car", None)]
    assert (
        "## Still open\n\n- Are the dates fixed? **don't know**\n- What is the trip for? **skipped**"
        in output
    )


def test_typos_and_log_lines_ask_again(piped, saved):
    log = ["yes, it failed at 12:00", "1 ERROR no route", "null"]
    output = piped("trip", *log, "", "y", *log)
    assert said(saved()) == [("dates", "yes", None)]
    assert output.count("Try again") == 6


def test_input_that_never_answers_is_not_read_for_ever(piped, saved):
    piped("trip", *["what?"] * 1_000, "y")
    assert saved().turns == []


def test_answers_that_fit_no_cause_are_reported(piped, client):
    sure = [{"text": f"Sign {number}?", "likelihood": {"a": 0, "b": 0}} for number in range(3)]
    client.put_pool("odd", {"hypotheses": [{"id": "a"}, {"id": "b"}], "questions": sure})
    output = piped("odd", "p", "1", "y", "")
    assert "- Nothing fits: These answers fit none" in output
    assert "- Most likely" not in output


def test_another_question_can_be_picked_by_number_or_by_search(piped, saved):
    piped("trip", "p", "3", "1", "", "p", "/", "VISA", "1", "y", "", "p", "", "n")
    assert said(saved()) == [("way", "train", None), ("visa", "yes", None), ("dates", "no", None)]


def test_undo_takes_back_turns_of_this_sitting_and_then_earlier_ones(piped, saved):
    piped("trip", "y", "+")
    assert "nothing to undo" in piped("--resume", "A rest", "u", "u", "u")
    assert (saved().turns, saved().insight) == ([], 0)


def test_why_gives_the_services_reason(piped, saved):
    output = piped("trip", "w")
    assert saved().suggestions[0].reason in " ".join(output.split())


def test_the_last_turn_can_be_rated_and_noted_later(piped, saved):
    piped("trip", "+", "m", "y", "", "+", "m", "In June.", "m", "Or July.")
    assert [(turn.useful, turn.note) for turn in saved().turns] == [(True, "In June. Or July.")]


def test_a_note_past_the_limit_costs_neither_the_answer_nor_its_rating(piped, saved):
    assert "The note was not saved" in piped("trip", "y", "m", "x" * 10_001, "+")
    assert said(saved()) == [("dates", "yes", True)]


def test_a_goal_is_invited_and_can_be_changed(piped, saved):
    assert "Press g" in piped("trip")
    assert "Press g" not in piped("trip --goal Rome", "g", "Oslo", "g", "")
    assert saved().goal == "Oslo"


def test_the_threshold_is_advice(piped, saved):
    output = piped("trip", "y", "y", "A rest", "y", "y", "c", "2", "y", "n")
    assert output.count("reached its threshold") == 1
    assert [turn.answer for turn in saved().turns] == ["yes", None, "car", "no"]


@pytest.mark.parametrize(
    ("arguments", "threshold"), [("bare", 5), ("bare --threshold 1.5", 1.5), ("trip", 2), ("lamp", None)]
)
def test_only_a_session_with_no_other_end_is_given_a_threshold(piped, client, saved, arguments, threshold):
    client.put_pool("bare", {"questions": [{"text": "Is it so?"}]})
    piped(arguments)
    assert saved().threshold == threshold


def test_a_fact_is_recorded_without_a_rating(piped, saved):
    piped("lamp", "f", "rattle", "1", "n", "y")
    assert said(saved()) == [("rattle", "no", None), ("room", "yes", None)]


def test_a_cause_can_be_ruled_out_and_restored(piped, saved):
    assert "- Ruled out: A blown fuse" in piped("lamp", "y", "", "r", "fuse", "r", "cut", "u")
    piped("--resume", "r", "fuse")
    assert saved().ruled_out == ()


def test_what_the_service_refuses_is_reported_and_the_chat_goes_on(piped, saved):
    output = piped("lamp", "r", "bulb", "r", "fuse", "r", "cut", "c", "y")
    assert "at least one hypothesis must remain" in output
    assert said(saved()) == [("room", "yes", None)]


def test_the_outcome_may_be_a_new_cause(piped, saved):
    assert "- Turned out to be: loose plug" in piped("lamp", "n", "", "o", "/", "loose plug", "1")
    assert saved().outcome == "loose plug"


def test_the_criterion_and_the_policy_can_be_chosen(piped, saved):
    output = piped("lamp --criterion value-of-information --policy gain", "w")
    assert (saved().criterion, saved().policy) == ("value-of-information", "gain")
    assert "1. Is the street dark?" in output
    assert "Best decision so far: Mend it" in output


def test_added_and_hidden_questions_stay_with_their_owner(piped, client):
    piped("trip", "h", "a", "Who feeds the cat?", "w", "h", "u")
    offered = {user: [each.text for each in client.start(user, "trip").suggestions] for user in ("ana", "bo")}
    assert set(offered["ana"]) ^ set(offered["bo"]) == {"Who feeds the cat?", "Are the dates fixed?"}
    assert "Who feeds the cat?" in offered["ana"]


def test_a_file_opened_again_keeps_its_learning_and_what_was_added_and_hidden(piped, client):
    Path("move.md").write_text("- Is it far?\n- Is it dear?\n- Is it damp?\n")
    piped("move.md --policy fixed", "h", "y", "y", "a", "Is there a garden?", "y")
    Path("move.md").write_text("- Is it far?\n- Is it dear?\n- Is it noisy?\n")
    piped("./move.md")
    offered = {each.text for each in client.start("ana", "move").suggestions}
    assert offered == {"Is it dear?", "Is it noisy?", "Is there a garden?"}
    useful = {each["text"]: each["useful"] for each in client.report("move", user="ana")["questions"]}
    assert useful["Is it dear?"] == 1


def test_a_file_has_the_name_that_pools_add_gives_it(piped, client, saved):
    Path("move.md").write_text("- Is it far?\n- Is it dear?\n")
    assert "stands in" not in piped("move.md", "y")
    assert "2. Is it dear?" in piped("move.md --resume")
    CliRunner().invoke(main, "pools add move.md")
    assert saved().pool in [pool.name for pool in client.pools()]
    assert "stands in for the shared pool move" in piped("move.md")


def test_a_spreadsheet_goes_straight_to_a_ranked_first_question(piped):
    import openpyxl

    book = openpyxl.Workbook()
    for row in (["Question", "P(yes)"], ["Is water wet?", 1], ["Will it rain?", 0.5]):
        book.active.append(row)
    book.save("questions.xlsx")
    assert "1. Will it rain?" in piped("questions.xlsx")


def test_resume_passes_over_a_session_that_never_had_a_turn(piped):
    piped("trip", "y", "y")
    piped("lamp")
    assert "2. What is the trip for?" in piped("--resume")
    assert "1. Is the whole room dark?" in piped("lamp --resume")


def test_each_new_pool_gets_a_name_of_its_own(piped, client):
    piped("--new")
    piped("--new")
    assert [pool.name for pool in client.pools(user="ana")] == ["my-questions", "my-questions-2"]


def test_numbers_as_answers_are_their_own_keys(piped, client, saved):
    client.put_pool(
        "pets", {"questions": [{"id": "cats", "text": "How many cats?", "answers": ["0", "1", "10"]}]}
    )
    piped("pets", "1")
    assert said(saved()) == [("cats", "1", None)]


def test_the_summary_keeps_markup_as_text(piped):
    note = "1. <b>*now*</b> [see](http://x) snake_case " + "x" * 27 + " # not a heading"
    summary = piped("trip", "s", note).partition("## Answers")[2]
    assert "  - 1\\. \\<b>\\*now\\*\\</b> [see]\\(http://x) snake_case x" in summary
    assert "\n    \\# not a heading" in summary


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("trp", "'trp' is neither a file nor a pool. The pools: decide,"),
        ("'Should I move?'", "A goal goes after --goal"),
        ("trip --new", "there is a pool 'trip' already"),
        ("--resume", "ana has no session to resume"),
        ("trip --criterion diagnosticity", "criterion: "),
        ("trip --threshold -1", "threshold: "),
        ("trip --threshold nan", "a number is NaN"),
        ("trip --user a/b", "is no id"),
        ("--url localhost:8000", "must start with http://"),
    ],
)
def test_a_bad_start_gets_one_line(piped, arguments, message):
    [line] = piped(arguments, exit_code=1).splitlines()
    assert message in line


def test_a_users_own_token_is_enough(piped, stock, tmp_path, monkeypatch):
    monkeypatch.setenv("ASKNEXT_TOKEN", "the-admins-own-long-token")
    with Server(tmp_path / "server", token="the-admins-own-long-token", workers=1) as server:
        with stock(server.url) as admin:
            monkeypatch.setenv("ASKNEXT_TOKEN", admin.create_token("ana"))
        output = piped(
            f"lamp --url {server.url}",
            "h",
            "a",
            "Is it on?",
            "y",
            "y",
            "+",
            "f",
            "rattle",
            "1",
            "y",
            "o",
            "1",
        )
        assert "- Turned out to be: A dead bulb" in output
        assert "- Is it on? **yes**" in output
        piped(f"lamp --url {server.url} --user bo", exit_code=1)
