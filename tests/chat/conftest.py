"""A small pool of each kind, and the chat in a pipe and in a pseudo-terminal."""

import os
import re
import signal
import termios

import pexpect
import pyte
import pytest
from click.testing import CliRunner

from asknext_cli.connect import connect
from asknext_cli.main import main
from tests.support.processes import ASKNEXT, environment

# With `fixed` for a policy and answers that teach nothing, a transcript depends on no learned number.
TRIP = {
    "title": "Plan a trip",
    "settings": {"policy": "fixed", "learn_answers": False, "threshold": 2},
    "questions": [
        {"id": "dates", "text": "Are the dates fixed?", "help": "Ask at work first."},
        {"id": "why", "text": "What is the trip for?", "answers": "open"},
        {"id": "way", "text": "How will you travel?", "answers": ["train", "car", "air"]},
        {"id": "visa", "text": "Do you need a visa?"},
    ],
}
LAMP = {
    "title": "Why is the lamp dark?",
    "settings": {"policy": "fixed"},
    "hypotheses": [
        {"id": "bulb", "text": "A dead bulb"},
        {"id": "fuse", "text": "A blown fuse"},
        {"id": "cut", "text": "A power cut"},
    ],
    "questions": [
        {
            "id": "room",
            "text": "Is the whole room dark?",
            "likelihood": {"bulb": 0.1, "fuse": 0.8, "cut": 0.9},
        },
        {
            "id": "street",
            "text": "Is the street dark?",
            "likelihood": {"bulb": 0.02, "fuse": 0.02, "cut": 0.9},
        },
        {
            "id": "rattle",
            "text": "Does the bulb rattle?",
            "likelihood": {"bulb": 0.9, "fuse": 0.1, "cut": 0.1},
        },
    ],
    "decisions": [
        {"id": "wait", "text": "Wait", "payoffs": {"cut": 5}},
        {"id": "mend", "text": "Mend it", "payoffs": {"bulb": 5, "fuse": 5}},
    ],
}

AWAITS_INPUT = "\x1b[?2004h"  # the chat turns bracketed paste on before each read


class Terminal:
    """`asknext chat` in a pseudo-terminal of 80 columns, tall enough to keep the whole transcript in view."""

    def __init__(self, *arguments, **variables):
        variables = (
            environment(ASKNEXT_HOME=os.environ["ASKNEXT_HOME"], TERM="xterm", LOGNAME="ana") | variables
        )
        for name in ("COLUMNS", "LINES"):
            variables.pop(name, None)
        self.screen, self.raw = pyte.Screen(80, 100), ""
        self.stream = pyte.Stream(self.screen)
        self.child = pexpect.spawn(
            ASKNEXT,
            ["chat", *arguments],
            env=variables,
            dimensions=(100, 80),
            encoding="utf-8",
            timeout=60,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
        )
        self.child.logfile_read, self.child.delaybeforesend = self, None
        self.child.expect_exact(AWAITS_INPUT)

    def write(self, output):
        self.raw += output
        self.stream.feed(output)

    def flush(self):
        pass

    def press(self, *inputs):
        """Send each input once the chat is ready for it."""
        for each in inputs:
            self.child.send(each)
            self.child.expect_exact(AWAITS_INPUT)

    def edit(self, keys, shows):
        """Send keys to the line editor, and wait until the screen shows their effect."""
        self.child.send(keys)
        while not self.text.endswith(f"{shows}\n"):
            self.child.read_nonblocking(4096)

    def leave(self, key):
        """Send the last key, and return the exit code."""
        self.child.send(key)
        self.child.expect(pexpect.EOF)
        self.is_restored = bool(termios.tcgetattr(self.child.child_fd)[3] & termios.ECHO)
        self.child.close()
        return self.child.exitstatus

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display).rstrip() + "\n"

    @property
    def text_without_figures(self):
        """The transcript with N for each probability and insight, and no changes, which a model computes."""
        text = re.sub(r"(?m) \([+-]\d+\)$|(?<=^   ) +(?=\d+%)", "", self.text)
        return re.sub(r">?\d+(?=%)|\d+\.\d+", "N", text)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """A fresh data folder and working folder, for a person called ana."""
    for name in ("ASKNEXT_URL", "ASKNEXT_STORE", "ASKNEXT_TOKEN", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)
    for name, value in {"ASKNEXT_HOME": str(tmp_path / "home"), "LOGNAME": "ana", "COLUMNS": "80"}.items():
        monkeypatch.setenv(name, value)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def stock():
    """Gives a client of the service at a URL, or of the local one, after adding the two pools."""

    def add_pools(url=None):
        client = connect(url)
        client.put_pool("trip", TRIP)
        client.put_pool("lamp", LAMP)
        return client

    return add_pools


@pytest.fixture
def client(stock):
    with stock() as local:
        yield local


@pytest.fixture
def saved(client):
    """Gives ana's newest session as the service has it."""
    return lambda: client.session(next(client.sessions("ana")).id)


@pytest.fixture
def piped(client):
    """Gives what the chat prints for some lines of input."""

    def run(arguments, *lines, exit_code=0):
        given = "".join(f"{line}\n" for line in lines)
        result = CliRunner().invoke(main, f"chat {arguments}", input=given, catch_exceptions=False)
        assert result.exit_code == exit_code, result.output
        return result.output

    return run


@pytest.fixture
def terminal():
    opened = []

    def start(*arguments, **variables):
        opened.append(Terminal(*arguments, **variables))
        return opened[-1]

    yield start
    for each in opened:
        each.child.close(force=True)
