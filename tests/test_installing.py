"""The wheel and its declared dependencies hold all that the commands need."""

import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

from tests.support.processes import Server, environment

ROOT = Path(__file__).parents[1]
UV = os.environ.get("UV", "uv")  # `uv run` says where it lies


def test_each_lower_bound_is_the_release_that_is_tested():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    packages = tomllib.loads((ROOT / "uv.lock").read_text(encoding="utf-8"))["package"]
    locked = {package["name"]: package["version"] for package in packages}
    extras = [each for extra in project["optional-dependencies"].values() for each in extra]
    for requirement in [*project["dependencies"], *extras]:
        name, bound = re.match(r"([\w-]+).*?>=([\d.]+)", requirement).groups()
        assert bound == locked[name], name


def test_chat_serve_and_simulate_run_from_the_wheel(tmp_path):
    def run(*command, typed=""):
        variables = environment(ASKNEXT_HOME=str(tmp_path / "home"))
        done = subprocess.run(
            command, cwd=tmp_path, env=variables, input=typed, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    run(UV, "build", "--wheel", "--out-dir", tmp_path, ROOT)
    run(UV, "venv", "--python", sys.executable, "venv")
    run(UV, "pip", "install", "--python", "venv", "--no-deps", *tmp_path.glob("*.whl"))
    run(UV, "export", "--project", ROOT, "--frozen", "--no-dev", "--no-emit-project", "-o", "locked.txt")
    run(UV, "pip", "install", "--python", "venv", "--no-deps", "-r", "locked.txt")
    assert run("venv/bin/python", "-c", "import asknext; print(asknext.__file__)").startswith(str(tmp_path))

    installed = str(tmp_path / "venv/bin/asknext")
    assert "sn-q" in run(installed, "simulate", "decide", "--users", "20", "--report", "report.html")
    server = Server(tmp_path / "server", workers=1)
    server.command[0] = installed
    with server:
        run(installed, "chat", "--url", server.url, "--user", "me", typed="y\ny\n")
        assert '"rated": 1' in run(installed, "pools", "report", "decide", "--json", "--url", server.url)
