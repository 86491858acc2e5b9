"""Real Redis servers and real `asknext serve`, each on a private port."""

import contextlib
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import redis
import requests

ASKNEXT = str(Path(sys.executable).with_name("asknext"))


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(condition, seconds=60):
    """Return the condition's first true value. While it cannot connect, it counts as false."""
    deadline = time.monotonic() + seconds
    while True:
        with contextlib.suppress(OSError, redis.RedisError):
            if value := condition():
                return value
        assert time.monotonic() < deadline, f"still not true after {seconds} seconds"
        time.sleep(0.02)


def environment(**variables):
    """This process's environment, without the developer's own asknext settings."""
    return {name: value for name, value in os.environ.items() if not name.startswith("ASKNEXT_")} | variables


class Process:
    """A program in a process group of its own, which can be killed and started again."""

    def __init__(self, folder, command, variables=None):
        self.folder, self.command, self.variables = Path(folder), command, variables
        self.folder.mkdir(parents=True, exist_ok=True)
        self.log = self.folder / "output.log"

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()

    def start(self):
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                self.command,
                cwd=self.folder,
                env=self.variables,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        try:
            wait_until(self._started)
        except BaseException:
            self.kill()
            raise
        return self

    def kill(self):
        """`kill -9`, for its children too."""
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def _started(self):
        assert self.process.poll() is None, self.log.read_text()
        return self.ready()


class Redis(Process):
    """`settings` are lines of redis.conf."""

    DURABLE = ("appendonly yes", "appendfsync always")

    def __init__(self, folder, *settings, sentinel=False):
        program = shutil.which("redis-server")
        assert program, "redis-server is missing: `./run test` installs it"
        super().__init__(folder, [program, "redis.conf", *(["--sentinel"] if sentinel else [])])
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        lines = [f"port {self.port}", "bind 127.0.0.1", *([] if sentinel else ['save ""']), *settings]
        (self.folder / "redis.conf").write_text("\n".join(lines) + "\n")

    def call(self, *command):
        with redis.Redis.from_url(self.url, socket_timeout=10, protocol=2) as client:
            return client.execute_command(*command)

    def ready(self):
        return self.call("PING")


class Server(Process):
    """`asknext serve`, on SQLite in `folder` unless a store is named."""

    def __init__(self, folder, store=None, *options, token=None, workers=2):
        self.port, self.token, self.store = free_port(), token, store
        self.url = f"http://127.0.0.1:{self.port}"
        variables = environment(
            ASKNEXT_HOME=str(Path(folder, "home")),
            ASKNEXT_STORE=store or "",
            ASKNEXT_TOKEN=token or "",
            TMPDIR=str(folder),
        )
        command = [ASKNEXT, "serve", "--port", str(self.port), "--workers", str(workers), *options]
        super().__init__(folder, command, variables)

    def ready(self):
        return requests.get(f"{self.url}/healthz", timeout=10).ok

    def workers(self):
        """The ids of the workers that run now."""
        listed = subprocess.run(["ps", "-A", "-o", "pid=,ppid="], capture_output=True, text=True, check=True)
        rows = (map(int, line.split()) for line in listed.stdout.splitlines())
        return [child for child, parent in rows if parent == self.process.pid]
