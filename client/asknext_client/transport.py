"""One call over HTTP: its path, its retries and its errors."""

import json
import time
from typing import Any
from urllib.parse import quote

import msgspec
import requests
from requests.adapters import BaseAdapter

from asknext_client.errors import BY_STATUS, ClientError, InvalidError, NotFoundError, UnavailableError

_FIRST_PAUSE = 0.25  # seconds before the first retry; each further one waits twice as long


class _Problem(msgspec.Struct):
    detail: str
    field: str | None = None


def path(*segments: str) -> str:
    """A path under /v1. A segment that would lead to another resource, such as "..", is refused."""
    for segment in segments:
        if segment in ("", ".", "..") or "/" in segment or not segment.isprintable():
            raise InvalidError(
                f'{segment!r} is no id: an id is printable, has no "/", and is not "." or "..".'
            )
    return "/v1/" + "/".join(quote(segment, safe="") for segment in segments)


class Transport:
    """Sends calls to one service, over connections that it keeps open."""

    def __init__(
        self, url: str, token: str | None, timeout: float, retries: int, adapter: BaseAdapter | None
    ) -> None:
        if not url.startswith(("http://", "https://")):
            raise InvalidError("the service's URL must start with http:// or https://.")
        if token and not (token.isascii() and token.isprintable()):
            raise InvalidError("the token holds characters that no token has. Check for a stray line break.")
        self.url, self.timeout, self.retries = url.rstrip("/"), timeout, retries
        self.http = requests.Session()
        if token:
            self.http.auth = _Bearer(token)  # as a plain header, it would give way to ~/.netrc
        if adapter:
            self.http.mount(self.url, adapter)

    def call[T](self, kind: type[T], method: str, path: str, body: object = None, **query: Any) -> T:
        """Send a call that is safe to repeat, and read its reply as a `kind`."""
        return read(self.send(method, path, body, **query), kind)

    def send(self, method: str, path: str, body: object = None, **query: Any) -> bytes:
        """Send a call that is safe to repeat, again while the service is unavailable."""
        attempt = 0
        while True:
            try:
                return self.send_once(method, path, body, **query)
            except UnavailableError as error:
                pause = _FIRST_PAUSE * 2**attempt if error.retry_after is None else error.retry_after
                if attempt >= self.retries or (error.retry_after or 0) > self.timeout:
                    raise
            time.sleep(pause)
            attempt += 1

    def delete(self, path: str, **query: Any) -> None:
        """Make sure that something is gone. It may be already, through a try whose reply was lost."""
        try:
            self.send("DELETE", path, **query)
        except NotFoundError:
            return

    def send_once(self, method: str, path: str, body: object = None, **query: Any) -> bytes:
        """Bytes are sent as a file, and any other body as JSON."""
        media = "application/octet-stream" if isinstance(body, bytes) else "application/json"
        try:
            response = self.http.request(
                method,
                self.url + path,
                params=query,
                data=body if body is None or isinstance(body, bytes) else _json(body),
                headers=None if body is None else {"Content-Type": media},
                timeout=self.timeout,
                allow_redirects=False,
            )
        except requests.exceptions.SSLError as error:
            raise ClientError(f"no secure connection to {self._host}: {error}") from error
        except requests.exceptions.InvalidURL as error:
            raise InvalidError("the service's URL has no valid host and port.") from error
        except requests.Timeout as error:
            raise UnavailableError(f"{self._host} did not answer within {self.timeout:g} seconds.") from error
        except requests.RequestException as error:
            raise UnavailableError(f"cannot reach {self._host}. Is the service running?") from error
        if response.status_code >= 300:
            raise _error(response)
        return response.content

    @property
    def _host(self) -> str:
        """The URL without any password in it."""
        return self.url.rpartition("@")[2]


def read[T](content: bytes, kind: type[T]) -> T:
    """A reply as a `kind`. Fields that this client does not know are passed over."""
    try:
        return msgspec.json.decode(content, type=kind)
    except msgspec.DecodeError as error:
        raise ClientError(f"the reply is not what asknext sends ({error}). Check the URL.") from error


class _Bearer(requests.auth.AuthBase):
    def __init__(self, token: str) -> None:
        self.token = token

    def __call__(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        request.headers["Authorization"] = f"Bearer {self.token}"
        return request


def _json(body: object) -> bytes:
    """Unlike msgspec, which would send NaN as null, this refuses what JSON cannot carry."""
    try:
        return json.dumps(body, ensure_ascii=False, allow_nan=False, separators=(",", ":")).encode()
    except UnicodeError as error:
        raise InvalidError("some text is not valid Unicode. Check its encoding.") from error
    except ValueError as error:
        raise InvalidError("a number is NaN or infinite, which JSON cannot carry.") from error


def _error(response: requests.Response) -> ClientError:
    try:
        problem = msgspec.json.decode(response.content, type=_Problem)
    except msgspec.DecodeError:
        problem = _Problem(f"the server answered {response.status_code} {response.reason}.")
    wait = response.headers.get("Retry-After", "")
    kind = BY_STATUS.get(response.status_code, ClientError)
    return kind(
        problem.detail, response.status_code, problem.field, float(wait) if wait.isdecimal() else None
    )
