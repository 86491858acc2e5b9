"""`asknext simulate` as a user runs it."""

import csv
import json
import os
import signal
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from asknext_cli.main import main
from asknext_lab.runner.scenario import load_scenarios, ready_names
from tests.support.processes import ASKNEXT, Process, environment, free_port, wait_until

SMALL = ["--users", "6", "--turns", "3", "--runs", "2"]
OWN = """
from dataclasses import replace

from asknext.criteria import CRITERIA
from asknext.policies import register_policy

CRITERIA["dull"] = replace(CRITERIA["margin"], gain=lambda moment: -moment.information)


@register_policy("backwards")
def backwards(moment):
    return moment.pool.slots * 1.0
"""


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def simulate(*arguments, fails=False):
    result = CliRunner().invoke(main, ["simulate", "--jobs", "1", *arguments], catch_exceptions=False)
    assert bool(result.exit_code) == fails, result.output
    return result.output


def in_a_process(*arguments, **variables):
    command = [ASKNEXT, "simulate", *arguments]
    return subprocess.run(command, env=environment(**variables), capture_output=True, check=True).stdout


def members(group):
    listed = subprocess.run(
        ["ps", "-A", "-o", "pgid=,stat=,args="], capture_output=True, text=True, check=True
    )
    rows = [line.split(maxsplit=2) for line in listed.stdout.splitlines()]
    return [command for leader, state, command in rows if int(leader) == group and not state.startswith("Z")]


class Dask(Process):
    def ready(self):
        return any(words in self.log.read_text() for words in ("Scheduler at", "Registered to"))


def test_a_pool_alone_compares_sn_q_with_random_in_80_columns():
    lines = simulate("outage", *SMALL).splitlines()
    assert [line.split()[0] for line in lines if line.count("±") == 4] == ["sn-q", "random"]
    assert max(map(len, lines)) <= 80
    assert "Users: 6. Turns: up to 3. Runs: 2. Seed: 0. ± is a 95% interval." in lines


def test_the_seed_alone_decides_the_results_whatever_the_jobs_the_backend_and_the_hash_seed(tmp_path):
    Path("own.py").write_text(OWN)
    own = ["--load", "own.py", "--policy", "sn-q", "--policy", "backwards", "--criterion", "dull"]
    arguments = ["outage", *SMALL, *own, "--json"]
    alone = in_a_process(*arguments, "--jobs", "1", PYTHONHASHSEED="1")
    assert list(json.loads(alone)["comparisons"][0]["standings"]) == ["sn-q/dull", "backwards/dull"]
    assert in_a_process(*arguments, "--jobs", "2", PYTHONHASHSEED="2") == alone

    address, dask = f"127.0.0.1:{free_port()}", str(Path(sys.executable).with_name("dask"))
    local = ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    worker = [dask, "worker", address, "--host", "127.0.0.1", "--nthreads", "1", "--no-nanny", *local]
    with (
        Dask(tmp_path / "scheduler", [dask, "scheduler", "--host", address, *local]),
        Dask(tmp_path / "one", worker),
        Dask(tmp_path / "other", worker),
    ):
        assert in_a_process(*arguments, "--dask", address) == alone


def test_another_seed_gives_other_users():
    one, other = (json.loads(simulate("everyday", *SMALL, "--json", "--seed", seed)) for seed in "01")
    assert one["comparisons"][0]["standings"] != other["comparisons"][0]["standings"]


def test_ctrl_c_leaves_no_process_behind():
    signs_in = "    import os\n    open(f'{os.getpid()}.playing', 'w').close()\n    return"
    Path("own.py").write_text(OWN.replace("    return", signs_in))
    endless = ["order", "--users", "100000000", "--jobs", "2", "--load", "own.py", "--policy", "backwards"]
    with subprocess.Popen(
        [ASKNEXT, "simulate", *endless], stderr=subprocess.PIPE, start_new_session=True
    ) as run:
        try:
            wait_until(lambda: len(list(Path().glob("*.playing"))) == 2)
            assert len(members(run.pid)) > 2
            os.killpg(run.pid, signal.SIGINT)
            assert run.communicate(timeout=60)[1].split() == [b"Aborted!"]
            wait_until(lambda: not members(run.pid))
        finally:
            if members(run.pid):
                os.killpg(run.pid, signal.SIGKILL)


def test_a_questions_text_stays_text_everywhere():
    script, formula = "<script>alert(1)</script>", '=HYPERLINK("x")'
    questions = [{"id": "@a", "text": script}, {"id": "[red]b", "text": formula}]
    Path("pool.json").write_text(json.dumps({"title": f"{script}\x1b[2J", "questions": questions}))
    outputs = ["--log", "turns.csv", "--report", "report.html", "--plot", "plot.svg"]
    screen = simulate("pool.json", *SMALL, "--turns", "1", *outputs)

    assert "[red]b" in screen
    assert "\x1b" not in screen
    page = Path("report.html").read_text("utf-8")
    assert "<script" not in page
    assert "<td>&lt;script&gt;alert(1)&lt;/script&gt;</td>" in page
    assert ElementTree.parse("plot.svg").findtext("{*}title").startswith(script)
    rows = csv.DictReader(Path("turns.csv").read_text("utf-8").splitlines())
    assert {(row["question"], row["text"]) for row in rows} == {("'@a", script), ("[red]b", f"'{formula}")}


def test_the_log_adds_up_to_the_results():
    [comparison] = json.loads(simulate("outage", *SMALL, "--json", "--log", "turns.jsonl"))["comparisons"]
    turns = [json.loads(line) for line in Path("turns.jsonl").read_text("utf-8").splitlines()]
    for name, standing in comparison["standings"].items():
        logged = [
            sum(t["insight"] for t in turns if (t["contender"], t["run"]) == (name, run)) for run in (0, 1)
        ]
        assert logged == pytest.approx([12 * insight for insight in standing["runs"]["insight"]], abs=1e-4)


def test_a_scenarios_variants_and_the_command_line_are_laid_over_it():
    Path("study").mkdir()
    Path("study/pool.md").write_text("- Is it plugged in?\n- Is it on?\n")
    Path("study/scenario.yaml").write_text(
        "pool: pool.md\nusers: 3\nruns: 1\ntastes: {base: [1, 1], useless: [no]}\nhabits: {rates: 0}\n"
        "variants:\n  Sure: {}\n  Lost: {habits: {unknown: 1}}\n"
    )
    results = json.loads(simulate("study/scenario.yaml", "--json", "--set", "tastes.useless=[unknown]"))
    figures = {each["title"]: each["standings"]["sn-q"]["runs"] for each in results["comparisons"]}
    assert {title: (runs["useful_rate"], runs["ratings"]) for title, runs in figures.items()} == {
        "Sure": ([1], [0]),
        "Lost": ([0], [0]),
    }


def test_a_scenarios_yaml_reads_as_a_pools_does():
    Path("scenario.yaml").write_text(
        "pool: {questions: [Is it?]}\nexplore: no\nhabits:\ntastes: {base: [.5, 1]}\n"
        "variants:\n  Plain:\n  Made: {pool: ~, made: {kind: foraging, noise: .2}}\n"
    )
    plain, made = load_scenarios("scenario.yaml")
    assert (plain.pool.questions[0].text, plain.explore, plain.tastes.base) == ("Is it?", False, (0.5, 1))
    assert (made.pool, made.made.noise) == (None, 0.2)


def test_a_rating_table_replays_through_a_service_as_it_does_here(server):
    Path("ratings.csv").write_text("person,a,b,c\n" + "".join(f"p{n},{n % 2},1,{n % 3}\n" for n in range(8)))
    arguments = ["ratings.csv", "--like", "1", "--turns", "2", "--runs", "1", "--set", "wave=1"]
    assert simulate(*arguments, "--url", server.url) == simulate(*arguments)


def test_the_help_names_every_ready_scenario():
    assert set(ready_names()) <= set(simulate("--help").replace(",", " ").replace(".", " ").split())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nowhere"], "neither a file nor a starter pool"),
        (["decide", "--scenario", "nowhere"], "neither a file nor a ready scenario"),
        (["decide", "--users", "-1"], "users"),
        (["decide", "--set", "habits"], "FIELD=VALUE"),
        (["decide", "--report", "no/report.html"], "there is no folder no"),
        (["decide", "--log", "turns.txt"], ".csv or .jsonl"),
        (["decide", "--log", "kept.csv", "--policy", "best"], "no policy 'best'"),
    ],
)
def test_a_mistake_gets_a_message_and_overwrites_nothing(arguments, message):
    Path("kept.csv").write_text("kept")
    assert message in simulate(*arguments, fails=True)
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("kept.csv", "kept")]
