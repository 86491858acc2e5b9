"""gunicorn's gevent worker, with a limit on silence and errors in the service's own form."""

import contextlib
import socket
from collections.abc import Callable
from typing import Any

from gevent import monkey
from gevent.threadpool import ThreadPool
from gevent.util import wrap_errors
from gunicorn.http import errors
from gunicorn.workers.ggevent import GeventWorker
from werkzeug import exceptions

from asknext_api.http.problems import problem

_SILENCE_SECONDS = 30  # for which a client may stall in the middle of a body or a reply
_REFUSALS = {
    errors.LimitRequestLine: exceptions.RequestURITooLarge("the path and query may be 8 KB at most."),
    errors.LimitRequestHeaders: exceptions.RequestHeaderFieldsTooLarge("send fewer or shorter headers."),
    errors.ParseException: exceptions.BadRequest("this is not a well-formed HTTP request."),
}


class Worker(GeventWorker):  # type: ignore[misc]
    def init_process(self) -> None:
        # gunicorn looks a dozen settings up for each request, through a slow __getattr__.
        self.cfg.__dict__.update({name: setting.get() for name, setting in self.cfg.settings.items()})
        super().init_process()

    def patch(self) -> None:
        """As gunicorn does, except for child processes: gevent's cannot start from `run_in_thread`."""
        monkey.patch_all(subprocess=False, os=False, signal=False)
        self.sockets: list[Any] = [socket.socket(fileno=each.sock.detach()) for each in self.sockets]

    def handle_request(self, listener_name: Any, req: Any, sock: socket.socket, addr: Any) -> None:
        sock.settimeout(_SILENCE_SECONDS)
        super().handle_request(listener_name, req, sock, addr)

    def handle_error(self, req: Any, client: socket.socket, addr: Any, exc: Exception) -> None:
        """gunicorn would answer in HTML, and log the offending line, which may hold a token."""
        reply = problem(next((refusal for kind, refusal in _REFUSALS.items() if isinstance(exc, kind)), exc))
        self.log.warning("refused a request: %s", type(exc).__name__)
        with contextlib.suppress(OSError):
            client.sendall(
                f"HTTP/1.1 {reply.status}\r\nConnection: close\r\n{reply.headers}".encode() + reply.data
            )


def run_in_thread(threads: ThreadPool, work: Callable[[], Any]) -> Any:
    """Run work on a real thread. An error is raised in the caller alone, where gevent would print it too."""
    result = threads.apply(wrap_errors(Exception, work))
    if isinstance(result, Exception):
        raise result
    return result
