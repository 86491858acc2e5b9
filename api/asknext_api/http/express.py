"""A short way to the busiest route, a turn, which needs neither Flask's request context nor its response."""

import re
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import flask

from asknext_api.http.problems import problem

_TURN = re.compile(r"/v1/sessions/(?P<id>[^/]+)/turns/(?P<question>[^/]+)")


def express(app: flask.Flask) -> WSGIApplication:
    """`app`, with PUT of a turn made quicker."""
    put_turn = app.extensions["asknext.answers"]["PUT /v1/sessions/{id}/turns/{question}"]

    def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        found = _TURN.fullmatch(environ["PATH_INFO"].encode("latin-1").decode(errors="replace"))
        if found is None or environ["REQUEST_METHOD"] != "PUT":
            return app(environ, start_response)
        try:
            body = put_turn(environ, found.groupdict())
        except Exception as error:
            return problem(error)(environ, start_response)
        start_response("200 OK", [("Content-Type", "application/json"), ("Content-Length", str(len(body)))])
        return [body]

    return application
