"""The wheel and its declared dependencies hold all that the commands need."""

import subprocess
import sys
from pathlib import Path

from tests.support.processes import Server, environment

ROOT = Path(__file__).parents[1]


def test_chat_serve_and_simulate_run_from_the_wheel(tmp_path):
    def run(*command, typed=""):
        variables = environment(ASKNEXT_HOME=str(tmp_path / "home"))
        done = subprocess.run(
            command, cwd=tmp_path, env=variables, input=typed, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    run("uv", "build", "--wheel", "--out-dir", tmp_path, ROOT)
    run("uv", "venv", "--python", sys.executable, "venv")
    run("uv", "pip", "install", "--python", "venv", "--no-deps", *tmp_path.glob("*.whl"))
    run("uv", "export", "--project", ROOT, "--frozen", "--no-dev", "--no-emit-project", "-o", "locked.txt")
    run("uv", "pip", "install", "--python", "venv", "--no-deps", "-r", "locked.txt")
    assert run("venv/bin/python", "-c", "import asknext; print(asknext.__file__)").startswith(str(tmp_path))

    installed = str(tmp_path / "venv/bin/asknext")
    assert "sn-q" in run(installed, "simulate", "decide", "--users", "20", "--report", "report.html")
    server = Server(tmp_path / "server", workers=1)
    server.command[0] = installed
    with server:
        run(installed, "chat", "--url", server.url, "--user", "me", typed="y\ny\n")
        assert '"rated": 1' in run(installed, "pools", "report", "decide", "--json", "--url", server.url)
