"""Putting a server under load with wrk."""

import json
import random
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import requests

from asknext_client import Client
from tests.support.processes import Process, environment, free_port

TURNS = 10  # of a session
_CONNECTIONS = 16
_UNDER_WAY = 64  # sessions at any moment


class Load(NamedTuple):
    """What wrk measured."""

    rate: float  # requests a second
    p99: float  # milliseconds


class Rival(Process):  # type: ignore[misc]
    """One of `rivals.MODELS` under gunicorn, with the two gevent workers that asknext has."""

    def __init__(self, folder: Path, name: str, questions: int, store: str) -> None:
        address = f"127.0.0.1:{free_port()}"
        self.url = f"http://{address}"
        app = f"benchmarks.speed.rivals:create_app({name!r}, {questions}, {store!r})"
        options = ["-w", "2", "-k", "gevent", "-b", address, "--no-control-socket"]
        variables = environment(PYTHONPATH=str(Path(__file__).parents[2]), OPENBLAS_NUM_THREADS="1")
        super().__init__(folder, [sys.executable, "-m", "gunicorn", *options, app], variables)

    def ready(self) -> bool:
        return requests.get(self.url, timeout=60).status_code == 404


def start_sessions(url: str, pool: str, users: Sequence[str]) -> list[str]:
    """The ids of new sessions, one for each user."""

    def start(some: Sequence[str]) -> list[str]:
        with requests.Session() as http:
            http.trust_env = False
            return [
                http.post(f"{url}/v1/sessions", json={"user": user, "pool": pool}).json()["id"]
                for user in some
            ]

    with ThreadPoolExecutor(4) as threads:
        return [session for some in threads.map(start, [users[at::4] for at in range(4)]) for session in some]


def turns_of(sessions: Sequence[str], questions: int) -> list[tuple[str, str, str, bool]]:
    """Ten new turns for each session, interleaved: session, question, answer and rating."""
    dice = random.Random(0)
    asked = {session: dice.sample(range(questions), TURNS) for session in sessions}
    return [
        (session, f"q{asked[session][turn]}", dice.choice(["yes", "no"]), dice.random() < 0.4)
        for first in range(0, len(sessions), _UNDER_WAY)
        for turn in range(TURNS)
        for session in sessions[first : first + _UNDER_WAY]
    ]


def play(client: Client, sessions: Sequence[str], questions: int) -> None:
    """Send those turns one at a time."""
    for session, question, answer, useful in turns_of(sessions, questions):
        client.answer(session, question, answer, useful=useful)


def load(folder: Path, url: str, sessions: Sequence[str], questions: int, seconds: int) -> Load:
    """Send those turns over 16 connections for some seconds. Any failed request fails the run."""
    lines = (
        f"/v1/sessions/{session}/turns/{question} {json.dumps({'answer': answer, 'useful': useful})}\n"
        for session, question, answer, useful in turns_of(sessions, questions)
    )
    (folder / "turns").write_text("".join(lines))
    script = Path(__file__).with_name("turns.lua")
    command = ["wrk", "-t1", f"-c{_CONNECTIONS}", f"-d{seconds}s", "--timeout=30s", f"-s{script}", url]
    said = subprocess.run(
        [*command, str(folder / "turns")], capture_output=True, text=True, check=True
    ).stdout
    rate, p99, failures = map(float, said.splitlines()[-1].split())
    if failures:
        raise RuntimeError(f"{failures:.0f} requests to {url} failed")
    return Load(rate, p99)
