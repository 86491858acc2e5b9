"""Each operation alone, from small pools to the limits, in the library and over HTTP."""

import contextlib
import itertools
import subprocess
import tracemalloc
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

import asknext
from asknext.criteria import CRITERIA
from asknext.policies import POLICIES
from asknext_client import Client
from benchmarks.speed.shapes import made_pool, word
from benchmarks.speed.timing import Rows, milliseconds
from tests.support.processes import ASKNEXT, Redis, Server

Pool = dict[str, Any]

# Questions, hypotheses and cases. Each has a neighbour ten times its size.
_SHAPES = [
    *[(questions, 0, 0) for questions in (10, 500, 5_000, 50_000)],
    *[(100, 100, 0), (1_000, 100, 0), (1_000, 1_000, 0), (10_000, 1_000, 0)],
    *[(300, 50, 10_000), (300, 50, 100_000)],
]
_REPEATS = 9


class Library:
    """The operations in process."""

    def load(self, pool: Pool) -> None:
        self.assistant = asknext.Assistant(pool)

    def edit(self, pool: Pool) -> None:
        self.assistant.edit(pool)

    def start(self, **choices: Any) -> None:
        self.session = self.assistant.start(**choices)
        self.next = self.session.suggestions()[0].question

    def turn(self) -> None:
        self.session.answer(self.next, "no", useful=True)
        self.next = self.session.suggestions()[0].question

    def report(self) -> None:
        self.assistant.report()

    def export(self, file: Path) -> None:
        self.assistant.save(file)


class Http:
    """The operations through the Python client, one call at a time."""

    def __init__(self, client: Client, server: Any) -> None:
        self.client, self.server = client, server

    def load(self, pool: Pool) -> None:
        self.client.put_pool("pool", pool)

    def edit(self, pool: Pool) -> None:
        self.client.put_question("pool", "q0", pool["questions"][0])

    def start(self, **choices: Any) -> None:
        self.session = self.client.start("me", "pool", **choices)

    def turn(self) -> None:
        self.session = self.client.answer(
            self.session.id, self.session.suggestions[0].question, "no", useful=True
        )

    def report(self) -> None:
        self.client.report("pool")

    def export(self, file: Path) -> None:
        subprocess.run([ASKNEXT, "export", file], env=self.server.variables, check=True, capture_output=True)


def operations(folder: Path) -> Rows:
    """Milliseconds. The floor is NumPy taking the best five of that many scores; MB is the load's peak."""
    yield (
        "Pool",
        "Through",
        "Load",
        "Edit",
        "Start",
        "First goal",
        "Goal",
        "Turn",
        "Report",
        "Export",
        "Floor",
        "MB",
    )
    Library().load(made_pool(10, 2, 10))  # imports are timed by `startup`
    asknext.Assistant(["warm up"]).start(goal="warm").view()
    with _doors(folder) as doors:
        for shape in _SHAPES:
            pool = made_pool(*shape)
            for name, door in doors.items():
                extra = [_floor(shape[0]), _peak_megabytes(pool)] if name == "library" else ["", ""]
                yield (
                    " × ".join(f"{size:,}" for size in shape if size),
                    name,
                    *_times(door, pool, folder),
                    *extra,
                )
                if isinstance(door, Http):
                    door.client.delete_pool("pool")


def choices(folder: Path) -> Rows:
    """Milliseconds for a turn under each criterion and policy."""
    shapes = [(100, 2), (100, 20), (1_000, 100), (10_000, 1_000)]
    yield "Choice", "Through", *(f"{questions:,} × {hypotheses:,}" for questions, hypotheses in shapes)
    options = [("criterion", name) for name in CRITERIA] + [("policy", name) for name in POLICIES]
    times: dict[tuple[str, str], list[float | str]] = {}
    with _doors(folder) as doors:
        for shape, through in itertools.product(shapes, ("library", "HTTP, Redis")):
            doors[through].load(made_pool(*shape))
            for field, name in options:
                fits = name != "diagnosticity" or shape[1] == 2
                if fits:
                    doors[through].start(**{field: name})
                times.setdefault((name, through), []).append(
                    milliseconds(doors[through].turn, 5) if fits else ""
                )
    for labels, row in times.items():
        yield *labels, *row


@contextlib.contextmanager
def _doors(folder: Path) -> Iterator[dict[str, Library | Http]]:
    with (
        Redis(folder / "redis", *Redis.DURABLE) as redis,
        Server(folder / "on-redis", redis.url) as on_redis,
        Server(folder / "on-sqlite") as on_sqlite,
        Client(on_redis.url, timeout=120) as to_redis,
        Client(on_sqlite.url, timeout=120) as to_sqlite,
    ):
        yield {
            "library": Library(),
            "HTTP, Redis": Http(to_redis, on_redis),
            "HTTP, SQLite": Http(to_sqlite, on_sqlite),
        }


def _times(door: Library | Http, pool: Pool, folder: Path) -> list[float]:
    edited = pool | {"questions": [pool["questions"][0] | {"text": "Reworded?"}, *pool["questions"][1:]]}
    goals = (f"{word(number)} {word(number + 1)}" for number in itertools.count())
    steps: list[tuple[Callable[[], object], int]] = [
        (lambda: door.load(pool), 1),
        (lambda: door.edit(edited), 1),
        (door.start, _REPEATS),
        (lambda: door.start(goal=next(goals)), 1),
        (lambda: door.start(goal=next(goals)), _REPEATS),
        (door.turn, _REPEATS),
        (door.report, 3),
        (lambda: door.export(folder / "export"), 1),
    ]
    return [milliseconds(*step) for step in steps]


def _floor(questions: int) -> float:
    scores = np.random.default_rng(0).random(questions)
    return milliseconds(lambda: np.argpartition(-scores, 5)[:5], _REPEATS)


def _peak_megabytes(pool: Pool) -> float:
    tracemalloc.start()
    asknext.Assistant(pool).start().view()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 2**20
