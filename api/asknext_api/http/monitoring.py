"""A log line and metrics for each request. Both name the route, never an id, a query or a token."""

import itertools
import os
import re
import secrets
import time
from collections.abc import Callable, Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import prometheus_client
from prometheus_client.multiprocess import MultiProcessCollector

from asknext_api.http.routing import ROUTE

_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5, 30)
_METHODS = {"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"}
_REQUEST_ID = re.compile(r"[\w.:=-]{1,128}", re.ASCII)
_STDOUT = 1


class Monitored:
    """Wraps a WSGI app. Make it in the worker."""

    def __init__(self, app: WSGIApplication) -> None:
        self._app = app
        self._prefix, self._numbers = secrets.token_hex(6), itertools.count()
        self._seconds = prometheus_client.Histogram(
            "asknext_request_seconds",
            "Time to answer a request.",
            ["method", "route", "status"],
            buckets=_BUCKETS,
        )
        self._observers: dict[tuple[str, str, str], Callable[[float], None]] = {}

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        started = time.perf_counter()
        request_id = environ.get("HTTP_X_REQUEST_ID")
        if not (request_id and _REQUEST_ID.fullmatch(request_id)):
            request_id = f"{self._prefix}-{next(self._numbers):x}"

        def respond(status: str, headers: list[tuple[str, str]], *failure: Any) -> Any:
            headers.append(("X-Request-Id", request_id))
            self._record(environ, request_id, status[:3], time.perf_counter() - started)
            return start_response(status, headers, *failure)

        return self._app(environ, respond)

    def _record(self, environ: WSGIEnvironment, request_id: str, status: str, seconds: float) -> None:
        method = environ["REQUEST_METHOD"]
        method, route, status = labels = (
            method if method in _METHODS else "other",
            environ.get(ROUTE, ""),
            status,
        )
        if labels not in self._observers:
            self._observers[labels] = self._seconds.labels(*labels).observe
        self._observers[labels](seconds)
        line = (
            f'{{"time":{time.time():.3f},"request_id":"{request_id}","method":"{method}",'
            f'"route":"{route}","status":{status},"ms":{seconds * 1000:.2f}}}\n'
        )
        try:
            os.write(_STDOUT, line.encode())
        except OSError:  # a full disk or a closed pipe must not fail a call that has been committed
            return


def exposition() -> bytes:
    """The metrics of all workers, or outside `asknext serve`, of this process."""
    if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
        return prometheus_client.generate_latest()
    registry = prometheus_client.CollectorRegistry()
    MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return prometheus_client.generate_latest(registry)
