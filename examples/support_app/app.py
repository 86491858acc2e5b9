"""A help desk on asknext: one pool for all customers, and a session for each ticket.

    asknext serve
    flask --app examples/support_app/app run

It keeps no state of its own. It has no login either: a real one takes the customer from its own.
"""

import os
import secrets
from pathlib import Path

from flask import Flask, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from asknext_client import Client, ClientError

POOL = "printers"


def create_app() -> Flask:
    """The help desk, talking to the service at ASKNEXT_URL."""
    client = Client(os.environ.get("ASKNEXT_URL", "http://127.0.0.1:8000"), os.environ.get("ASKNEXT_TOKEN"))
    client.upload_pool(POOL, Path(__file__).with_name("printers.yaml"))  # keeps what the pool has learned
    app = Flask(__name__)

    @app.get("/")
    def front_page() -> str:
        return render_template("new.html", ticket=secrets.token_hex(8))

    @app.post("/tickets/<ticket>")
    def open_ticket(ticket: str) -> ResponseReturnValue:
        # The ticket's id is the session's, so a form that is sent twice opens one session.
        client.start(request.form["customer"], POOL, id=ticket, goal=request.form["problem"])
        return redirect(url_for("show_ticket", ticket=ticket), 303)

    @app.get("/tickets/<ticket>")
    def show_ticket(ticket: str) -> str:
        return render_template("ticket.html", ticket=client.session(ticket))

    @app.post("/tickets/<ticket>/changes")
    def change_ticket(ticket: str) -> ResponseReturnValue:
        form = request.form
        if "answer" in form:
            client.answer(ticket, form["question"], form["answer"])
        elif "useful" in form:  # a rating may come days after its answer
            client.amend(ticket, form["question"], useful=form["useful"] == "yes")
        else:  # a solved ticket becomes a case, from which later tickets gain
            client.set_outcome(ticket, form["cause"])
        return redirect(url_for("show_ticket", ticket=ticket), 303)

    @app.errorhandler(ClientError)
    def explain(error: ClientError) -> ResponseReturnValue:
        return str(error), error.status or 503, {"Content-Type": "text/plain; charset=utf-8"}

    return app
