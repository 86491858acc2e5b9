"""Full turns over HTTP under load, beside the floor and the peers on the same Redis."""

import itertools
import statistics
from collections.abc import Callable, Sequence
from pathlib import Path

from asknext_client import Client
from benchmarks.speed.load import TURNS, Load, Rival, load, start_sessions
from benchmarks.speed.shapes import made_pool
from benchmarks.speed.timing import Rows
from tests.support.processes import Redis, Server

_ROUNDS = 3
_SECONDS = 4
_MOST_RATE = 4_000  # turns a second for which sessions are made ready
_SESSIONS = _MOST_RATE * _SECONDS // TURNS
_PRIVATE_POOLS = 10_000
_STORED_SESSIONS = 100_000

_numbers = itertools.count()


def shared(folder: Path) -> Rows:
    """One hot shared pool. The servers take turns, and each figure is the median of three rounds."""
    yield "Pool", "Server", "Turns/s", "Share of the floor", "p99, ms", "× the floor's"
    with (
        Redis(folder / "redis", *Redis.DURABLE) as redis,
        Server(folder / "on-redis", redis.url) as on_redis,
        Server(folder / "on-sqlite") as on_sqlite,
    ):
        for questions in (100, 1_000, 10_000, 50_000):
            rounds = {"asknext": _asknext(folder, on_redis.url, questions)}
            if questions == 1_000:
                rounds["asknext, 100 hypotheses"] = _asknext(folder, on_redis.url, questions, 100)
                rounds["asknext on SQLite"] = _asknext(folder, on_sqlite.url, questions)
                rounds |= {
                    peer: _rival(folder, redis.url, questions, peer) for peer in ("MABWiser", "Vowpal Wabbit")
                }
            for row in _beside_floor({"floor": _rival(folder, redis.url, questions, "floor")} | rounds):
                yield f"{questions:,} questions", *row


def crowded(folder: Path) -> Rows:
    """Whether what else a store holds slows a turn down, at 100 questions."""
    yield "Server", "Turns/s", "Share of the floor", "p99, ms", "× the floor's"
    with (
        Redis(folder / "empty", *Redis.DURABLE) as empty,
        Redis(folder / "full", *Redis.DURABLE) as full,
        Server(folder / "on-empty", empty.url) as on_empty,
        Server(folder / "on-full", full.url) as on_full,
        Client(on_full.url) as client,
    ):
        owners, pool = _users(_PRIVATE_POOLS), made_pool(100)
        for user in owners:
            client.put_pool("own", pool, user=user)
        hot = _asknext(folder, on_full.url, 100)
        start_sessions(on_full.url, "100x0", _users(_STORED_SESSIONS))
        turns = iter(range(0, _PRIVATE_POOLS, _SESSIONS))

        def private() -> Load:
            first = next(turns)
            sessions = start_sessions(on_full.url, "own", owners[first : first + _SESSIONS])
            return load(folder, on_full.url, sessions, 100, _SECONDS)

        yield from _beside_floor(
            {
                "floor": _rival(folder, empty.url, 100, "floor"),
                "asknext, a new store": _asknext(folder, on_empty.url, 100),
                f"asknext, {_STORED_SESSIONS:,} sessions stored": hot,
                f"asknext, a session each in {_PRIVATE_POOLS:,} private pools": private,
            }
        )


def _beside_floor(servers: dict[str, Callable[[], Load]]) -> Rows:
    rounds = [[measure() for measure in servers.values()] for _ in range(_ROUNDS)]
    medians = [Load(*map(statistics.median, zip(*loads, strict=True))) for loads in zip(*rounds, strict=True)]
    for name, (rate, p99) in zip(servers, medians, strict=True):
        yield name, rate, rate / medians[0].rate, p99, p99 / medians[0].p99


def _asknext(folder: Path, url: str, questions: int, hypotheses: int = 0) -> Callable[[], Load]:
    name = f"{questions}x{hypotheses}"
    with Client(url) as client:
        client.put_pool(name, made_pool(questions, hypotheses))
    return lambda: load(folder, url, start_sessions(url, name, _users(_SESSIONS)), questions, _SECONDS)


def _rival(folder: Path, store: str, questions: int, name: str) -> Callable[[], Load]:
    def measure() -> Load:
        with Rival(folder / "rival", name, questions, store) as rival:
            load(folder, rival.url, _users(_SESSIONS), questions, 2)  # until both workers are warm
            return load(folder, rival.url, _users(_SESSIONS), questions, _SECONDS)

    return measure


def _users(count: int) -> Sequence[str]:
    return [f"user-{next(_numbers)}" for _ in range(count)]
