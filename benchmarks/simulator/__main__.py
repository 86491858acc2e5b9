"""The simulator's speed beside bandit libraries, its growth to a million users, and what waves cost.

python -m benchmarks.simulator [speed] [scale] [waves] [--data FOLDER]
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from asknext_lab import Estimate, Scenario, Stage, Visitors, load_scenarios, simulate
from benchmarks.simulator.peers import PEERS, TURNS

WORLD = Path(__file__).with_name("world.yaml")
USERS = 1_000_000
PEER_USERS = {"MABWiser": 30_000, "Vowpal Wabbit": 1_000}  # so that each runs for a good many seconds


class Timed(NamedTuple):
    """A process from its start to its exit."""

    output: str
    seconds: float
    cpu_seconds: float
    megabytes: float


def timed(*command: object) -> Timed:
    """Run a command with one thread for its arithmetic."""
    threads = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    start = time.perf_counter()
    with tempfile.TemporaryFile("w+") as output:
        process = subprocess.Popen(list(map(str, command)), stdout=output, env=os.environ | threads)
        _, process.returncode, usage = os.wait4(process.pid, 0)
        if process.returncode:
            sys.exit(f"{command} failed.")
        output.seek(0)
        megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        return Timed(output.read(), time.perf_counter() - start, usage.ru_utime + usage.ru_stime, megabytes)


@cache
def asknext(users: int) -> Timed:
    """One run of `asknext simulate`."""
    program = Path(sys.executable).with_name("asknext")
    return timed(program, "simulate", WORLD, "--users", users, "--runs", 1, "--jobs", 1, "--json")


def likes(users: int) -> np.typing.NDArray[np.int8]:
    """What the first people of that run would say to every question."""
    [scenario] = load_scenarios(WORLD)
    seed, people, none = scenario.seeds[0], np.arange(users), np.full(users, -1)
    population, who = Stage(scenario)(seed), Visitors.of(seed, people, people, 0)
    questions = [np.full(users, at) for at in range(len(population.pool))]
    columns = [who.chance(population.tastes(who, each, none, none), "useful", each) for each in questions]
    return np.array(columns, dtype=np.int8).T


def speed() -> None:
    """Turns a second, start-up included. The last column gives the peer its start-up for free."""
    print(
        "| | Users | Useful rate | Seconds | CPU seconds | Turns a CPU second | asknext's lead | At least |"
    )
    print("|---|---|---|---|---|---|---|---|")
    ours = asknext(USERS)
    [comparison] = json.loads(ours.output)["comparisons"]
    our_rate = USERS * TURNS / ours.cpu_seconds

    def show(name: str, users: int, useful: float, run: Timed, leads: str) -> None:
        times = f"{run.seconds:.1f} | {run.cpu_seconds:.1f} | {users * TURNS / run.cpu_seconds:,.0f}"
        print(f"| {name} | {users:,} | {useful:.3f} | {times} | {leads} |", flush=True)

    show("asknext, sn-q", USERS, comparison["standings"]["sn-q"]["figures"]["useful_rate"]["mean"], ours, "|")
    with tempfile.TemporaryDirectory() as folder:
        for name in PEERS:
            users, table = PEER_USERS[name.partition(",")[0]], Path(folder, "likes.npy")
            np.save(table, likes(users))
            run = timed(sys.executable, "-m", "benchmarks.simulator.peers", name, table)
            useful, playing = map(float, run.output.split())
            leads = (our_rate * seconds / users / TURNS for seconds in (run.cpu_seconds, playing))
            show(name, users, useful, run, " | ".join(f"{lead:.0f}×" for lead in leads))


def scale() -> None:
    """Time and peak memory as the users grow."""
    print("| Users | Seconds | CPU seconds | CPU µs a turn | Peak MB |\n|---|---|---|---|---|")
    for users in (USERS // 10, USERS // 4, USERS):
        _, seconds, cpu, megabytes = asknext(users)
        print(
            f"| {users:,} | {seconds:.1f} | {cpu:.1f} | {cpu / users / TURNS * 1e6:.2f} | {megabytes:.0f} |"
        )


def waves(data: Path | None) -> None:
    """The useful rate in growing waves and in waves of one, on the same users."""
    scenarios = [*load_scenarios(WORLD, runs=10), *load_scenarios(WORLD, users=5_000, runs=2)]
    if data:
        jester = str(data / "jester.csv.gz")
        scenarios.append(Scenario(title="jester", ratings=jester, like=5, runs=10, policies=("sn-q",)))
    print("| | Users | Runs | Waves of one | Growing waves | Change, % |\n|---|---|---|---|---|---|")
    for each in scenarios:
        single, growing = (
            np.array(simulate(replace(each, wave=wave)).standings["sn-q"].runs["useful_rate"])
            for wave in (1, None)
        )
        figures = " | ".join(
            str(Estimate.of(runs)) for runs in (single, growing, 100 * (growing / single - 1))
        )
        print(f"| {each.title} | {each.users:,} | {each.runs} | {figures} |", flush=True)


def main() -> None:
    """Print the tables that are asked for, or all."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help="speed, scale or waves")
    parser.add_argument("--data", type=Path, help="a folder with jester.csv.gz")
    options = parser.parse_args()
    parts: dict[str, Callable[[], None]] = {
        "speed": speed,
        "scale": scale,
        "waves": lambda: waves(options.data),
    }
    if unknown := set(options.parts) - parts.keys():
        parser.error(f"there is no part {unknown.pop()!r}")
    for name in options.parts or parts:
        parts[name]()
        print()


if __name__ == "__main__":
    main()
