"""Whole sittings in a real pseudo-terminal, locally and against a server, compared with `transcripts/`."""

import re
from pathlib import Path

import pytest

ENTER = "\r"
TRANSCRIPTS = Path(__file__).with_name("transcripts")

FAULTS = {
    "Paper jam": ("Y", "", "yes"),
    "Empty toner": ("TRUE", "Yes", ""),
    "Wi-Fi dropped": ("", "", ""),
}


@pytest.fixture(params=["local", "server"])
def url(request):
    return request.getfixturevalue("server").url if request.param == "server" else ""


def expected(name):
    return (TRANSCRIPTS / f"{name}.txt").read_text("utf-8")


def ticket_export():
    """As Excel saves it in Germany: a title, semicolons, Windows-1252, ids, remarks and mixed yeses."""
    rows = [
        "Help desk export, März;;;;;;",
        ";;;;;;",
        "Ticket;Customer;Remarks;Warning light;Faint print;Grinding;Cause",
    ]
    for number, (cause, signs) in enumerate(list(FAULTS.items()) * 12):
        remark = f"Frau Müller rang {number + 2} times about the printer on floor {number}"
        rows.append(";".join([f"T-{1000 + number}", f"user{number}@example.com", remark, *signs, cause]))
    return "\r\n".join(rows).encode("cp1252")


def test_a_troubleshooting_session_over_two_sittings(terminal, stock, url):
    stock(url).close()
    first = terminal("lamp", "--goal", "No light in the hall", ASKNEXT_URL=url)
    first.press("x", "n", "u", "y", "+", "?")
    assert first.leave("q") == 0
    second = terminal("--resume", ASKNEXT_URL=url)
    second.press("yes\r", "m", "The neighbours too.\r", ENTER, "o")
    assert second.leave("1") == 0
    assert f"{first.text_without_figures}\n{second.text_without_figures}" == expected("lamp")


def test_a_personal_decision_with_own_questions_and_notes(terminal, url):
    chat = terminal("bees", "--new", "--policy", "fixed", ASKNEXT_URL=url)
    chat.press("Should I take over Grandad's beehives?\r")
    chat.press(
        "a", "Is anyone at home allergic to stings?\r", "y", "n", "m", "Both children were tested.\r", "+"
    )
    chat.press("a", "What would I give up to make the time?\r", "w", "Saturday football, May to July.\r", "+")
    chat.press(
        "a", "Does the allotment allow hives?\r", "y", "d", "m", "Ask the committee on Monday.\r", ENTER
    )
    assert chat.leave("q") == 0
    assert chat.text == expected("bees")


def test_from_a_messy_ticket_export_to_the_right_diagnosis(terminal, url):
    Path("tickets.csv").write_bytes(ticket_export())
    chat = terminal("tickets.csv", "--label", "Cause", "--policy", "fixed", ASKNEXT_URL=url)
    chat.press("y", "+", "y", "+")
    assert chat.leave("q") == 0
    assert "@example.com" not in chat.text
    preview, _, sitting = chat.text_without_figures.partition("\ntickets\n")
    assert all(column in preview for column in ("Cause", "Customer", "Remarks", "Grinding"))
    assert re.sub(r"(?m)^(   N% |- Also possible).*\n", "", sitting) == expected("tickets")
