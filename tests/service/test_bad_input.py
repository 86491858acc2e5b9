"""Bad input gets a problem that names its field, and changes nothing."""

import gzip

import pytest

from asknext import limits
from tests.support.api import contents

TURN = "/v1/sessions/s/turns/q1"
START = '{"user": "bo", "pool": "p", "id": "new", %s}'
PRIOR = '{"questions": [{"text": "Q?"}], "hypotheses": [{"id": "a", "prior": %s}]}'
ALIASES = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))

REFUSALS = [
    ("PUT", TURN, '{"answer": "maybe"}', 422, "answer"),
    ("PUT", TURN, '{"useful": "yes"}', 422, "useful"),
    ("PUT", TURN, '{"usefull": true}', 422, "usefull"),
    ("PUT", TURN, '{"note": "%s"}' % ("x" * 10_001), 422, "note"),
    ("PUT", TURN, '{"note": "\\ud800"}', 400, "body"),
    ("PUT", TURN, b'{"note": "\xff"}', 400, "body"),
    ("PUT", TURN, "", 400, "body"),
    ("PUT", TURN, "[" * 100_000, 422, None),
    ("PUT", TURN, " " * 2**21, 413, "body"),
    ("PUT", f"{TURN}?limit=-1", "{}", 422, "limit"),
    ("PUT", f"{TURN}?limit=1&limit=2", "{}", 422, "limit"),
    ("PUT", f"{TURN}?limt=1", "{}", 422, "limt"),
    ("PUT", "/v1/sessions/s/turns/nope", "{}", 404, "question"),
    ("PUT", "/v1/sessions/nope/turns/q1", "{}", 404, "id"),
    ("PUT", "/v1/sessions/s/outcome", '{"hypothesis": "x/y"}', 422, "hypothesis"),
    ("PATCH", "/v1/sessions/s", '{"threshold": 0}', 422, "threshold"),
    ("POST", "/v1/sessions", '{"pool": "p"}', 422, "user"),
    ("POST", "/v1/sessions", '{"user": "a/b", "pool": "p"}', 422, "user"),
    ("POST", "/v1/sessions", '{"user": "bo", "pool": "nope"}', 404, "pool"),
    ("POST", "/v1/sessions", '{"user": "bo", "pool": "p", "id": ".."}', 422, "id"),
    ("POST", "/v1/sessions", START % '"criterion": "diagnosticity"', 422, "criterion"),
    ("POST", "/v1/sessions", START % '"policy": "psychic"', 422, "policy"),
    ("POST", "/v1/sessions", START % '"answers": {"q1": "maybe"}', 422, "answers.q1"),
    *(("PUT", "/v1/pools/p", PRIOR % prior, 422, "hypotheses[0].prior") for prior in ("1e999", "-1", "0")),
    ("PUT", "/v1/pools/p", PRIOR % "NaN", 422, "hypotheses[0].prior"),
    ("PUT", "/v1/pools/new", '{"questions": [{"text": "Q?", "p_yes": 2}]}', 422, "questions[0].p_yes"),
    ("PUT", "/v1/pools/new", '{"settings": {"policy": "psychic"}}', 422, "policy"),
    ("PUT", "/v1/pools/new", '{"extends": "p"}', 422, "extends"),
    ("PUT", "/v1/pools/a%0Ab", "{}", 422, "pool"),
    ("PUT", "/v1/pools/p", " " * (limits.FILE_BYTES + 1), 413, "body"),
    ("PUT", "/v1/pools/p", '{"questions": [%s{}]}' % ('{"text":"a"},' * 1_000_000), 413, "body"),
    ("PUT", "/v1/users/bo/pools/new", '{"extends": "nope"}', 422, "extends"),
    ("PUT", "/v1/users/bo/pools/p/questions/x", '{"text": " "}', 422, "questions[0].text"),
    ("PUT", "/v1/users/bo/pools/nope/questions/x", '{"text": "Q?"}', 404, "pool"),
    ("PUT", "/v1/pools/p/questions/x", '{"text": "Q?", "id": "y"}', 422, "id"),
    ("DELETE", "/v1/users/bo/pools/p/questions/nope", "", 404, "question"),
    ("DELETE", "/v1/users/bo/pools/p", "", 404, "pool"),
    ("DELETE", "/v1/pools/nope", "", 404, "pool"),
    ("GET", "/v1/nothing", "", 404, None),
    ("POST", "/v1/pools/p", "", 405, None),
]


@pytest.mark.parametrize(("method", "path", "body", "status", "field"), REFUSALS, ids=range(len(REFUSALS)))
def test_refusal(one, method, path, body, status, field):
    one.start(id="s")
    before = contents(one.store)
    reply = one.send(method, path, data=body, content_type="application/json")
    assert (reply.status_code, reply.json["status"], reply.json["field"]) == (status, status, field)
    assert reply.content_type == "application/problem+json"
    assert contents(one.store) == before


@pytest.mark.parametrize(
    ("query", "body"),
    [
        ("", lambda: b"a question?"),
        ("?filename=pool.yaml", lambda: ALIASES + "questions: *a40"),
        ("?filename=pool.yaml", lambda: "questions: " + "[" * 100_000),
        ("?filename=pool.csv.gz", lambda: gzip.compress(bytes(2**20), 1) * 2_000),
        ("?filename=pool.xlsx", lambda: b"not a workbook"),
    ],
    ids=["unnamed", "aliases", "nesting", "packed", "broken"],
)
def test_a_bad_upload_is_refused(one, query, body):
    before = contents(one.store)
    reply = one.send("PUT", f"/v1/pools/p{query}", data=body(), content_type="application/octet-stream")
    assert reply.status_code in (413, 422)
    assert contents(one.store) == before
