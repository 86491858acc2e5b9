"""Shared pools, users' own, and uploads."""

import json

import pytest

from asknext_api.errors import UnavailableError
from asknext_api.identity import user_key
from asknext_api.persistence import clearing
from tests.support.api import PRINTER, Api, contents, plain_pool, suggested

MINE = "/v1/users/ana/pools/p"


def offered(api, session):
    return set(suggested(api.get(f"{session}?limit=100")))


def listed(api, path="/v1/pools"):
    return [each["name"] for each in api.get(path)["pools"]]


def test_an_edit_reports_its_changes_and_keeps_learning_and_sessions(api, other):
    session = other.start()
    other.turn(session, "q0")
    questions = [
        {"id": "first", "was": "q0", "text": "Reworded?"},
        {"id": "q1", "text": "1?"},
        {"text": "New?"},
    ]
    changes = api.put("/v1/pools/p", {"questions": questions})
    assert (changes["added"], changes["renamed"], len(changes["removed"])) == (["new"], {"q0": "first"}, 6)
    assert other.counts() == {"first": (1, 1, 1)}
    assert offered(other, session) == {"q1", "new"}


def test_a_question_that_is_suggested_then_deleted_then_rated(api):
    session = api.start()
    api.turn(session, "q0", useful=None)
    api.delete("/v1/pools/p/questions/q0")
    api.delete("/v1/pools/p/questions/q1")
    assert "removed" in api.put(f"{session}/turns/q1", {"useful": True}, status=404)["detail"]
    assert api.patch(f"{session}/turns/q0", {"useful": True})["insight"] > 0
    assert len(api.turn(session, "q2")["turns"]) == 2


def test_a_removed_questions_learning_waits_until_it_is_purged(api, other):
    session = api.start()
    for question in ("q0", "q1", "q2"):
        other.turn(session, question)
    text = api.get("/v1/pools/p")["questions"][0]["text"]
    api.delete("/v1/pools/p/questions/q0")
    api.put("/v1/pools/p/questions/q0", {"text": text})
    api.delete("/v1/pools/p/questions/q1")
    assert api.post("/v1/pools/p/purge") == {"purged": 1}
    api.put("/v1/pools/p/questions/q1", {"text": "Back?"})
    assert other.counts() == {"q0": (1, 1, 1), "q2": (1, 1, 1)}


def test_one_question_is_replaced_where_it_stands(one):
    one.put("/v1/pools/p/questions/q1", {"text": "Changed?"})
    assert one.put("/v1/pools/p/questions/two", {"text": "2?", "was": "q2"})["renamed"] == {"q2": "two"}
    questions = one.get("/v1/pools/p")["questions"]
    assert [(each["id"], each["text"]) for each in questions[1:3]] == [("q1", "Changed?"), ("two", "2?")]


def test_a_question_that_cases_answer_can_be_deleted(one):
    one.put(
        "/v1/pools/p",
        PRINTER | {"cases": [{"hypothesis": "jam", "answers": {"light": "yes", "noise": "no"}}]},
    )
    one.delete("/v1/pools/p/questions/light")
    assert one.get("/v1/pools/p")["cases"] == [{"hypothesis": "jam", "answers": {"noise": "no"}}]


def test_requires_and_cases_follow_a_rename_and_a_required_question_stays(one):
    later = {"id": "later", "text": "Red?", "requires": {"light": "yes"}}
    cases = [{"hypothesis": "jam", "answers": {"light": "yes"}}]
    one.put("/v1/pools/p", PRINTER | {"questions": [*PRINTER["questions"], later], "cases": cases})
    changes = one.put("/v1/pools/p/questions/lamp", {"text": "Is a lamp blinking?", "was": "light"})
    assert changes["renamed"] == {"light": "lamp"}
    spec = one.get("/v1/pools/p")
    assert spec["questions"][-1]["requires"] == spec["cases"][0]["answers"] == {"lamp": "yes"}
    assert "'later' requires" in one.delete("/v1/pools/p/questions/lamp", status=409)["detail"]


def test_json_that_is_labelled_as_text_is_not_taken_for_a_list(one):
    changes = one.put("/v1/pools/p", data=json.dumps(plain_pool(8)), content_type="text/plain;charset=UTF-8")
    assert (changes["questions"], changes["removed"]) == (8, [])


def test_a_users_own_pool_comes_before_the_shared_one(api):
    api.put(MINE, {"questions": [{"id": "own", "text": "Mine?"}]})
    assert offered(api, api.start("ana")) == {"own"}
    assert len(offered(api, api.start("bo"))) == 8
    api.delete(MINE)
    assert len(offered(api, api.start("ana"))) == 8
    api.get(MINE, status=404)


def test_an_extension_follows_the_shared_pool_and_shares_its_learning(api, other):
    api.put("/v1/users/ana/pools/work", {"extends": "p", "hide": ["q0"], "questions": [{"text": "Own?"}]})
    session = api.start(pool="work")
    api.turn(session, "own")
    api.turn(session, "q1")
    other.turn(other.start("bo"), "q1", useful=False)
    other.put("/v1/pools/p/questions/later", {"text": "Later?"})
    assert offered(api, session) == {"q2", "q3", "q4", "q5", "q6", "q7", "later"}
    assert other.counts() == {"q1": (2, 2, 1)}
    assert other.counts("/v1/users/ana/pools/work") == {"q1": (2, 2, 1), "own": (1, 1, 1)}


def test_a_running_session_picks_up_a_question_and_a_hiding(api, other):
    session = other.start()
    other.turn(session, "q0")
    api.put(f"{MINE}/questions/own", {"text": "Mine?"})
    api.delete(f"{MINE}/questions/q1")
    assert api.get(MINE) == {"extends": "p", "hide": ["q1"], "questions": [{"text": "Mine?", "id": "own"}]}
    assert offered(other, session) == {"own", "q2", "q3", "q4", "q5", "q6", "q7"}
    other.turn(session, "own")

    api.delete(MINE)
    assert "q1" in offered(other, session)
    api.put(f"{MINE}/questions/fresh", {"text": "Fresh?"})
    assert other.counts(MINE) == {"q0": (1, 1, 1)}


def test_an_extension_outlives_what_it_leans_on(one):
    one.put("/v1/pools/p", PRINTER)
    own = {"text": "Mine?", "requires": {"light": "yes"}, "likelihood": {"jam": 0.9}}
    one.put(f"{MINE}/questions/own", own)
    session = one.start()
    one.put("/v1/pools/p", plain_pool(2))
    assert offered(one, session) >= {"q0", "q1"}


def test_an_empty_pool_can_be_extended(one):
    one.put("/v1/pools/p", {"title": "Shared"})
    one.put(f"{MINE}/questions/own", {"text": "Mine?"})
    one.turn(one.start(), "own")
    one.put("/v1/pools/p/questions/later", {"text": "Later?"})
    assert (one.counts(), one.counts(MINE)) == ({}, {"own": (1, 1, 1)})


def test_an_extension_sees_new_causes(one):
    one.put("/v1/pools/p", PRINTER)
    one.put(f"{MINE}/questions/own", {"text": "Mine?"})
    session = one.start()
    one.put(f"{one.start('bo')}/outcome", {"hypothesis": "toner"})
    assert "toner" in [each["id"] for each in one.get(session)["hypotheses"]]


def test_a_pool_can_turn_into_an_extension_and_back(one):
    one.put(MINE, plain_pool(2))
    session = one.start()
    one.turn(session, "q0")
    one.put(MINE, {"extends": "p"})
    assert (len(offered(one, one.start())), offered(one, session)) == (8, {"q1"})
    one.put(MINE, plain_pool(2))
    assert one.counts(MINE) == {"q0": (1, 1, 1)}
    one.delete(MINE)
    one.get(session, status=404)


def test_deleting_a_shared_pool_spares_users_questions_unless_forced(api, other):
    api.put(f"{MINE}/questions/own", {"text": "Mine?"})
    session = other.start(id="ticket")
    other.turn(session, "q0")
    assert api.delete("/v1/pools/p", status=409)["field"] == "force"
    api.delete("/v1/pools/p?force=true", status=204)
    other.get(session, status=404)
    assert listed(api, "/v1/users/ana/pools") == []
    assert {tag for tag, _ in contents(api.store)} == {user_key("ana")}
    api.put("/v1/pools/p", plain_pool(8))
    assert other.counts() == {}


def test_a_deletion_that_was_cut_short_leaves_nothing_to_the_next_pool(one, monkeypatch):
    session = one.start()
    one.turn(session, "q0")

    def fail(*_):
        raise UnavailableError("down")

    with monkeypatch.context() as patched:
        patched.setattr(clearing, "clear_members", fail)
        one.delete("/v1/pools/p", status=503)
    one.get("/v1/pools/p", status=404)
    one.put("/v1/pools/p", plain_pool(8))
    one.get(session, status=404)


def test_starters_are_there_until_edited_or_deleted(api, store_url):
    assert api.get(api.start(pool="decide"))["suggestions"]
    api.put("/v1/pools/decide", plain_pool(1))
    api.delete("/v1/pools/animals")
    with Api(store_url) as restarted:
        assert listed(restarted) == ["decide", "outage", "p"]
        assert len(restarted.get("/v1/pools/decide")["questions"]) == 1
        restarted.delete("/v1/pools/animals", status=404)


def test_pools_are_listed_in_pages(api):
    for name in "cab":
        api.put(f"/v1/users/ana/pools/{name}", plain_pool(2, title=name.upper()))
    first = api.get("/v1/users/ana/pools?limit=2")
    assert [(each["title"], each["questions"]) for each in first["pools"]] == [("A", 2), ("B", 2)]
    last = api.get(f"/v1/users/ana/pools?limit=2&cursor={first['next']}")
    assert ([each["name"] for each in last["pools"]], last["next"]) == (["c"], None)


@pytest.mark.parametrize(
    ("query", "media_type", "body"),
    [
        ("", "application/yaml", b"questions: [{id: 007, text: Caf\xc3\xa9?, answers: [on, no]}]"),
        ("", "text/csv; charset=utf-8", "id;Question\n007;Café?\n".encode("utf-16")),
        ("?filename=my.tsv", "application/octet-stream", "id\ttext\n007\tCafé?\n".encode()),
        ("", "application/x-www-form-urlencoded", '{"questions": [{"id": "007", "text": "Café?"}]}'.encode()),
    ],
)
def test_a_file_is_uploaded_as_the_body(one, query, media_type, body):
    assert one.put(f"/v1/pools/new{query}", data=body, content_type=media_type)["added"] == ["007"]
    assert one.get("/v1/pools/new")["questions"][0]["text"] == "Café?"


def test_a_table_of_cases_is_uploaded_with_its_options(one):
    table = "cause,smoke,desk\n" + "fire,yes,a\nflood,,b\n" * 6
    changes = one.put("/v1/pools/new?label=cause&ignore=desk&blank=no", data=table, content_type="text/csv")
    assert changes["added"] == ["smoke"]
    assert changes["notes"]
    assert one.turn(one.start(pool="new"), "smoke", "no")["hypotheses"][0]["id"] == "flood"
