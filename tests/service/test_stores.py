"""The contract of a store, on Redis, a Redis Cluster and SQLite, and the service on each kind of Redis."""

import contextlib
import io
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest

from asknext.errors import InvalidError
from asknext_api.errors import StaleError
from asknext_api.persistence import backup
from asknext_api.stores import base as op
from asknext_api.stores import open_store
from tests.support import topologies
from tests.support.api import Api, contents, plain_pool
from tests.support.processes import Redis, wait_until


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with topologies.cluster(tmp_path_factory.mktemp("cluster")) as running:
        yield running


@pytest.fixture
def cluster_url(cluster):
    nodes, url = cluster
    for node in nodes:
        node.call("FLUSHALL")
    return url


@pytest.fixture(params=["redis", "cluster", "sqlite"])
def store(request):
    with contextlib.closing(open_store(request.getfixturevalue(f"{request.param}_url"))) as opened:
        yield opened


def test_values_are_any_bytes_and_tags_keep_them_apart(store):
    value = bytes(range(256))
    assert store.run("a", [op.get("k"), op.put("k", value), op.get("k")]) == [None, None, value]
    assert store.run("b", [op.get("k")]) == [None]
    assert store.run("a", [op.delete("k"), op.get("k")]) == [None, None]


@pytest.mark.parametrize("expected", [None, b"other", b"ol"])
def test_a_failed_expectation_writes_nothing(store, expected):
    store.run("a", [op.put("k", b"old")])
    writes = [
        op.put("k", b"new"),
        op.append("log", b"1"),
        op.push("log", b"2"),
        op.add("index", "x"),
        op.count("n", 60),
    ]
    with pytest.raises(StaleError):
        store.run("a", [op.expect("absent", None), op.expect("k", expected), *writes])
    assert contents(store) == {("a", "k"): b"old"}


def test_values_and_counters_expire(store):
    assert store.run("a", [op.put("short", b"v", 1), op.lifetime("short")]) == [None, 1]
    store.run("a", [op.put("kept", b"v", 1), op.put("kept", b"v")])
    assert store.run("a", [op.count("n", 1), op.count("n", 600), op.lifetime("kept")]) == [1, 2, 0]
    wait_until(lambda: contents(store) == {("a", "kept"): b"v"}, 10)
    assert store.run("a", [op.expect("short", None), op.count("n", 60)]) == [None, 1]


def test_an_index_is_a_sorted_set(store):
    store.run(
        "a", [*(op.add("i", name) for name in ["é", "b", "+", "数", "b", "(a", "gone"]), op.drop("i", "gone")]
    )
    assert list(op.names(store, "a", "i", size=2)) == ["(a", "+", "b", "é", "数"]
    assert store.run("a", [op.page("i", "+", 2), op.page("none", "", 2)]) == [[b"b", "é".encode()], []]


def test_a_tail_starts_at_its_entry_or_else_at_the_beginning(store):
    assert store.run("a", [op.append("log", entry) for entry in (b"1", b"2", b"3")]) == [1, 2, 3]
    tails = [op.tail("log", b"2"), op.tail("log"), op.tail("log", b"lost"), op.tail("none", b"1")]
    assert store.run("a", tails) == [[b"2", b"3"], [b"1", b"2", b"3"], [b"1", b"2", b"3"], []]


def test_pushing_adds_to_the_end_of_a_log_and_counts_nothing(store):
    writes = [op.push("log", b"1"), op.append("log", b"2"), op.push("log", b"3")]
    assert store.run("a", [*writes, op.tail("log")]) == [None, 2, None, [b"1", b"2", b"3"]]
    assert list(store.keys("log")) == [("a", "log")]


def test_since_starts_at_its_entry_or_else_gives_nothing(store):
    first, second, third, lost = (bytes(40) + ending for ending in (b"1", b"2", b"3", b"4"))
    store.run("a", [*(op.push("log", entry) for entry in (first, second, third)), op.push("other", lost)])
    reads = [op.since("log", entry) for entry in (b"", first, third, lost)]
    assert store.run("a", reads) == [[first, second, third], [first, second, third], [third], []]
    assert store.run("b", [op.since("log", b""), op.since("log", first)]) == [[], []]
    assert store.run("a", [op.remove("log", second), op.since("log", second)])[1] == []


def test_squashing_and_removing_need_their_entry(store):
    store.run("a", [op.append("log", entry) for entry in (b"1", b"2", b"3", b"4")])
    store.run("a", [op.squash("log", b"2", b"12"), op.squash("log", b"1", b"late"), op.remove("log", b"3")])
    assert store.run("a", [op.remove("log", b"3"), op.tail("log")])[1] == [b"12", b"4"]


def test_keys_lists_every_kind_under_every_tag_until_it_is_deleted(store):
    tags = [f"tag{number}" for number in range(12)]
    for tag in tags:
        store.run(tag, [op.put("a:value", b"v"), op.add("a:index", "x"), op.append("a:log", b"1")])
    for kind in ("value", "index", "log"):
        assert set(store.keys(kind)) == {(tag, f"a:{kind}") for tag in tags}
    for tag, key in contents(store):
        store.run(tag, [op.delete(key)])
    assert contents(store) == {}


def test_of_rival_commits_exactly_one_wins(store):
    def claim(number):
        with contextlib.suppress(StaleError):
            return store.run(
                "a", [op.expect("k", None), op.put("k", b"%d" % number), op.append("log", b"%d" % number)]
            )

    with ThreadPoolExecutor(8) as threads:
        assert sum(map(bool, threads.map(claim, range(24)))) == 1
    value, log = store.run("a", [op.get("k"), op.tail("log")])
    assert log == [value]


def test_pools_spread_over_a_cluster_and_export_from_it(cluster, cluster_url, sqlite_url):
    with Api(cluster_url) as api, Api(sqlite_url) as copy:
        for number in range(12):
            api.put(f"/v1/pools/p{number}", plain_pool(3))
            api.put(f"/v1/users/}}x{{/pools/p{number}/questions/own", {"text": "Mine?"})
            api.turn(api.start("}x{", f"p{number}", id=f"{{{number}}}"), "own")
        assert all(node.call("KEYS", "*:edition") for node in cluster[0])
        backup.export(api.store, file := io.BytesIO())
        backup.restore(copy.store, file)
        assert copy.get("/v1/users/}x{") == api.get("/v1/users/}x{")
        api.delete("/v1/users/}x{")
        assert "}x{" not in repr(contents(api.store))


def test_a_cluster_serves_other_pools_while_a_primary_is_down(cluster, cluster_url):
    nodes = cluster[0]
    with Api(cluster_url) as api:
        for number in range(12):
            api.put(f"/v1/pools/p{number}", plain_pool(3))
        sessions = [api.start(pool=f"p{number}") for number in range(12)]

        def statuses():
            return {
                api.send("PUT", f"{session}/turns/q0", {"useful": True}).status_code for session in sessions
            }

        nodes[2].kill()
        try:
            nodes[0].call("SCRIPT", "FLUSH")
            assert statuses() == {200, 503}
        finally:
            nodes[2].start()
        wait_until(lambda: statuses() == {200})
        assert all(api.counts(f"/v1/pools/p{number}") == {"q0": (1, 1, 1)} for number in range(12))


def test_one_node_of_a_cluster_is_not_taken_for_a_server(cluster):
    with Api(cluster[0][0].url) as api:
        problems = [api.send("GET", f"/v1/pools/p{number}").text for number in range(8)]
    assert any("redis+cluster://" in problem for problem in problems)


def test_a_session_goes_on_after_a_sentinel_failover(tmp_path):
    with topologies.watched(tmp_path) as (primary, replica, url), Api(url) as api:
        api.put("/v1/pools/p", plain_pool(3))
        session = api.start()
        api.turn(session, "q0")
        wait_until(lambda: any(replica.call("KEYS", "*:learning")))
        primary.kill()
        api.get(session, status=503)
        wait_until(lambda: api.send("PUT", f"{session}/turns/q1", {"useful": False}).status_code == 200)
        assert replica.call("INFO")["role"] == "master"
        assert api.counts() == {"q0": (1, 1, 1), "q1": (1, 1, 0)}


def test_a_unix_socket_and_a_password(tmp_path_factory):
    folder = tmp_path_factory.mktemp("u")
    with Redis(folder, f"unixsocket {folder}/s", "user app on >p@ss ~asknext:* +@all"):
        with Api(f"unix://app:p%40ss@{folder}/s") as api:
            assert api.put("/v1/pools/p", plain_pool(3))["questions"] == 3
        with Api(f"unix://app:hunter2@{folder}/s") as api:
            detail = api.get("/readyz", status=503)["detail"]
    assert detail == "Redis refuses the store's user name or password."


@pytest.mark.parametrize(
    "url",
    [
        "mysql://a:hunter2@127.0.0.1",
        "hunter2",
        "redis://:hunter2@127.0.0.1:x",
        "redis+sentinel://:hunter2@127.0.0.1",
    ],
)
def test_a_bad_url_is_refused_without_being_repeated(url):
    with pytest.raises(InvalidError) as refusal:
        open_store(url)
    assert refusal.value.field == "store"
    assert "hunter2" not in str(refusal.value)


def test_the_data_folder_is_private(tmp_path, monkeypatch):
    monkeypatch.setenv("ASKNEXT_HOME", str(home := tmp_path / "new" / "home"))
    with Api(None) as api:
        api.put("/v1/pools/p", plain_pool(3))
        modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in [home, *home.iterdir()]}
    assert modes.pop("home") == 0o700
    assert set(modes.values()) == {0o600}
