"""The client against a server that fails in a scripted way."""

import contextlib
import json
import pickle
import socket
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

from asknext_client import (
    AccessError,
    Client,
    ClientError,
    ConflictError,
    InvalidError,
    NotFoundError,
    RateLimitedError,
    UnavailableError,
    transport,
)

SESSION = {
    **dict.fromkeys(("id", "user", "pool", "criterion", "policy"), "x"),
    **dict.fromkeys(("goal", "threshold", "done", "advice", "decision", "outcome")),
    **{name: [] for name in ("suggestions", "hypotheses", "ruled_out", "turns")},
    "insight": 0,
    "normalised_insight": 0,
    "nothing_fits": False,
    "answers": {},
}
HANG_UP = None


class Scripted(BaseHTTPRequestHandler):
    def reply(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.seen.append(SimpleNamespace(path=self.path, headers=self.headers, body=body))
        if (step := self.server.script.pop(0)) is HANG_UP:
            return
        status, content, headers = step
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content if isinstance(content, bytes) else json.dumps(content).encode())

    do_GET = do_POST = do_PUT = do_DELETE = reply  # noqa: N815

    def log_message(self, *_):
        pass


@pytest.fixture
def pauses(monkeypatch):
    taken = []
    monkeypatch.setattr(transport, "time", SimpleNamespace(sleep=taken.append))
    return taken


@pytest.fixture
def scripted(pauses):
    """Gives a client, and the list of requests seen, for a server that replies with the steps given."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Scripted) as server, contextlib.ExitStack() as clients:
        threading.Thread(target=server.serve_forever, args=(0.005,)).start()

        def script(*steps, **options):
            server.script, server.seen = list(steps), []
            return clients.enter_context(
                Client(f"http://127.0.0.1:{server.server_port}", **options)
            ), server.seen

        yield script
        server.shutdown()


def test_a_start_whose_reply_is_lost_is_sent_again_under_the_same_id(scripted):
    client, seen = scripted(HANG_UP, (201, b'{"id"', {"Content-Length": "99"}), (201, SESSION, {}))
    client.start("ana", "outage")
    ids = [json.loads(each.body)["id"] for each in seen]
    assert ids == [ids[0]] * 3


def test_it_waits_as_long_as_it_is_told_and_else_twice_as_long_each_time(scripted, pauses):
    client, _ = scripted((429, b"", {"Retry-After": "2"}), HANG_UP, (502, b"", {}), (200, SESSION, {}))
    client.session("s")
    assert pauses == [2, 0.5, 1]


def test_it_gives_up_after_its_retries(scripted):
    client, seen = scripted(*[(503, {"detail": "The store is down."}, {})] * 3, retries=1)
    with pytest.raises(UnavailableError, match="The store is down"):
        client.session("s")
    assert len(seen) == 2


def test_a_wait_longer_than_the_timeout_is_left_to_the_caller(scripted, pauses):
    client, _ = scripted((429, {"detail": "Slow down."}, {"Retry-After": "3600"}))
    with pytest.raises(RateLimitedError) as raised:
        client.session("s")
    assert (raised.value.retry_after, pauses) == (3600, [])


def test_a_token_is_asked_for_only_once(scripted):
    client, seen = scripted(HANG_UP, (201, {"token": "second"}, {}))
    with pytest.raises(UnavailableError):
        client.create_token("ana")
    assert len(seen) == 1


def test_a_deletion_whose_reply_is_lost_succeeds(scripted):
    client, seen = scripted(HANG_UP, (404, {"detail": "No such session."}, {}))
    client.delete_session("s")
    assert len(seen) == 2


@pytest.mark.parametrize(
    ("status", "kind"),
    [(422, InvalidError), (401, AccessError), (404, NotFoundError), (409, ConflictError), (500, ClientError)],
)
def test_a_refusal_is_typed_and_not_retried(scripted, status, kind):
    client, seen = scripted((status, {"detail": "No.", "field": "answer"}, {}))
    with pytest.raises(ClientError) as raised:
        client.answer("s", "q", "maybe")
    error = pickle.loads(pickle.dumps(raised.value))  # as a task queue would pass it on
    assert (type(error), error.status, str(error), len(seen)) == (kind, status, "answer: No.", 1)


def test_a_server_that_never_answers_times_out():
    with socket.create_server(("127.0.0.1", 0)) as silent:
        client = Client(f"http://ana:secret@127.0.0.1:{silent.getsockname()[1]}", timeout=0.05, retries=0)
        with client, pytest.raises(UnavailableError, match="did not answer") as raised:
            client.session("s")
    assert "secret" not in str(raised.value)


@pytest.mark.parametrize("content", [b"<html>Welcome</html>", {"hello": 1}, {"pools": [1], "next": None}])
def test_another_kind_of_server_is_an_error_of_ours(scripted, content):
    client, _ = scripted((200, content, {}))
    with pytest.raises(ClientError, match="Check the URL"):
        list(client.pools())


def test_what_a_later_service_adds_is_tolerated(scripted):
    client, _ = scripted((200, SESSION | {"mood": "calm", "done": "bored"}, {}))
    assert client.session("s").done == "bored"


def test_the_token_wins_over_a_netrc(scripted, tmp_path, monkeypatch):
    (tmp_path / "netrc").write_text("default login ana password other\n")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    client, seen = scripted((200, SESSION, {}), token="t0ken")
    client.session("s")
    assert seen[0].headers["Authorization"] == "Bearer t0ken"


@pytest.mark.parametrize("question", ["", ".", "..", "a/b", "a\nb"])
def test_an_id_that_would_lead_elsewhere_is_never_sent(scripted, question):
    client, seen = scripted()
    with pytest.raises(InvalidError, match="is no id"):
        client.undo("s", question)
    assert seen == []


@pytest.mark.parametrize("arguments", [("localhost:8000",), ("http://127.0.0.1", "secret\n")])
def test_a_bad_url_or_token_is_refused_at_once(arguments):
    with pytest.raises(InvalidError) as raised:
        Client(*arguments)
    assert "secret" not in str(raised.value)


def test_the_client_imports_neither_flask_nor_numpy_nor_the_engine():
    code = "import sys, asknext_client; print({'flask', 'numpy', 'asknext'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
