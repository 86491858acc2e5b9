"""What a turn and a session cost Redis, by its own counters."""

from pathlib import Path

from asknext_client import Client
from benchmarks.speed.load import TURNS, play, start_sessions
from benchmarks.speed.shapes import made_pool
from benchmarks.speed.timing import Rows
from tests.support.processes import Redis, Server

_SESSIONS = 200


def storage(folder: Path) -> Rows:
    """Ten-turn sessions, each by a new user, whose taste and indexes count as the session's."""
    yield (
        "Questions",
        "Round trips a turn",
        "Bytes sent a turn",
        "Bytes stored a session",
        "Bytes of learning",
    )
    for questions in (100, 1_000, 10_000):
        with (
            Redis(folder / "redis") as redis,
            Server(folder / "server", redis.url) as server,
            Client(server.url) as client,
        ):
            client.put_pool("pool", made_pool(questions))
            sessions = start_sessions(server.url, "pool", [f"user-{n}@example.com" for n in range(_SESSIONS)])
            before = redis.call("INFO", "all")
            play(client, sessions, questions)
            after = redis.call("INFO", "all")
            calls = after["cmdstat_evalsha"]["calls"] - before["cmdstat_evalsha"]["calls"]
            sent = sum(
                after[name] - before[name] for name in ("total_net_input_bytes", "total_net_output_bytes")
            )
            sizes = {key: redis.call("MEMORY", "USAGE", key, "SAMPLES", 0) for key in redis.call("KEYS", "*")}
            logs = [key for key in sizes if redis.call("TYPE", key) == b"list"]
            learning, revision = sum(map(sizes.pop, logs)), max(sizes.values())
            turns = _SESSIONS * TURNS
            yield (
                questions,
                calls / turns,
                sent // turns,
                (sum(sizes.values()) - revision) // _SESSIONS,
                learning,
            )
