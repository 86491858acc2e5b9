"""The Flask app."""

import functools
from collections.abc import Callable
from typing import Any

import flask

import asknext_api.http.routes  # noqa: F401 (declares the routes)
from asknext_api.config import Config
from asknext_api.http.problems import problem
from asknext_api.http.routing import ROUTES
from asknext_api.persistence.database import Database
from asknext_api.stores import open_store


def create_app(
    store: str | None = None, token: str | None = None, config: Config | None = None
) -> flask.Flask:
    """The service on the store at a URL, or on SQLite in the data folder.

    `token` is the admin's. With none, the app answers whoever calls it as localhost.
    """
    app = flask.Flask(__name__, static_folder=None)
    app.url_map.merge_slashes = False
    db = app.extensions["asknext"] = Database(open_store(store), config or Config())
    answers = app.extensions["asknext.answers"] = {}
    for route in ROUTES:
        name, rule = f"{route.method} {route.path}", route.path.replace("{", "<").replace("}", ">")
        answers[name] = functools.partial(route.answer, db, token.encode() if token else None)
        app.add_url_rule(rule, name, _view(answers[name], route.status), methods=[route.method])
    app.register_error_handler(Exception, problem)
    return app


def _view(answer: Callable[..., bytes | flask.Response], status: int) -> Callable[..., flask.Response]:
    def view(**ids: Any) -> flask.Response:
        reply = answer(flask.request.environ, ids)
        return (
            flask.Response(reply, status, content_type="application/json")
            if isinstance(reply, bytes)
            else reply
        )

    return view
