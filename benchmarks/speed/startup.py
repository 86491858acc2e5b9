"""How soon the commands answer, in a terminal."""

import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path

from benchmarks.speed.shapes import made_pool
from benchmarks.speed.timing import Rows
from tests.support.processes import ASKNEXT, environment

_REPEATS = 11
_PROMPT = "   > "


def startup(folder: Path) -> Rows:
    """Milliseconds until the command's first question or its help is on the screen, beside bare imports."""
    variables = environment(
        ASKNEXT_HOME=str(folder), PYTHONPYCACHEPREFIX=str(folder), PYTHONDONTWRITEBYTECODE=""
    )

    def until(expected: str, *command: str) -> float:
        return statistics.median(_wait_for(expected, command, folder, variables) for _ in range(_REPEATS))

    (folder / "large.json").write_text(json.dumps(made_pool(1_000)))
    yield "Command", "Time", "Floor", "Its time", "× the floor"
    by_floor: dict[str, list[tuple[str, ...]]] = {
        "click": [("Usage", "--help")],
        "numpy, flask, requests": [
            (_PROMPT, "chat", "outage"),
            (_PROMPT, "chat", "decide", "--goal", "a new job"),
            (_PROMPT, "chat", "large.json"),
        ],
    }
    for imports, commands in by_floor.items():
        floor = until("ready", sys.executable, "-c", f"import {imports}; print('ready')")
        for expected, *arguments in commands:
            taken = until(expected, ASKNEXT, *arguments)
            yield (
                f"`asknext {' '.join(arguments)}`",
                taken,
                f"`import {imports}`",
                floor,
                taken / floor,
            )


def _wait_for(expected: str, command: Sequence[str], folder: Path, variables: dict[str, str]) -> float:
    screen, terminal = os.openpty()
    started, shown = time.perf_counter(), b""
    child = subprocess.Popen(command, stdin=terminal, stdout=terminal, cwd=folder, env=variables)
    os.close(terminal)
    while expected.encode() not in shown:
        shown += os.read(screen, 65_536)
    elapsed = time.perf_counter() - started
    child.kill()
    child.wait()
    os.close(screen)
    return 1000 * elapsed
