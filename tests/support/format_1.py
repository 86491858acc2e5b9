"""Makes the fixtures of format 1, which every later release must open: python -m tests.support.format_1

Once that format has been released, they are never made again.
"""

import gzip
import json
import tempfile
from pathlib import Path

from asknext_api.persistence import backup
from tests.support.api import PRINTER, Api, plain_pool, suggested
from tests.support.processes import Redis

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


def _make(scratch):
    FOLDER.mkdir(exist_ok=True)
    with Api(f"sqlite://{scratch}/store") as api, (FOLDER / "export.jsonl.gz").open("wb") as file:
        token = fill(api)
        backup.export(api.store, file)
    (FOLDER / "store.sqlite3.gz").write_bytes(gzip.compress((scratch / "store").read_bytes()))
    with Redis(scratch) as redis, Api(redis.url) as api:
        with (FOLDER / "export.jsonl.gz").open("rb") as file:
            backup.restore(api.store, file)
        commands = [_command(redis, key) for key in sorted(redis.call("KEYS", "*"))]
    (FOLDER / "redis.json").write_text(json.dumps(commands, indent=0) + "\n")
    (FOLDER / "token.txt").write_text(token)


def _command(redis, key):
    """The command that makes a key, in Latin-1. Unlike an RDB file, it suits every version of Redis."""
    kind = redis.call("TYPE", key)
    if kind == b"string":
        words = [b"SET", key, redis.call("GET", key)]
    elif kind == b"list":
        words = [b"RPUSH", key, *redis.call("LRANGE", key, 0, -1)]
    else:
        words = [b"ZADD", key, *(word for name in redis.call("ZRANGE", key, 0, -1) for word in (b"0", name))]
    return [word.decode("latin-1") for word in words]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        _make(Path(folder))
