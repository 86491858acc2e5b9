"""Crashes, and a store that is down, stalled or full."""

import signal

import pytest

from tests.support import faults
from tests.support.api import Api, contents, plain_pool
from tests.support.processes import Redis


@pytest.mark.parametrize(("on_redis", "kills"), [(True, 3), (False, 2)], ids=["redis", "sqlite"])
def test_no_acknowledged_turn_is_lost_or_doubled_by_kills(tmp_path, on_redis, kills):
    figures = faults.run(tmp_path, kills, on_redis)
    assert (figures["lost"], figures["doubled"], figures["miscounted"]) == (0, 0, 0)
    assert figures["repeated"] > 0


@pytest.fixture
def fragile(tmp_path):
    with Redis(tmp_path, *Redis.DURABLE) as redis, Api(redis.url) as api:
        api.put("/v1/pools/p", plain_pool(3))
        api.turn(session := api.start(), "q0")
        yield redis, api, session


def test_while_redis_is_down_calls_get_503_and_service_returns_by_itself(fragile):
    redis, api, session = fragile
    redis.kill()
    reply = api.send("PUT", f"{session}/turns/q1", {})
    assert (reply.status_code, reply.headers["Retry-After"]) == (503, "1")
    assert str(redis.port) not in reply.text
    api.get("/readyz", status=503)
    api.get("/healthz", status=200)
    redis.start()
    assert len(api.turn(session, "q1")["turns"]) == 2


def test_a_restart_between_two_calls_fails_neither(fragile):
    redis, api, session = fragile
    redis.kill()
    redis.start()
    assert len(api.turn(session, "q1")["turns"]) == 2


def test_a_commit_that_stalls_and_lands_late_counts_once_when_retried(fragile, monkeypatch):
    redis, api, session = fragile
    run = api.store.run

    def stalling(tag, batch):
        if batch[0][0] == "expect":
            redis.process.send_signal(signal.SIGSTOP)
        return run(tag, batch)

    with monkeypatch.context() as patched:
        patched.setattr(api.store, "run", stalling)
        assert "in time" in api.put(f"{session}/turns/q1", {"useful": True}, status=503)["detail"]
    redis.process.send_signal(signal.SIGCONT)
    api.put(f"{session}/turns/q1", {"useful": True})
    assert api.counts()["q1"] == (1, 1, 1)


def test_a_full_redis_refuses_a_write_whole_and_still_reads_and_deletes(fragile):
    redis, api, session = fragile
    before = contents(api.store)
    redis.call("CONFIG", "SET", "maxmemory", "1")
    assert "full" in api.put(f"{session}/turns/q1", {"useful": True}, status=503)["detail"]
    api.put("/v1/pools/p", plain_pool(5), status=503)
    assert contents(api.store) == before
    assert len(api.get(session)["turns"]) == 1
    api.delete(session)


def test_a_full_disk_refuses_a_write_whole(sqlite_url):
    with Api(sqlite_url) as api:
        api.put("/v1/pools/p", plain_pool(3))
        session, before = api.start(), contents(api.store)
        api.store._db.execute("PRAGMA max_page_count = 1")
        assert (
            "full"
            in api.put(f"{session}/turns/q1", {"useful": True, "note": "x" * 9_000}, status=503)["detail"]
        )
        assert contents(api.store) == before
        api.store._db.execute("PRAGMA max_page_count = 10000")
        api.turn(session, "q1", note="x" * 9_000)
        assert api.counts() == {"q1": (1, 1, 1)}
