"""What a turn and an outcome cost as a pool's outcomes grow."""

import contextlib
import statistics
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from asknext import limits
from asknext_api.persistence import keys, outcome_log
from asknext_api.stores import open_store
from asknext_api.stores.base import Store, get
from asknext_client import Client
from benchmarks.speed.shapes import made_pool
from benchmarks.speed.timing import Rows, milliseconds
from tests.support.outcomes import fill_log, log_of
from tests.support.processes import Redis, Server

_QUESTIONS, _CAUSES, _TURNS = 50, 20, 8
_SESSIONS = 1_200  # enough to pass the limit on cases, which brings a trim and a refit
_TRIMMED = 1_000
_YES, _NO = 0, 1  # the codes of those answers
_P_YES = np.random.default_rng(0).beta(0.5, 0.5, (_CAUSES, _QUESTIONS))


def outcomes(folder: Path) -> Rows:
    """Milliseconds over HTTP, for one client and one worker. A session is eight turns and an outcome."""
    yield (
        "Store",
        "Outcomes",
        "Turn, mean",
        "median",
        "worst",
        "Outcome, mean",
        "median",
        "worst",
        "Cold start",
        "Trim of 1,000",
    )
    with Redis(folder / "redis") as redis:
        for kind in ("Redis", "SQLite"):
            for number, stored in enumerate((1_000, limits.CASES)):
                url = f"{redis.url}/{number}" if kind == "Redis" else f"sqlite://{folder}/{number}.sqlite3"
                yield kind, stored, *_measure(folder / "server", url, stored)


def _measure(folder: Path, url: str, stored: int) -> Iterator[float]:
    with contextlib.closing(open_store(url)) as store:
        with Server(folder, url, workers=1) as server, Client(server.url) as client:
            causes = [{"id": f"h{cause}"} for cause in range(_CAUSES)]
            client.put_pool("pool", made_pool(_QUESTIONS) | {"hypotheses": causes})
        fill_log(store, "pool", _cases(stored))
        with Server(folder, url, workers=1) as server, Client(server.url, timeout=300) as client:
            cold_start = milliseconds(lambda: client.start("first", "pool"))
            for times in _play(client):
                yield from (statistics.mean(times), statistics.median(times), max(times))
        yield cold_start
        yield _trim(store)


def _cases(count: int) -> Iterator[tuple[str, dict[int, int]]]:
    rng = np.random.default_rng(1)
    for cause in rng.integers(_CAUSES, size=count).tolist():
        asked = rng.permutation(_QUESTIONS)[:_TURNS]
        codes = np.where(rng.random(_TURNS) < _P_YES[cause, asked], _YES, _NO)
        yield f"h{cause}", dict(zip(asked.tolist(), codes.tolist(), strict=True))


def _play(client: Client) -> tuple[list[float], list[float]]:
    """The time of each turn, and of each outcome."""
    rng, turns, conclusions = np.random.default_rng(2), [], []
    for number, cause in enumerate(rng.integers(_CAUSES, size=_SESSIONS).tolist()):
        session = client.start(f"user{number}", "pool").id
        for question in rng.permutation(_QUESTIONS)[:_TURNS].tolist():
            answer = "yes" if rng.random() < _P_YES[cause, question] else "no"
            turns.append(milliseconds(partial(client.answer, session, f"q{question}", answer)))
        conclusions.append(milliseconds(partial(client.set_outcome, session, f"h{cause}")))
    return turns, conclusions


def _trim(store: Store) -> float:
    """The time of the one batch that drops the oldest outcomes, for which the store does nothing else."""
    partition = keys.pool_partition("pool")
    [mark] = store.run(partition, [get(keys.OUTCOMES_MARK)])
    batch = outcome_log.trimming(log_of(store, "pool")[:_TRIMMED], mark)
    return milliseconds(lambda: store.run(partition, batch))
