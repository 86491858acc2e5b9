"""Learning from outcomes: sessions obey `done`, tell their true cause, and rate nothing."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from asknext.pools.spec import Case, Hypothesis, PoolSpec, Question, hypothesis_ids
from asknext.state.pool import Pool
from asknext_lab import Contender, Engine, Habits, Leanings, Population, Reality, transcripts
from asknext_lab.truths import Cases, CaseTruths, cases_of
from asknext_lab.users.tastes import DrawnTastes
from benchmarks.diagnosis.tables import Split, play, split

_SEEDS = 3
_TURNS = 10
_LONGEST_SESSION = 30  # of a seeded pool's, if `done` does not come sooner


def from_nothing(data: Path) -> None:
    """Accuracy after 10 questions of a pool that starts with no likelihoods, by outcomes; and meanwhile."""
    marks = (100, 250, 500, 1_000)
    _print_row("", [*marks, "meanwhile", "questions", "imported"])
    for name in ("soybean:no", "mushroom", "awa"):
        table = split(data, name)
        spec = table.pool.revision.spec
        listed = [Hypothesis(cause) for cause in hypothesis_ids(spec)]
        blank = Pool.of(replace(spec, cases=[], hypotheses=listed))
        runs = [list(_curve(blank, table, marks, _TURNS, seed)) for seed in range(_SEEDS)]
        _print_row(name, [*np.mean(runs, axis=0), _accuracy(table.pool, table.cases)])


def from_a_quarter(data: Path) -> None:
    """The same, for a pool that starts with a quarter of its cases."""
    marks = (0, 100, 300, 1_000, 2_000)
    _print_row("", [*marks, "meanwhile", "questions", "imported"])
    tables = {name: split(data, name) for name in ("soybean:no", "soybean", "mz4", "mushroom")}
    for name, table in (tables | {"versions": _versions()}).items():
        spec, runs = table.pool.revision.spec, []
        listed = [Hypothesis(cause) for cause in hypothesis_ids(spec)]
        for seed in range(_SEEDS):
            quarter = np.random.default_rng(seed).permutation(len(spec.cases))[: len(spec.cases) // 4]
            seeded = Pool.of(replace(spec, cases=[spec.cases[at] for at in quarter], hypotheses=listed))
            runs.append(list(_curve(seeded, table, marks, _LONGEST_SESSION, seed)))
        _print_row(name, [*np.mean(runs, axis=0), _accuracy(table.pool, table.cases)])


def _curve(pool: Pool, table: Split, marks: Sequence[int], turns: int, seed: int) -> Iterator[float]:
    """Test accuracy after each number of outcomes, then the sessions' own accuracy and their mean length."""
    engine, rng = Engine(pool, Contender()), np.random.default_rng(seed)
    training = cases_of(table.pool, table.pool.revision.spec.cases)
    right: list[bool] = []
    lengths: list[int] = []
    for before, mark in zip([0, *marks], marks, strict=False):
        rows = rng.integers(len(training.causes), size=mark - before)
        drawn = Cases(training.causes[rows], training.answers[rows], training.known[rows])
        truths, tastes = CaseTruths(pool, drawn, Reality(), rng), DrawnTastes(pool, Leanings(), rng)
        population = Population(pool, truths, tastes, Habits(rates=0, tells_outcome=1))
        for told in transcripts(population, engine, len(rows), turns, seed, wave=1):
            right.extend(told.leader[-1] == told.causes)
            lengths.extend((told.questions >= 0).sum(axis=0))
        yield _accuracy(engine.model.pool, table.cases)
    yield float(np.mean(right))
    yield float(np.mean(lengths))


def _accuracy(pool: Pool, cases: Cases) -> float:
    played = play(Split(pool, cases), _TURNS)
    return float(np.concatenate([told.leader[-1] == told.causes for told in played]).mean())


def _versions() -> Split:
    """The cause is that client and server versions differ, or something else. Six more questions are idle."""
    rng = np.random.default_rng(0)
    questions = [Question(f"{side} version?", side, answers=("1", "2", "3")) for side in ("client", "server")]
    questions += [Question(f"Idle {number}?", f"idle{number}") for number in range(6)]

    def draw() -> Case:
        client, differ = int(rng.integers(3)), bool(rng.integers(2))
        server = (client + differ * int(rng.integers(1, 3))) % 3
        idle = {f"idle{number}": bool(rng.integers(2)) for number in range(6)}
        return Case(
            "differ" if differ else "other", {"client": f"{client + 1}", "server": f"{server + 1}", **idle}
        )

    pool = Pool.of(PoolSpec(questions=questions, cases=[draw() for _ in range(400)]))
    return Split(pool, cases_of(pool, [draw() for _ in range(400)]))


def _print_row(name: str, cells: Sequence[object]) -> None:
    texts = (f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in cells)
    print(f"{name:12}" + "".join(f"{text:>11}" for text in texts), flush=True)
