"""`asknext serve`, as a real gunicorn."""

import contextlib
import json
import re
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests

from tests.support.api import Api, plain_pool, segment
from tests.support.processes import ASKNEXT, Server, environment, wait_until


def call(server, method, path, body=None, **options):
    return requests.request(method, server.url + path, json=body, timeout=30, **options)


def started(server, size, name="s"):
    call(server, "PUT", "/v1/pools/p", plain_pool(size)).raise_for_status()
    call(server, "POST", "/v1/sessions", {"id": name, "user": "ana", "pool": "p"}).raise_for_status()
    return f"/v1/sessions/{name}"


def half_sent(server, path, body):
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=30)
    head = f"PUT {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(body)}\r\n\r\n"
    connection.sendall(head.encode() + body[:1])
    return connection


@pytest.fixture(scope="module")
def on_sqlite(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("sqlite")) as running:
        yield running


@pytest.mark.parametrize("fixture", ["server", "on_sqlite"])
def test_twenty_turns_of_one_session_sent_at_once_are_all_kept(request, fixture):
    server = request.getfixturevalue(fixture)
    session = started(server, 20)
    with ThreadPoolExecutor(20) as threads:
        replies = threads.map(
            lambda n: call(server, "PUT", f"{session}/turns/q{n}", {"useful": True}), range(20)
        )
        assert {reply.status_code for reply in replies} == {200}
    assert len(call(server, "GET", session).json()["turns"]) == 20
    assert call(server, "GET", "/v1/pools/p/report").json()["useful"] == 20


def test_rival_starts_and_edits_all_succeed_once(server):
    started(server, 1)
    with ThreadPoolExecutor(8) as threads:
        body = {"id": "same", "user": "bo", "pool": "p"}
        starts = threads.map(lambda _: call(server, "POST", "/v1/sessions", body), range(8))
        edits = threads.map(
            lambda n: call(server, "PUT", f"/v1/pools/p/questions/n{n}", {"text": "N?"}), range(8)
        )
        assert [reply.status_code for reply in (*starts, *edits)] == [201] * 8 + [200] * 8
    assert len(call(server, "GET", "/v1/users/bo/sessions").json()["sessions"]) == 1
    assert len(call(server, "GET", "/v1/pools/p").json()["questions"]) == 9


def test_a_turn_gets_the_same_reply_through_the_server_as_from_the_app(server):
    started(server, 3, "é 1")
    with Api(server.store) as api:
        for question, body, headers in (
            ("q0", {}, {}),
            ("数", {}, {}),
            ("q1", [], {}),
            ("q1", {}, {"Origin": "null"}),
        ):
            path = f"/v1/sessions/{segment('é 1')}/turns/{segment(question)}?limit=1"
            served, direct = (
                call(server, "PUT", path, body, headers=headers),
                api.send("PUT", path, body, None, headers),
            )
            assert (served.status_code, served.json()) == (direct.status_code, direct.json)
            assert served.headers["Content-Type"] == direct.content_type


def test_idle_and_slow_connections_starve_nobody(server):
    session = started(server, 3)
    with contextlib.ExitStack() as stack:
        for _ in range(60):
            stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            slow = stack.enter_context(half_sent(server, f"{session}/turns/q0", b"{}"))
        assert call(server, "PUT", f"{session}/turns/q1", {}).status_code == 200
        slow.sendall(b"}")
        assert slow.recv(12) == b"HTTP/1.1 200"


def test_a_body_that_is_cut_short_or_too_long_is_refused(server):
    session = started(server, 3)
    with half_sent(server, "/v1/pools/p?filename=p.txt", b"Q?\nR?") as cut:
        cut.shutdown(socket.SHUT_WR)
        assert cut.recv(12) == b"HTTP/1.1 400"
    assert call(server, "PUT", f"{session}/turns/q0", data=iter([b"{", b"}"])).status_code == 200
    assert call(server, "PUT", f"{session}/turns/q1", data=iter([b"{}", b" " * 2**20])).status_code == 413
    assert len(call(server, "GET", "/v1/pools/p").json()["questions"]) == 3


def test_what_is_not_http_gets_a_problem_and_stays_out_of_the_log(server):
    assert call(server, "GET", "/v1/pools?cursor=" + "x" * 9_000).json()["status"] == 414
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as connection:
        connection.sendall(b"GET /v1/pools HTTP/1.1\r\nAuthorization Bearer mistyped-secret\r\n\r\n")
        assert b"application/problem+json" in connection.recv(1_000)
    assert "mistyped-secret" not in server.log.read_text()


def test_a_large_pool_is_compiled_indexed_extended_and_reported_aside_and_its_errors_come_back(server):
    spec = plain_pool(5_000)
    assert call(server, "PUT", "/v1/pools/p", spec).json()["questions"] == 5_000
    assert call(server, "PUT", "/v1/users/ana/pools/p/questions/own", {"text": "Mine?"}).ok
    session = call(server, "POST", "/v1/sessions", {"user": "ana", "pool": "p", "goal": "mine"}).json()
    assert session["suggestions"][0]["question"] == "own"
    assert len(call(server, "GET", "/v1/users/ana/pools/p/report").json()["questions"]) == 5_001
    spec["questions"][-1]["id"] = "q0"
    assert call(server, "PUT", "/v1/pools/p", spec).json()["field"] == "questions[4999].id"
    assert "Traceback" not in server.log.read_text()


def test_metrics_add_up_across_workers(server):
    def served():
        line = r'asknext_request_seconds_count\{method="GET",route="/readyz",status="200"\} (\d+)'
        return sum(map(int, re.findall(line, call(server, "GET", "/metrics").text)))

    before, workers = served(), []

    def both_answered():
        with ThreadPoolExecutor(4) as threads:
            replies = threads.map(lambda _: call(server, "GET", "/readyz"), range(4))
        workers.extend(reply.headers["X-Request-Id"].partition("-")[0] for reply in replies)
        return len(set(workers)) == 2

    wait_until(both_answered)
    assert served() == before + len(workers)


def test_one_log_line_a_request_and_no_secret_in_any(tmp_path, redis_server, redis_url):
    redis_server.call("ACL", "SETUSER", "app", "on", ">store-secret", "~*", "+@all")
    store, admin = redis_url.replace("//", "//app:store-secret@"), {"Authorization": "Bearer admin-secret"}
    with Server(tmp_path, store, "--rate-limit", "1", token="admin-secret", workers=1) as server:
        token = call(server, "POST", "/v1/users/name-secret/tokens", {}, headers=admin).json()["token"]
        for number in range(2):
            headers = {"Authorization": f"Bearer {token}", "X-Request-Id": f"mine-{number}"}
            call(server, "GET", "/v1/users/name-secret/sessions?pool=query-secret", headers=headers)
        refused = call(
            server, "GET", "/metrics", headers={"Authorization": "Bearer x-secret", "X-Request-Id": '"'}
        )
    log = server.log.read_text()
    lines = {line["request_id"]: line for line in map(json.loads, re.findall(r"^\{.*", log, re.MULTILINE))}
    assert [lines[name]["status"] for name in ("mine-0", "mine-1", refused.headers["X-Request-Id"])] == [
        200,
        429,
        401,
    ]
    assert lines["mine-0"]["route"] == "/v1/users/{user}/sessions"
    assert not re.search(f"secret|{token}|Warning", log)


def test_sigterm_finishes_requests_in_flight(tmp_path, redis_url):
    with Server(tmp_path, redis_url, workers=1) as server:
        with half_sent(server, f"{started(server, 3)}/turns/q0", b"{}") as slow:
            call(server, "GET", "/healthz")  # by when the slow one has been accepted
            server.process.terminate()
            wait_until(lambda: "Handling signal: term" in server.log.read_text())
            slow.sendall(b"}")
            assert slow.recv(12) == b"HTTP/1.1 200"
        assert server.process.wait(60) == 0


@pytest.mark.parametrize(
    ("options", "cause"), [(["--host", "0.0.0.0"], "ASKNEXT_TOKEN"), (["--store", "localhost"], "redis://")]
)
def test_it_refuses_to_start_unsafely(tmp_path, options, cause):
    variables = environment(ASKNEXT_HOME=str(tmp_path))
    done = subprocess.run(
        [ASKNEXT, "serve", "--port", "0", *options], env=variables, capture_output=True, timeout=60
    )
    assert (done.returncode, done.stderr.count(b"\n")) == (1, 1)
    assert cause.encode() in done.stderr
