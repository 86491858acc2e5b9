"""Kill the service and Redis under concurrent writers, then count what was kept.

The long run: python -m tests.support.faults --kills 60
"""

import argparse
import contextlib
import itertools
import os
import random
import signal
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import requests

from tests.support.api import plain_pool
from tests.support.processes import Redis, Server, wait_until

_WRITERS, _QUESTIONS = 6, 12


class Writer:
    """Plays sessions, sending each call until it is acknowledged, and remembers what was."""

    def __init__(self, url, number):
        self.url, self.number, self.chance = url, number, random.Random(number)
        self.sessions, self.acknowledged, self.repeated = {}, 0, 0

    def call(self, method, path, body=None):
        def attempt():
            with contextlib.suppress(requests.RequestException):
                reply = requests.request(method, self.url + path, json=body, timeout=30)
                if reply.status_code != 503:
                    assert reply.ok, reply.text
                    return reply.json()
            self.repeated += 1
            return None

        return wait_until(attempt)

    def play(self, stop):
        while not stop.is_set():
            name = f"{self.number}-{len(self.sessions)}"
            self.call("POST", "/v1/sessions", {"id": name, "user": f"user{self.number % 3}", "pool": "p"})
            turns = self.sessions[name] = {}
            for _ in range(10):
                self._move(name, turns)
                self.acknowledged += 1

    def _move(self, name, turns):
        question = f"q{self.chance.randrange(_QUESTIONS)}"
        path = f"/v1/sessions/{name}/turns/{question}"
        if question in turns and self.chance.random() < 0.3:
            self.call("DELETE", path)
            del turns[question]
        else:
            reply = {
                "answer": self.chance.choice(["yes", "no"]),
                "useful": self.chance.choice([True, False, None]),
            }
            self.call("PUT", path, reply)
            turns[question] = reply


def run(folder, kills, on_redis=True):
    """The figures of one run. `lost`, `doubled` and `miscounted` should be 0."""
    with contextlib.ExitStack() as stack:
        redis = stack.enter_context(Redis(folder / "redis", *Redis.DURABLE)) if on_redis else None
        server = stack.enter_context(Server(folder / "server", redis and redis.url))
        writers, stop = [Writer(server.url, number) for number in range(_WRITERS)], threading.Event()
        writers[0].call("PUT", "/v1/pools/p", plain_pool(_QUESTIONS))
        with ThreadPoolExecutor(_WRITERS) as threads:
            playing = [threads.submit(writer.play, stop) for writer in writers]
            try:
                killed = _kill_in_turn(server, redis, kills, writers)
            finally:
                stop.set()
            for each in playing:
                each.result()
        return {"kills": dict(killed), **_recount(writers)}


def _kill_in_turn(server, redis, kills, writers):
    def progress():
        return sum(writer.acknowledged for writer in writers)

    killed, chance = Counter(), random.Random(0)
    targets = ["worker", "redis", "master", "redis", "all"] if redis else ["worker", "master", "all"]
    for target in itertools.islice(itertools.cycle(targets), kills):
        enough = progress() + chance.randint(10, 60)
        wait_until(lambda enough=enough: progress() >= enough)
        if target == "worker":
            os.kill(chance.choice(wait_until(server.workers)), signal.SIGKILL)
        if target == "master":
            server.process.kill()
            time.sleep(0.2)  # its workers go on for a moment
        down = {"worker": [], "redis": [redis], "master": [server], "all": [redis, server]}[target]
        for process in filter(None, down):
            process.kill()
        for process in filter(None, down):
            process.start()
        killed[target] += 1
    return killed


def _recount(writers):
    figures, recount = Counter(lost=0, doubled=0), Counter()
    for writer in writers:
        figures.update(acknowledged=writer.acknowledged, repeated=writer.repeated)
        for name, expected in writer.sessions.items():
            turns = writer.call("GET", f"/v1/sessions/{name}")["turns"]
            kept = {turn["question"]: {"answer": turn["answer"], "useful": turn["useful"]} for turn in turns}
            lost = sum(kept.get(question) != expected.get(question) for question in kept | expected)
            figures.update(lost=lost, doubled=len(turns) - len(kept))
            for question, reply in kept.items():
                recount[question, "asked"] += 1
                recount[question, "rated"] += reply["useful"] is not None
                recount[question, "useful"] += bool(reply["useful"])
    reports = [
        writers[0].call("GET", "/v1/pools/p/report")["questions"] for _ in range(6)
    ]  # from either worker
    rows = itertools.product(itertools.chain(*reports), ("asked", "rated", "useful"))
    return {**figures, "miscounted": sum(row[name] != recount[row["question"], name] for row, name in rows)}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=60)
    parser.add_argument("--sqlite", action="store_true")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        print(result := run(Path(scratch), arguments.kills, not arguments.sqlite))
    raise SystemExit(bool(result["lost"] or result["doubled"] or result["miscounted"]))
