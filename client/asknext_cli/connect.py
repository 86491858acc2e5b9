"""The client through which a command reaches asknext: a server, or the same app in this process."""

import io
import os
from typing import TYPE_CHECKING, Any

from requests import PreparedRequest, Response
from requests.adapters import BaseAdapter

from asknext_client import Client

if TYPE_CHECKING:
    from flask import Flask


def connect(url: str | None, timeout: float = 30.0, retries: int = 3) -> Client:
    """A client of the server at `url`. With no URL it calls the app directly, and opens no port."""
    if url:
        return Client(url, os.environ.get("ASKNEXT_TOKEN"), timeout=timeout, retries=retries)
    from asknext_api import create_app

    app = create_app(os.environ.get("ASKNEXT_STORE") or None)
    return Client("http://localhost", retries=retries, adapter=_AppAdapter(app))


class _AppAdapter(BaseAdapter):
    def __init__(self, app: Flask) -> None:
        from werkzeug.test import Client as WsgiClient

        self.app, self.caller = app, WsgiClient(app, use_cookies=False)

    def send(self, request: PreparedRequest, *_: Any, **__: Any) -> Response:
        reply = self.caller.open(
            request.path_url, method=request.method, headers=dict(request.headers), data=request.body
        )
        response = Response()
        response.status_code, response.reason = reply.status_code, reply.status.partition(" ")[2]
        response.headers.update(reply.headers)
        response.raw = io.BytesIO(reply.get_data())
        return response

    def close(self) -> None:
        self.app.extensions["asknext"].store.close()
