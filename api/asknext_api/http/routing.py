"""Routes, declared by their handlers' signatures: what validates a call also documents it."""

import inspect
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple
from urllib.parse import parse_qs

import msgspec
from flask import Response
from werkzeug.exceptions import ClientDisconnected

from asknext.errors import InvalidError, TooLargeError
from asknext.pools.ids import check_id
from asknext.pools.validation import invalid
from asknext_api.errors import ForbiddenError, MalformedError
from asknext_api.http.access import Access, admit
from asknext_api.identity import user_key
from asknext_api.persistence.database import Database

BODY_BYTES = 2**20  # of any body but a pool's
ROUTE = "asknext.route"  # the key in the WSGI environment under which the log finds a request's route

_NOT_NUMBERS = re.compile(rb"NaN|Infinity")  # which some writers of JSON emit
_encode = msgspec.json.Encoder().encode


class Call(NamedTuple):
    """A request that has been let in."""

    db: Database
    caller: str | None  # the key of the user whose token it bears; None is the admin
    environ: dict[str, Any]

    def user_key(self, user: str) -> str:
        """A user's key, if the caller may act for them."""
        key = user_key(check_id(user, "user"))
        if self.caller not in (None, key):
            raise ForbiddenError("this token belongs to another user.", "user")
        return key

    def read(self, limit: int) -> bytes:
        """The body, unless it is longer than `limit`."""
        length = int(self.environ.get("CONTENT_LENGTH") or 0)
        if length > limit:
            raise _too_long(limit)
        chunked = not length and self.environ.get("wsgi.input_terminated")
        try:
            data: bytes = self.environ["wsgi.input"].read(limit + 1 if chunked else length)
        except OSError:
            raise ClientDisconnected("the body stopped arriving.") from None
        if len(data) < length:
            raise ClientDisconnected("the body is shorter than its Content-Length.")
        if len(data) > limit:
            raise _too_long(limit)
        return data


@dataclass(frozen=True, slots=True)
class Route:
    """One call. Its handler takes a Call, the ids in the path, and any typed `body` and `query`."""

    method: str
    path: str
    access: Access
    handler: Callable[..., Any]
    status: int
    body: Any
    query: Any
    reply: Any
    example: object

    @property
    def ids(self) -> list[str]:
        return re.findall(r"{(\w+)}", self.path)

    def answer(
        self, db: Database, token: bytes | None, environ: dict[str, Any], given: dict[str, Any]
    ) -> bytes | Response:
        """Admit a request, check it, and hand it to the handler with the ids that are `given`."""
        environ[ROUTE] = self.path
        call = Call(db, admit(db, token, self.access, environ), environ)
        for field, name in given.items():
            check_id(name, field)
        if "user" in given:
            call.user_key(given["user"])
        if self.query:
            given["query"] = _query(environ.get("QUERY_STRING", ""), self.query)
        if self.body:
            given["body"] = decode(call.read(BODY_BYTES), self.body)
        reply = self.handler(call, **given)
        return reply if isinstance(reply, Response) else _encode(reply) if self.reply else b""


ROUTES: list[Route] = []


def route[Handler: Callable[..., Any]](
    method: str, path: str, access: Access = Access.USER, status: int = 200, example: object = None
) -> Callable[[Handler], Handler]:
    """Declare a call. `example` is one of its body."""

    def declare(handler: Handler) -> Handler:
        types = inspect.get_annotations(handler)
        body, query, reply = types.get("body"), types.get("query"), types["return"]
        ROUTES.append(
            Route(method, path, access, handler, status if reply else 204, body, query, reply, example)
        )
        return handler

    return declare


def decode[T](data: bytes, kind: type[T]) -> T:
    """A JSON body as a `kind`."""
    try:
        return msgspec.json.decode(data, type=kind)
    except msgspec.ValidationError as error:
        raise invalid(error) from None
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        numbered, unnumbered = _NOT_NUMBERS.subn(b"1e999", data)
        if unnumbered:
            decode(numbered, kind)  # which is refused too, and with the name of the field
        raise MalformedError(f"send a JSON object in UTF-8 ({error}).", "body") from None


def _query(text: str, kind: Any) -> Any:
    if not text:
        return kind()
    fields: dict[str, Any] = parse_qs(text.encode("latin-1").decode(errors="replace"), keep_blank_values=True)
    defaults = kind()
    for name, values in fields.items():
        if not isinstance(getattr(defaults, name, ()), tuple):
            if len(values) > 1:
                raise InvalidError("give it only once.", name)
            fields[name] = values[0]
    try:
        return msgspec.convert(fields, kind, strict=False)
    except msgspec.ValidationError as error:
        raise invalid(error) from None


def _too_long(limit: int) -> TooLargeError:
    return TooLargeError(f"it may be {limit // 2**20} MB at most.", "body")
