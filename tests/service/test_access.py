"""Who reaches what, and what an erased user leaves."""

import re

import pytest

from asknext_api.identity import user_key
from asknext_api.persistence import keys
from tests.support.api import PRINTER, Api, contents

ADMIN = "the-admins-secret"
OPEN, SHARED, OWN, HIDDEN, ADMINS = "anyone", "any user", "403 for others", "404 for others", "the admin"

# Every route, in an order in which each succeeds, with who may call it and a body.
WALK = [
    *(
        (f"GET {path}", OPEN, None)
        for path in ("/healthz", "/readyz", "/openapi.json", "/docs", "/docs/<file>")
    ),
    ("GET /metrics", ADMINS, None),
    ("GET /v1/pools", SHARED, None),
    ("GET /v1/pools/<pool>", SHARED, None),
    ("GET /v1/pools/<pool>/report", SHARED, None),
    ("PUT /v1/pools/<pool>", ADMINS, PRINTER),
    ("PUT /v1/pools/<pool>/questions/<question>", ADMINS, {"text": "Light?"}),
    ("POST /v1/pools/<pool>/purge", ADMINS, None),
    ("POST /v1/sessions", OWN, {"id": "s", "user": "ana", "pool": "p"}),
    ("GET /v1/sessions/<id>", HIDDEN, None),
    ("PATCH /v1/sessions/<id>", HIDDEN, {"goal": "print"}),
    ("PUT /v1/sessions/<id>/turns/<question>", HIDDEN, {"answer": "yes"}),
    ("PATCH /v1/sessions/<id>/turns/<question>", HIDDEN, {"useful": True}),
    ("DELETE /v1/sessions/<id>/turns/<question>", HIDDEN, None),
    ("PUT /v1/sessions/<id>/outcome", HIDDEN, {"hypothesis": "jam"}),
    ("DELETE /v1/sessions/<id>/outcome", HIDDEN, None),
    ("GET /v1/users/<user>/sessions", OWN, None),
    ("DELETE /v1/sessions/<id>", HIDDEN, None),
    ("PUT /v1/users/<user>/pools/<pool>", OWN, PRINTER),
    ("GET /v1/users/<user>/pools", OWN, None),
    ("GET /v1/users/<user>/pools/<pool>", OWN, None),
    ("GET /v1/users/<user>/pools/<pool>/report", OWN, None),
    ("PUT /v1/users/<user>/pools/<pool>/questions/<question>", OWN, {"text": "Light?"}),
    ("DELETE /v1/users/<user>/pools/<pool>/questions/<question>", OWN, None),
    ("POST /v1/users/<user>/pools/<pool>/purge", OWN, None),
    ("DELETE /v1/users/<user>/pools/<pool>", OWN, None),
    ("GET /v1/users/<user>", OWN, None),
    ("POST /v1/users/<user>/tokens", ADMINS, {}),
    ("DELETE /v1/users/<user>/tokens", OWN, None),
    ("DELETE /v1/users/<user>", OWN, None),
    ("DELETE /v1/pools/<pool>/questions/<question>", ADMINS, None),
    ("DELETE /v1/pools/<pool>", ADMINS, None),
]
IDS = {"pool": "p", "question": "light", "user": "ana", "id": "s", "file": "swagger-ui.css"}


@pytest.fixture
def guarded(store_url):
    with Api(store_url, ADMIN, rate_limit=0) as api:
        api.put("/v1/pools/p", PRINTER)
        yield api


def token_of(api, user):
    return api.post(f"/v1/users/{user}/tokens", {}, status=201)["token"]


def test_the_walk_covers_every_route(one):
    rules = one.app.url_map.iter_rules()
    routes = {f"{method} {rule.rule}" for rule in rules for method in rule.methods - {"HEAD", "OPTIONS"}}
    assert routes == {route for route, _, _ in WALK}


def test_every_route_with_no_token_a_wrong_one_and_another_users(guarded):
    guarded.get("/v1/pools")
    bo = token_of(guarded, "bo")
    for route, who, body in WALK:
        method, path = re.sub(r"<(\w+)>", lambda name: IDS[name[1]], route).split()
        ana = token_of(guarded, "ana")
        forged = [None, "wrong", ADMIN[:-1], "é", ana[:29] + bo[29:]]
        expected = [(token, 200 if who == OPEN else 401) for token in forged]
        expected.append((bo, {OPEN: 200, SHARED: 200, HIDDEN: 404}.get(who, 403)))
        expected += [(ana, 403)] if who == ADMINS else []
        before = contents(guarded.store)
        for token, status in expected:
            assert guarded.send(method, path, body, token).status_code == status, (route, token)
        assert contents(guarded.store) == before, route
        assert guarded.send(method, path, body, ADMIN if who == ADMINS else ana).status_code < 300, route


def test_tokens_are_stored_hashed_and_can_be_revoked(guarded):
    tokens = [token_of(guarded, "ana"), token_of(guarded, "ana")]
    assert not any(token[-20:] in repr(contents(guarded.store)) for token in tokens)
    assert guarded.get("/v1/users/ana", token=tokens[0])["tokens"] == 2
    guarded.delete("/v1/users/ana/tokens")
    for token in tokens:
        assert guarded.send("GET", "/v1/pools/p", token=token).headers["WWW-Authenticate"] == "Bearer"


def test_each_token_has_its_own_rate_limit_across_workers(store_url):
    with Api(store_url, ADMIN, rate_limit=3) as first, Api(store_url, ADMIN, rate_limit=3) as second:
        eager, calm = token_of(first, "ana"), token_of(first, "ana")
        replies = [api.send("GET", "/v1/users/ana", token=eager) for api in (first, second) * 2]
        assert [reply.status_code for reply in replies] == [200, 200, 200, 429]
        assert replies[-1].headers["Retry-After"] == "60"
        first.get("/v1/users/ana", token=calm)


def test_a_shared_pools_cases_are_for_the_admin(guarded):
    spec = PRINTER | {"cases": [{"hypothesis": "jam", "answers": {"light": "yes"}}]}
    ana = token_of(guarded, "ana")
    guarded.put("/v1/pools/p", spec)
    guarded.put("/v1/users/ana/pools/own", spec, token=ana)
    assert "cases" not in guarded.get("/v1/pools/p", token=ana)
    assert guarded.get("/v1/pools/p")["cases"] == guarded.get("/v1/users/ana/pools/own", token=ana)["cases"]


def test_a_users_token_adds_a_new_cause_to_their_own_pools_only(guarded):
    ana = token_of(guarded, "ana")
    guarded.put("/v1/users/ana/pools/own", PRINTER)
    for pool, spreads in (("p", False), ("own", True)):
        session = guarded.start(pool=pool)
        assert guarded.put(f"{session}/outcome", {"hypothesis": "spam"}, token=ana)["outcome"] == "spam"
        causes = [each["id"] for each in guarded.turn(session, "light")["hypotheses"]]
        assert ("spam" in causes) == spreads


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "127.0.0.1:8000", "Origin": "http://127.0.0.1:8000", "Sec-Fetch-Site": "same-origin"}, 200),
        ({"Host": "[::1]:8000"}, 200),
        ({"Host": "LOCALHOST"}, 200),
        ({"Host": "site.example"}, 403),
        ({"Host": "localhost.site.example:8000"}, 403),
        ({"Host": "127.0.0.1.site.example"}, 403),
        ({"Origin": "http://site.example"}, 403),
        ({"Origin": "http://localhost:3000"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
    ],
)
def test_with_no_token_only_local_callers_get_in(one, headers, status):
    assert one.send("GET", "/v1/pools/p", headers=headers).status_code == status


def test_an_unknown_user_is_read_and_erased_without_making_a_key(api):
    before = contents(api.store)
    assert api.get("/v1/users/nobody") == {"user": "nobody", "pools": {}, "sessions": [], "tokens": 0}
    assert api.get("/v1/users/nobody/sessions") == {"sessions": [], "next": None}
    api.delete("/v1/users/nobody", status=204)
    assert contents(api.store) == before


def test_a_users_words_reach_nobody_else_and_go_when_they_are_erased(guarded):
    api, user, bo = guarded, "quux-user", token_of(guarded, "bo")
    bos = api.start("bo")
    api.turn(bos, "light")
    api.get("/v1/pools")
    before = set(contents(api.store))

    token = token_of(api, user)
    private = {"id": "quux-id", "text": "A quux?", "topic": "quux-topic"}
    api.put(f"/v1/users/{user}/pools/p", {"extends": "p", "questions": [private]})
    api.put(f"/v1/users/{user}/pools/quux-too", {"extends": "p", "questions": [private]})
    api.put(f"/v1/users/{user}/pools/quux-alone", {"questions": [private]})
    for pool in ("quux-alone", "quux-too", "p"):
        session = api.start(user, pool, id=f"{pool}-quux", goal="quux stripes")
        api.turn(session, "quux-id", note="quux note")
    api.turn(session, "light", note="quux note")
    api.put(f"{session}/outcome", {"hypothesis": "jam"})
    exported = api.get(f"/v1/users/{user}", token=token)
    assert set(exported["pools"]) == {"p", "quux-too", "quux-alone"}
    assert [each["turns"][0]["note"] for each in exported["sessions"]] == ["quux note"] * 3

    for path in (
        bos,
        "/v1/pools",
        "/v1/pools/p",
        "/v1/pools/p/report",
        "/v1/users/bo",
        "/v1/users/bo/pools/p/report",
    ):
        assert "quux" not in repr(api.get(path, token=bo))

    api.put(f"{api.start(user)}/outcome", {"hypothesis": "quux-cause"})
    assert "quux-cause" in repr(api.get(bos))
    api.delete(f"/v1/users/{user}")
    left = contents(api.store)
    assert not re.search(f"quux|{user_key(user)}", repr([left, api.get(bos)]))
    assert set(left) - before == {
        (keys.pool_partition("p"), key) for key in (keys.WITHDRAWALS, keys.OUTCOMES_MARK)
    }
    api.get("/v1/pools", token=token, status=401)
