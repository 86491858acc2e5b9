"""How soon the commands answer, in a terminal."""

import json
import sys
from pathlib import Path

import pexpect

from benchmarks.speed.shapes import made_pool
from benchmarks.speed.timing import Rows, milliseconds
from tests.support.processes import ASKNEXT, environment

_REPEATS = 11
_PROMPT = "y yes"


def startup(folder: Path) -> Rows:
    """Milliseconds until the command's first question or its help is on the screen, beside bare imports."""
    variables = environment(
        ASKNEXT_HOME=str(folder), PYTHONPYCACHEPREFIX=str(folder), PYTHONDONTWRITEBYTECODE=""
    )

    def until(expected: str, *command: str) -> float:
        children = []

        def run() -> None:
            children.append(pexpect.spawn(command[0], list(command[1:]), env=variables, cwd=folder))
            children[-1].expect_exact(expected)

        times = []
        for _ in range(_REPEATS):
            times.append(milliseconds(run))
            children[-1].close(force=True)
        return sorted(times)[_REPEATS // 2]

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
            time = until(expected, ASKNEXT, *arguments)
            yield (
                f"`asknext {' '.join(arguments)}`",
                time,
                f"`import {imports}`",
                floor,
                time / floor,
            )
