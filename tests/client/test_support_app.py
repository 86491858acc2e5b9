"""The example help desk, used as a customer would."""

import re

import pytest

from asknext_client import Client
from examples.support_app.app import create_app

TONER = {"others": "no", "light": "yes", "page": "a faint copy", "listed": "no"}


@pytest.fixture
def desk(server, monkeypatch):
    monkeypatch.setenv("ASKNEXT_URL", server.url)
    monkeypatch.delenv("ASKNEXT_TOKEN", raising=False)
    return create_app().test_client()


def test_a_ticket_goes_from_complaint_to_cause(desk, server):
    ticket = re.search(r'action="(.+?)"', desk.get("/").text)[1]
    for _ in range(2):  # an impatient second click
        page = desk.post(
            ticket, data={"customer": "ana@example.com", "problem": "<pale>"}, follow_redirects=True
        )
    assert "<h1>&lt;pale&gt;</h1>" in page.text

    def change(**form):
        return desk.post(f"{ticket}/changes", data=form, follow_redirects=True)

    while 'name="answer"' in page.text:
        question = re.findall(r'name="question" value="(\w+)"', page.text)[-1]
        page = change(question=question, answer=TONER[question])
    assert "The toner is empty. Next step: Send a cartridge" in page.text
    change(question=question, useful="yes")
    assert "Solved: toner" in change(cause="toner").text
    with Client(server.url) as client:
        [session] = client.sessions("ana@example.com")
    assert session.insight > 0


def test_an_unknown_ticket_is_a_404(desk):
    assert desk.get("/tickets/none").status_code == 404
