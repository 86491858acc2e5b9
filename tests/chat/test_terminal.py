"""Keys, pastes and accidents in a real pseudo-terminal."""

import re
import subprocess
import sys

import pytest

from tests.support.processes import Server

LOG = "12:00:01 ERROR no route to host\ny\nn\n"
CTRL_C, CTRL_D, CTRL_U, LEFT = "\x03", "\x04", "\x15", "\x1b[D"


def said(session):
    return [(turn.answer, turn.useful, turn.note) for turn in session.turns]


def marked(text):
    return f"\x1b[200~{text}\x1b[201~"


def test_a_paste_is_never_an_answer_or_a_rating(terminal, saved):
    pastes = [LOG, marked(LOG), "y\ry\r1\r", marked("y")]
    chat = terminal("trip")
    chat.press(*pastes)
    assert saved().turns == []
    chat.press("n", *pastes)
    assert said(saved()) == [("no", None, None)]
    assert chat.text.count("Pasted text is no reply") == 8


@pytest.mark.parametrize("paste", [LOG, marked(LOG)])
def test_a_paste_at_an_open_question_waits_for_enter(terminal, saved, paste):
    chat = terminal("trip")
    chat.press("s")
    chat.edit(paste, shows="host\n     y\n     n")
    chat.edit(CTRL_U + "See:", shows="> See:")
    chat.edit(paste, shows="host\n     y\n     n")
    chat.edit("!", shows="!")
    assert len(saved().turns) == 1
    chat.press("\r")
    assert saved().turns[1].note == f"See:{LOG}!"
    assert chat.leave("q") == 0
    assert "  ```\n  See:12:00:01 ERROR no route to host\n  y\n  n\n  !\n  ```" in chat.text


def test_a_note_can_be_edited_as_it_is_typed(terminal, saved):
    chat = terminal("trip")
    chat.press("y", "m")
    chat.edit("In Jne", shows="> In Jne")
    chat.edit(LEFT * 2 + "u", shows="> In June")
    chat.press("\r")
    assert said(saved()) == [("yes", None, "In June")]


@pytest.mark.parametrize("key", [CTRL_C, CTRL_D])
def test_leaving_abruptly_loses_nothing_and_restores_the_terminal(terminal, saved, key):
    chat = terminal("trip")
    chat.press("y")
    assert chat.leave(key) == 0
    assert chat.is_restored
    assert "- Are the dates fixed? **yes**" in chat.text
    assert said(saved()) == [("yes", None, None)]


def test_a_question_that_left_the_pool_while_on_the_screen_is_passed_over(terminal, client):
    chat = terminal("trip")
    client.delete_question("trip", "dates")
    chat.press("y")
    assert "It may have been removed" in chat.text
    assert "1. What is the trip for?" in chat.text


def test_it_offers_the_pools_and_asks_for_a_goal(terminal, saved):
    chat = terminal()
    number = re.search(r"(\d)  Plan a trip \(trip\)", chat.text)[1]
    chat.press(number, "See Rome\r")
    assert (saved().pool, saved().goal) == ("trip", "See Rome")
    assert re.search(r"\x1b\[1m1\. Are the dates fixed\?", chat.raw)


@pytest.mark.parametrize(
    ("locale", "shown"), [({}, "Café 数据库 🔥"), ({"PYTHONIOENCODING": "ascii"}, "Caf? ??? ?")]
)
def test_any_text_stays_text_within_80_columns_under_lang_c_and_no_color(terminal, client, locale, shown):
    text = "Café 数据库 🔥 [bold]x[/bold] \x1b[31m\x1b]0;title\x07\x9b2J " + "数" * 60
    client.put_pool(
        "odd", {"title": text, "questions": [{"text": text, "help": text, "answers": [text[:30], "b"]}]}
    )
    chat = terminal("odd", LANG="C", LC_ALL="C", NO_COLOR="1", **locale)
    chat.press("w", "p", "1", "1", "+")
    assert chat.leave("q") == 0
    assert f"1. {shown} [bold]x[/bold]" in chat.raw
    output = re.sub(r"\x1b\[(\?2004[hl]|A|J)", "", chat.raw)
    assert not re.search("[\x1b\x07\x9b]", output)
    lines = [
        line for line in output.splitlines() if not line.startswith("# ")
    ]  # Markdown has no wrapped heading
    assert max(len(line) + line.count("数") for line in lines) <= 80


def test_a_reply_outlasts_the_servers_death(terminal, stock, tmp_path):
    with Server(tmp_path / "server", workers=1) as server, stock(server.url) as client:
        chat = terminal("trip", "--url", server.url)
        chat.press("y", "+")
        server.kill()
        chat.press("A rest\r", "\r")
        assert chat.text.count("That did not get through: cannot reach") == 2
        server.start()
        chat.press("\r")
        [session] = client.sessions("ana")
        assert said(client.session(session.id)) == [("yes", True, None), (None, None, "A rest")]
    chat.press("+")
    assert chat.leave("q") == 1
    assert f"asknext chat trip --resume --url {server.url}" in chat.text
    assert "## Other answers\n\n- What is the trip for?\n  - A rest" in chat.text


def test_the_first_question_waits_for_no_heavy_library(client):
    code = (
        "import sys; from asknext_cli.main import main; main(['chat', 'trip'], standalone_mode=False);"
        "print({'prompt_toolkit', 'rich', 'redis', 'gevent', 'matplotlib'} & set(sys.modules))"
    )
    output = subprocess.check_output([sys.executable, "-c", code], stdin=subprocess.DEVNULL, text=True)
    assert "1. Are the dates fixed?" in output
    assert output.endswith("set()\n")
