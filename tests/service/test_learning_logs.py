"""Workers' caches stay true to the logs, and what is stored and sent stays small."""

import random
import subprocess
import sys
import time

import pytest

from asknext.matching import matcher
from asknext_api import config
from asknext_api.identity import user_key
from asknext_api.persistence import changelog, keys
from asknext_api.persistence.clearing import sweep
from asknext_api.stores import base as op
from tests.support.api import Api, contents, plain_pool, suggested
from tests.support.processes import environment, wait_until

PARTITION = keys.pool_partition("p")


def log_of(api, name=keys.LEARNING):
    return api.store.run(PARTITION, [op.tail(name)])[0]


def scores(api, session):
    return [each["score"] for each in api.get(session)["suggestions"]]


@pytest.mark.parametrize("seed", range(20))
def test_a_cursor_applies_each_entry_once_and_in_order_however_replies_overlap(seed):
    chance, log, replies, applied, written = random.Random(seed), [], [], [], 0

    def apply(entries, afresh):
        applied[:] = [
            *([] if afresh else applied),
            *(int(each) for entry in entries for each in entry.split()),
        ]

    cursor = changelog.LogCursor("log", apply)
    for _ in range(300):
        action = chance.choices(["append", "read", "arrive", "squash"], [4, 4, 4, 1])[0]
        if action == "append":
            log.append(b"%d" % written)
            written += 1
        elif action == "squash" and len(log) > 3:
            log[:-2] = [b" ".join(log[:-2])]
        elif action == "read":
            replies.append((cursor.last, log[log.index(cursor.last) if cursor.last in log else 0 :], written))
        elif action == "arrive" and replies:
            asked, entries, due = replies.pop(chance.randrange(len(replies)))
            assert not cursor.take(asked, entries) or len(applied) >= due
            assert applied == list(range(len(applied)))
    assert applied


def test_a_long_log_is_merged_and_workers_that_fell_behind_agree(api, other, store_url, monkeypatch):
    monkeypatch.setattr(changelog, "_SHARED", (16, 4))
    monkeypatch.setattr(changelog, "_PRIVATE", (4, 1))
    api.put("/v1/users/ana/pools/p/questions/own", {"text": "Mine?"})
    watched = other.start()
    other.turn(watched, "q7")
    for number in range(12):
        session = api.start(f"user{number}")
        for question in ("q0", "q1", "q2"):
            api.turn(session, question, useful=number % 3 == 0)
        api.turn(api.start(), "own")
    wait_until(
        lambda: len(log_of(api)) < 32 and len(log_of(api, keys.private_learning(user_key("ana")))) < 12
    )
    expected = {"q0": (12, 12, 4), "q1": (12, 12, 4), "q2": (12, 12, 4), "q7": (1, 1, 1), "own": (12, 12, 12)}
    with Api(store_url) as cold:
        for worker in (api, other, cold):
            assert worker.counts("/v1/users/ana/pools/p") == expected
            assert scores(worker, watched) == pytest.approx(scores(api, watched))


def test_an_extension_far_behind_a_busy_pool_catches_up(one):
    one.put("/v1/users/ana/pools/p/questions/own", {"text": "Mine?"})
    one.turn(one.start(), "own")
    for number in range(40):
        one.turn(one.start(f"user{number}"), "q0")
    assert one.counts("/v1/users/ana/pools/p") == {"q0": (40, 40, 40), "own": (1, 1, 1)}


def test_a_worker_unlearns_what_the_store_has_lost(api, other):
    api.turn(api.start(), "q0")
    api.turn(api.start(), "q1")
    api.store.run(PARTITION, [op.remove(keys.LEARNING, log_of(api)[-1])])  # as a failover can
    other.turn(other.start(), "q2")
    assert api.counts() == {"q0": (1, 1, 1), "q2": (1, 1, 1)}


def test_the_cache_is_bounded_and_eviction_loses_nothing(redis_url):
    with Api(redis_url, cache_bytes=1) as api:
        for pool in "ab":
            api.put(f"/v1/pools/{pool}", plain_pool(3))
        sessions = [api.start(pool=pool) for pool in "ab"]
        for question in ("q0", "q1"):
            for session in sessions:
                api.turn(session, question)
        assert api.db.pools.get(keys.pool_partition("a")) is None
        assert api.counts("/v1/pools/a") == {"q0": (1, 1, 1), "q1": (1, 1, 1)}


@pytest.mark.parametrize("way", ["start", "amend", "turn", "extension"])
def test_texts_are_indexed_in_a_thread_and_outside_the_pools_lock(one, redis_url, monkeypatch, way):
    one.put("/v1/users/bo/pools/p/questions/own", {"text": "Mine?"})
    aimless, aimed = one.start(), one.start(goal="a question")
    built, index = [], matcher.KeywordIndex

    def in_a_thread(work):
        assert not cold.db.pools.get(PARTITION).lock.locked()
        built.append("in_a_thread")
        work()
        built.append("back")

    monkeypatch.setattr(matcher, "KeywordIndex", lambda texts: built.append("index") or index(texts))
    with Api(redis_url, run_in_thread=in_a_thread) as cold:
        for question in ("q0", "q1"):
            if way == "amend":
                cold.patch(aimless, {"goal": question})
            elif way == "turn":
                cold.turn(aimed, question)
            else:
                cold.start("bo" if way == "extension" else "ana", goal=question)
    assert built == ["in_a_thread", "index", "back"]


def test_a_long_list_is_ranked_in_a_thread_and_begins_as_the_short_one(redis_url):
    sent = []
    with Api(redis_url, run_in_thread=lambda work: sent.append(work) or work()) as api:
        api.put("/v1/pools/p", plain_pool(300))
        short = api.turn(session := api.start(), "q0")
        assert not sent
        long = api.get(f"{session}?limit=1000")
    assert (len(sent), len(long["suggestions"]), long["suggestions"][:5]) == (1, 299, short["suggestions"])


@pytest.mark.parametrize("extended", [False, True])
def test_a_warm_turn_is_two_round_trips_whatever_the_pools_size(one, monkeypatch, extended):
    def traffic(size):
        one.put(f"/v1/pools/p{size}", plain_pool(size))
        if extended:
            one.put(f"/v1/users/ana/pools/p{size}/questions/own", {"text": "Mine?"})
        one.turn(session := one.start(pool=f"p{size}", id=f"s{size}"), "q0")
        trips, link = [], one.store._link
        with monkeypatch.context() as patched:
            send = link.send
            patched.setattr(
                link, "send", lambda *command: trips.append((command, send(*command))) or trips[-1][1]
            )
            one.turn(session, "q1")
        return len(trips), len(repr(trips))

    (small_trips, small_bytes), (large_trips, large_bytes) = traffic(10), traffic(3_000)
    assert small_trips == large_trips == 2
    assert large_bytes < 1.2 * small_bytes


def test_a_new_users_ten_turn_session_takes_at_most_3_kb_of_redis(one, redis_server):
    one.put("/v1/pools/p", plain_pool(100))
    for number in range(10):
        session = one.start(f"user{number}@example.com", id=f"{number:024}", goal="checkout is slow today")
        view = one.get(session)
        for turn in range(10):
            view = one.turn(session, suggested(view)[0], useful=(number + turn) % 3 == 0)
    names = [
        name for name in redis_server.call("KEYS", "*") if not name.endswith((b":edition", b":learning"))
    ]
    assert sum(redis_server.call("MEMORY", "USAGE", name) for name in names) / 10 <= 3_000


def lifetimes(api):
    found = [(tag, key) for tag, key in contents(api.store) if key.startswith("session:")]
    return sorted(round(api.store.run(tag, [op.lifetime(key)])[0] / 3600) for tag, key in found)


def test_only_a_session_that_never_had_a_turn_expires(api):
    api.patch(api.start(), {"goal": "none yet"})
    api.turn(undone := api.start(), "q0")
    api.delete(f"{undone}/turns/q0")
    assert lifetimes(api) == [0, 24]


def test_retention_reaches_old_sessions_too_and_a_sweep_leaves_no_trace(api, store_url, monkeypatch):
    now = time.time()
    with monkeypatch.context() as patched:
        patched.setattr(time, "time", lambda: now - 10 * 86_400)
        patched.setattr(config, "IDLE_SECONDS", 11 * 86_400)
        api.turn(old := api.start(id="old"), "q0")
        active = api.start(id="active")
        api.turn(active, "q0")
    with Api(store_url, retention=7 * 86_400) as keeping:
        keeping.turn(active, "q1")
        assert lifetimes(api) == [0, 7 * 24]
        sweep(api.store, 0)
        api.get(old)
        sweep(api.store, 7 * 86_400)
    api.get(old, status=404)
    assert [each["id"] for each in api.get("/v1/users/ana/sessions")["sessions"]] == ["active"]
    assert keys.pointer_partition("old") not in repr(contents(api.store))
    assert api.counts()["q0"] == (2, 2, 2)


def test_an_app_on_sqlite_imports_nothing_that_it_does_not_need(tmp_path):
    code = "import sys, asknext_api; asknext_api.create_app(); print(*sys.modules)"
    variables = environment(ASKNEXT_HOME=str(tmp_path))
    loaded = subprocess.run(
        [sys.executable, "-c", code], env=variables, capture_output=True, text=True, check=True
    )
    heavy = {"redis", "gevent", "gunicorn", "prometheus_client", "yaml", "flask_swagger_ui"}
    assert not heavy & set(loaded.stdout.split())
