"""What the fixtures of format 1 hold. Every later release must open them, so they are never made again."""

from pathlib import Path

import pytest

from tests.support.api import PRINTER, beliefs, plain_pool, suggested

FOLDER = Path(__file__).parent.parent / "service" / "format-1"


def fill(api):
    """Store one of everything. Returns Ana's token."""
    api.put("/v1/pools/p", plain_pool(6))
    api.put("/v1/pools/printer", PRINTER | {"cases": [{"hypothesis": "jam", "answers": {"noise": "yes"}}]})
    api.delete("/v1/pools/animals")
    api.put("/v1/users/ana/pools/p", {"extends": "p", "hide": ["q5"], "questions": [{"text": "Own?"}]})
    api.put("/v1/users/ana/pools/alone", plain_pool(2))
    session = api.start(id="plain", goal="question 2", seed=1)
    for question, useful in (("q0", True), ("own", True), ("q1", False)):
        api.turn(session, question, useful=useful, note="café")
    api.turn(api.start(pool="alone", seed=2), "q1")
    session = api.start(pool="printer", id="solved", answers={"others": "no"}, seed=3)
    api.turn(session, "light")
    api.put(f"{session}/outcome", {"hypothesis": "toner"})
    return api.post("/v1/users/ana/tokens", {})["token"]


def check(api, token):
    """Fail unless all that `fill` stored is there, and can be taken further."""
    exported = api.get("/v1/users/ana", token=token)
    assert set(exported["pools"]) == {"p", "alone"}
    assert [len(each["turns"]) for each in exported["sessions"]] == [1, 1, 3]
    assert "toner" in [each["id"] for each in api.get(api.start("bo", "printer"))["hypotheses"]]
    api.get("/v1/pools/animals", status=404)
    assert api.counts("/v1/users/ana/pools/p") == {"q0": (1, 1, 1), "own": (1, 1, 1), "q1": (1, 1, 0)}
    session = api.turn("/v1/sessions/plain", "q2")
    assert (session["turns"][0]["note"], set(suggested(session))) == ("café", {"q3", "q4"})
    for question in ("q0", "own"):
        api.delete(f"/v1/sessions/plain/turns/{question}")
    assert api.counts("/v1/users/ana/pools/p") == {"q1": (1, 1, 0), "q2": (1, 1, 1)}
    _check_outcome(api)


def _check_outcome(api):
    """The one outcome follows a rename of its cause and of a question, and can be taken back."""
    before = beliefs(api, "printer", light="yes")
    questions = [
        each | {"id": "lamp", "was": "light"} if each["id"] == "light" else each
        for each in PRINTER["questions"]
    ]
    cases = [{"hypothesis": "jam", "answers": {"noise": "yes"}}]
    api.put("/v1/pools/printer", PRINTER | {"questions": questions, "cases": cases})
    assert beliefs(api, "printer", lamp="yes") == pytest.approx(before)

    causes = [*PRINTER["hypotheses"], {"id": "ink", "was": "toner"}]
    edited = {"questions": questions, "cases": cases, "hypotheses": causes}
    for name in ("printer", "unused"):
        api.put(f"/v1/pools/{name}", edited)
    assert api.get("/v1/sessions/solved")["outcome"] == "ink"
    assert beliefs(api, "printer").keys() == {"jam", "offline", "ink"}
    assert beliefs(api, "printer")["ink"] > beliefs(api, "unused")["ink"]

    assert api.delete("/v1/sessions/solved/turns/lamp")["turns"] == []
    assert api.delete("/v1/sessions/solved/outcome")["outcome"] is None
    assert beliefs(api, "printer", lamp="yes") == pytest.approx(beliefs(api, "unused", lamp="yes"))
