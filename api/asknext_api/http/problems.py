"""Errors as RFC 9457 problem details."""

import logging
from http import HTTPStatus

import msgspec
from flask import Response
from werkzeug.exceptions import HTTPException

from asknext.errors import AsknextError, NotFoundError, TooLargeError
from asknext_api import errors
from asknext_api.schemas import Problem
from asknext_api.usecases.tokens import RATE_SECONDS

MEDIA_TYPE = "application/problem+json"

_log = logging.getLogger("asknext")
_log.addHandler(logging.NullHandler())

_STATUSES = {
    errors.MalformedError: 400,
    errors.UnauthorizedError: 401,
    errors.ForbiddenError: 403,
    NotFoundError: 404,
    errors.ConflictError: 409,
    TooLargeError: 413,
    errors.RateLimitError: 429,
    errors.UnavailableError: 503,
}
_HEADERS = {
    401: {"WWW-Authenticate": "Bearer"},
    429: {"Retry-After": str(RATE_SECONDS)},
    503: {"Retry-After": "1"},
}
_ADVICE = {
    404: "there is nothing at this path. /docs lists the calls.",
    405: "this path does not take this method. The header Allow lists those that it does.",
}


def problem(error: Exception) -> Response:
    """The reply to a request that raised `error`."""
    if isinstance(error, AsknextError):
        status = next((code for kind, code in _STATUSES.items() if isinstance(error, kind)), 422)
        return _reply(status, str(error), error.field, _HEADERS.get(status, {}))
    if isinstance(error, HTTPException):
        status = error.code or 400
        headers = {name: value for name, value in error.get_headers() if name != "Content-Type"}
        return _reply(status, _ADVICE.get(status, error.description or ""), None, headers)
    _log.error("a request failed", exc_info=error)
    return _reply(500, "the service failed. Its log has the cause.", None, {})


def _reply(status: int, detail: str, field: str | None, headers: dict[str, str]) -> Response:
    body = Problem("about:blank", HTTPStatus(status).phrase, status, detail, field)
    return Response(msgspec.json.encode(body), status, headers, content_type=MEDIA_TYPE)
