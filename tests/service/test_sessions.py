"""Sessions and turns over HTTP."""

import math
import random
import time
from concurrent.futures import ThreadPoolExecutor

import msgspec
import pytest

from asknext import Assistant
from tests.support.api import PRINTER, contents, plain_pool, segment, suggested


def causes(session):
    return {each["id"]: each["probability"] for each in session["hypotheses"]}


def test_the_die(one):
    chances = {"six": 1 / 6, "even": 0.5, "whole": 1}
    one.put(
        "/v1/pools/die",
        {"questions": [{"id": name, "text": name, "p_yes": p} for name, p in chances.items()]},
    )
    session = one.start(pool="die", threshold=2.5)
    assert one.turn(session, "even", useful=False)["insight"] == 0
    assert one.turn(session, "whole")["insight"] == pytest.approx(0, abs=1e-6)
    last = one.turn(session, "six", True)
    assert last["insight"] == pytest.approx(math.log2(6))
    assert last["done"] == "threshold"


def test_a_repeated_turn_writes_nothing_and_a_different_one_corrects(api, other):
    session = api.start()
    first = api.turn(session, "q1")
    before = contents(api.store)
    assert other.turn(session, "q1") == first
    assert contents(api.store) == before
    assert [turn["answer"] for turn in other.turn(session, "q1", "no", False)["turns"]] == ["no"]
    assert api.counts() == {"q1": (1, 1, 0)}


def test_one_users_many_sessions_queue_up_rather_than_spoil_each_others_commits(one, monkeypatch):
    sessions, trips, run = [one.start() for _ in range(16)], [], one.store.run

    def distant(tag, batch):
        trips.append(time.sleep(0.003))
        return run(tag, batch)

    monkeypatch.setattr(one.store, "run", distant)
    with ThreadPoolExecutor(16) as threads:
        list(threads.map(lambda session: [one.turn(session, f"q{n}") for n in range(3)], sessions))
    assert len(trips) < 6 * 48  # two for each turn, and two for each try that was spoiled
    assert one.counts()["q2"] == (16, 16, 16)


def test_a_late_rating_changes_only_what_it_sends(api):
    session = api.start()
    api.turn(session, "q1", "no", None, note="hm")
    api.turn(session, "q2", useful=None)
    turn = api.patch(f"{session}/turns/q1", {"useful": True})["turns"][0]
    assert (turn["answer"], turn["useful"], turn["note"]) == ("no", True, "hm")
    assert api.counts() == {"q1": (1, 1, 1), "q2": (1, 0, 0)}
    assert api.patch(f"{session}/turns/q1", {"useful": None})["insight"] == 0
    assert api.patch(f"{session}/turns/q3", {"useful": True}, status=404)["field"] == "question"


def test_undo_restores_the_ranking_and_can_be_repeated(api, other):
    session = api.start()
    before = api.turn(session, "q1")
    api.turn(session, "q2", "no")
    assert other.delete(f"{session}/turns/q2") == before
    assert api.delete(f"{session}/turns/q2") == before


def test_reading_changes_nothing_and_exclusion_lasts_one_call(api):
    session = api.start()
    before, first = contents(api.store), api.get(session)
    everything = "&".join(f"exclude=q{number}" for number in range(8))
    assert api.get(f"{session}?{everything}")["suggestions"] == []
    assert suggested(api.get(f"{session}?limit=2&exclude={suggested(first)[0]}")) == suggested(first)[1:3]
    assert api.get(session) == first
    assert contents(api.store) == before


def test_a_chosen_id_makes_a_retry_safe_and_reveals_nothing(api, other):
    api.put("/v1/pools/second", plain_pool(2))
    body = {"id": "ticket", "user": "ana", "pool": "p", "goal": "secret"}
    api.post("/v1/sessions", body, status=201)
    played = api.turn("/v1/sessions/ticket", "q1")
    assert other.post("/v1/sessions", body, status=201) == played
    generated = api.post("/v1/sessions", {"user": "ana", "pool": "p"})["id"]
    for clash in ({"user": "bo"}, {"pool": "second"}, {"user": "bo", "id": generated}):
        problem = other.post("/v1/sessions", body | clash, status=409)
        assert problem["field"] == "id"
        assert not any(word in problem["detail"] for word in ("ana", "secret"))


def test_a_deleted_id_can_be_used_again_whatever_other_workers_remember(api, other):
    session = api.start(id="ticket")
    api.turn(session, "q1")
    other.delete(session, status=204)
    other.delete(session, status=404)
    other.start("bo", id="ticket")
    assert (api.get(session)["user"], api.get(session)["turns"]) == ("bo", [])
    assert api.counts() == {"q1": (1, 1, 1)}


@pytest.mark.parametrize(
    "name", ["ana@example.com", "auth0|42", "a:b", "}x{", "数据 🔥", "a%2Fb?c#d", "*", "x" * 128]
)
def test_any_id_is_ordinary(one, name):
    pool = f"/v1/users/{segment(name)}/pools/{segment(name)}"
    one.put(pool, {"questions": [{"id": name, "text": "Is it?"}]})
    session = one.start(name, name, id=name)
    assert one.get(f"{session}?exclude={segment(name)}")["suggestions"] == []
    played = one.turn(session, name)
    assert {played["id"], played["user"], played["pool"], played["turns"][0]["question"]} == {name}


def test_sessions_are_listed_newest_first_in_pages(api):
    api.put("/v1/pools/second", plain_pool(2))
    for number in range(5):
        api.start(pool=["p", "second"][number % 2], id=f"s{number}")
    api.start("bo")
    pages = [api.get("/v1/users/ana/sessions?limit=2")]
    while pages[-1]["next"]:
        pages.append(api.get(f"/v1/users/ana/sessions?limit=2&cursor={pages[-1]['next']}"))
    assert [[each["id"] for each in page["sessions"]] for page in pages] == [
        ["s4", "s3"],
        ["s2", "s1"],
        ["s0"],
    ]
    assert [each["id"] for each in api.get("/v1/users/ana/sessions?pool=second")["sessions"]] == ["s3", "s1"]


def test_goal_threshold_and_ruled_out_can_change(one):
    one.put("/v1/pools/printer", PRINTER)
    session = one.start(pool="printer", goal="old", threshold=3)
    changed = one.patch(session, {"goal": "new", "ruled_out": ["jam"]})
    assert (changed["goal"], changed["threshold"], causes(changed)["offline"]) == ("new", 3, pytest.approx(1))
    assert one.get(session) == changed


def test_an_outcome_is_one_case_that_follows_its_session(api, other):
    api.put("/v1/pools/printer", PRINTER)
    watched, session = other.start("bo", "printer", answers={"noise": "yes"}), api.start(pool="printer")
    untaught = causes(other.get(watched))
    api.turn(session, "noise", useful=None)
    api.put(f"{session}/outcome", {"hypothesis": "toner"})
    taught = causes(other.get(watched))
    assert taught["toner"] > 0

    api.put(f"{session}/outcome", {"hypothesis": "toner"})
    other.put("/v1/pools/printer", PRINTER)
    assert causes(api.get(watched)) == pytest.approx(taught)
    assert "cases" not in api.get("/v1/pools/printer")

    api.turn(session, "noise", "no", None)
    assert causes(other.get(watched))["toner"] < taught["toner"]
    api.put(f"{session}/outcome", {"hypothesis": "jam"})
    assert "toner" not in causes(other.get(watched))
    api.delete(f"{session}/outcome")
    assert causes(other.get(watched)) == pytest.approx(untaught)

    api.put(f"{session}/outcome", {"hypothesis": "toner"})
    api.delete(session)
    assert causes(other.get(watched)) == pytest.approx(untaught)


def test_an_answer_that_no_hypothesis_allows_leaves_a_distribution(one):
    questions = [
        {"id": "never", "text": "Never?", "likelihood": {"jam": 0, "offline": 0}},
        *PRINTER["questions"],
    ]
    one.put("/v1/pools/printer", PRINTER | {"questions": questions})
    reply = one.send("PUT", f"{one.start(pool='printer')}/turns/never", {"answer": "yes", "useful": True})
    session = msgspec.json.decode(reply.data)  # which, unlike json, refuses NaN
    assert sum(causes(session).values()) == pytest.approx(1)
    assert session["nothing_fits"]


@pytest.mark.parametrize("spec", [plain_pool(12), PRINTER], ids=["plain", "hypotheses"])
def test_two_workers_choose_as_the_library_does(api, other, spec):
    api.put("/v1/pools/same", spec)
    assistant, chance = Assistant(spec), random.Random(0)
    for seed in range(12):
        user, goal = f"user{seed % 3}", chance.choice([None, "question light"])
        session, conversation = (
            api.start(user, "same", goal=goal, seed=seed),
            assistant.start(user, goal, seed=seed),
        )
        for _ in range(3):
            served, expected = chance.choice([api, other]).get(session), conversation.suggestions()
            assert suggested(served) == [each.question for each in expected]
            assert [each["score"] for each in served["suggestions"]] == pytest.approx(
                [e.score for e in expected]
            )
            question, answer = chance.choice(expected).question, chance.choice(["yes", "no", "unknown"])
            for useful in chance.sample([True, False, None], chance.randint(1, 2)):
                chance.choice([api, other]).turn(session, question, answer, useful)
                conversation.answer(question, answer, useful=useful)
        if "hypotheses" in spec:
            api.put(f"{session}/outcome", {"hypothesis": (cause := chance.choice(["jam", "toner"]))})
            conversation.conclude(cause)
