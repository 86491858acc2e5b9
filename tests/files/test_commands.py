import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from asknext_cli.connect import connect
from asknext_cli.main import main


@pytest.fixture
def pools(tmp_path, monkeypatch):
    """Run `asknext pools …` in an empty folder, with a data folder of its own."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ASKNEXT_HOME", str(tmp_path / "home"))
    for name in ("ASKNEXT_URL", "ASKNEXT_STORE", "ASKNEXT_TOKEN"):
        monkeypatch.delenv(name, raising=False)
    Path("mine.csv").write_text(
        "id,question,p_yes\nup,Is it up?,0.5\nslow,Is it slow?,0.5\nred,Is it red?,0.5"
    )

    def pools(*arguments, code=0, **rest):
        result = CliRunner().invoke(main, ["pools", *arguments], catch_exceptions=False, **rest)
        assert result.exit_code == code, result.output
        return result

    return pools


def test_a_pool_is_added_listed_edited_and_removed(pools):
    assert pools("add", "mine.csv").output == 'Added: "up", "slow", "red".\nThe pool mine has 3 questions.\n'
    assert {"mine", "decide"} <= set(pools("list").output.split())
    Path("mine.csv").write_text("id,question,was\nup,Is it up?\nsluggish,Is it slow?,slow")
    assert pools("add", "mine.csv").output.splitlines()[:2] == [
        'Removed: "red".',
        'Renamed: "slow → sluggish".',
    ]
    assert "sluggish" in pools("show", "mine").output
    pools("remove", "mine", input="n\n", code=1)
    pools("remove", "mine", "--yes")
    assert "mine" not in pools("list").output.split()
    pools("remove", "mine", "--yes", code=1)


def test_a_users_own_pool_extends_a_shared_one(pools):
    pools("add", "mine.csv", "--name", "team")
    Path("team.yaml").write_text("extends: team\nquestions: [{id: again, text: Is it up}]")
    pools("add", "team.yaml", "--user", "ana")
    assert "Extends team." in pools("show", "team", "--user", "ana").output
    assert "duplicate: up, again" in pools("check", "team.yaml", code=1).output


def test_a_case_table_is_uploaded_with_its_options(pools, server, workbook):
    rows = [["Fix", "VPN", "Slow"], ["vpn", True, 1], ["printer", None, 0]]
    Path("tickets.xlsx").write_bytes(workbook(Tickets=rows))
    options = ["--label", "Fix", "--ignore", "Slow", "--blank", "answer", "--url", server.url]
    assert 'Read blanks as "not mentioned" under "VPN".' in pools("add", "tickets.xlsx", *options).output
    stored = json.loads(pools("show", "tickets", "--json", "--url", server.url).stdout)
    shown = pools("show", "tickets.xlsx", "--json", *options)
    assert json.loads(shown.stdout)["cases"] == stored["cases"]
    assert [each["answers"] for each in stored["questions"]] == [["yes", "no", "not mentioned"]]
    assert 'Left out (as asked): "Slow".' in shown.stderr
    pools("remove", "tickets", "--yes", "--url", server.url)


def test_check_passes_a_sound_pool_and_names_faults_in_a_line(pools):
    assert pools("check", "mine.csv").output == "3 questions\nFound no flaws.\n"
    Path("bad.csv").write_text("text;p_yes\nA?;1,4")
    assert pools("check", "bad.csv", code=1).output == (
        'Error: bad.csv, row 2: p_yes is "1,4", but a probability lies between 0 and 1.\n'
    )
    Path("bad.yaml").write_text("questions: [A]\nsettings: {criterion: diagnosticity}")
    assert "criterion" in pools("check", "bad.yaml", code=1).output
    assert "missing.csv is neither a file" in pools("check", "missing.csv", code=1).output


def test_markup_and_control_codes_stay_text(pools):
    Path("odd.json").write_text(json.dumps({"questions": [{"text": "[bold]x[/bold] \x1b[2J\x9b 🔥"}]}))
    assert "[bold]x[/bold] [2J 🔥" in pools("show", "odd.json").output
    printed = pools("show", "odd.json", "--json").stdout
    assert json.loads(printed)["questions"][0]["text"] == "[bold]x[/bold] \x1b[2J\x9b 🔥"
    assert not {"\x1b", "\x9b"} & set(printed)


def test_the_report_sorts_questions_by_verdict(pools):
    pools("add", "mine.csv")
    client = connect(None)
    for number in range(10):
        session = client.start(user=f"u{number}", pool="mine")
        client.answer(session.id, "up", number % 2 == 0, useful=True)
        client.answer(session.id, "slow", number % 2 == 0, useful=False)
    text = " ".join(pools("report", "mine").output.split())
    assert text.startswith("20 turns, 20 rated, 10 useful")
    assert "earns its place (1) asked useful gain utility sn Is it up? 10 10/10 1.00" in text
    assert "rarely useful (1) asked useful gain utility sn Is it slow? 10 0/10" in text
    assert "Balance: 0.00 bits from the equilibrium of 1.58" in text
    assert json.loads(pools("report", "mine", "--json").stdout)["useful"] == 10
