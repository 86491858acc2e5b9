"""Who may call what."""

import enum
import hmac
import ipaddress
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from asknext_api.errors import ForbiddenError, UnauthorizedError
from asknext_api.persistence.database import Database
from asknext_api.usecases.tokens import holder


class Access(enum.Enum):
    """Who a route is for. The admin reaches them all."""

    ANYONE = enum.auto()
    USER = enum.auto()  # any user's token, as long as the call is about that user or about nobody
    ADMIN = enum.auto()


def admit(db: Database, token: bytes | None, access: Access, environ: Mapping[str, Any]) -> str | None:
    """Let a request in or raise. Returns the key of the user whose token it bears; None is the admin."""
    if token is None:
        _check_local(environ, access)
    if access is Access.ANYONE:
        return None
    scheme, _, given = environ.get("HTTP_AUTHORIZATION", "").partition(" ")
    given = given.strip() if scheme.lower() == "bearer" else ""
    if token and hmac.compare_digest(given.encode("latin-1", "replace"), token):
        return None
    caller = holder(db, given) if given else None
    if token and caller is None:
        raise UnauthorizedError("send a valid token in the header `Authorization: Bearer TOKEN`.")
    if caller and access is Access.ADMIN:
        raise ForbiddenError("this call needs the admin's token.")
    return caller


@lru_cache(maxsize=16)
def is_loopback(host: str) -> bool:
    """Whether a name or an address, with or without a port, is this machine's own."""
    name = host if host.count(":") > 1 and "]" not in host else re.sub(r":\d*\Z", "", host)
    try:
        return ipaddress.ip_address(name.removeprefix("[").removesuffix("]")).is_loopback
    except ValueError:
        return name.lower() == "localhost"


def _check_local(environ: Mapping[str, Any], access: Access) -> None:
    """With no token, keep web pages from using the service through their visitor's browser."""
    host = environ.get("HTTP_HOST", "localhost")
    if not is_loopback(host):
        raise ForbiddenError("with no ASKNEXT_TOKEN set, the service answers only as localhost.", "Host")
    own = f"http://{host}"
    same_site = environ.get("HTTP_SEC_FETCH_SITE", "none") in ("none", "same-origin")
    if access is not Access.ANYONE and not (same_site and environ.get("HTTP_ORIGIN", own) == own):
        raise ForbiddenError("with no ASKNEXT_TOKEN set, other sites may not call the service.", "Origin")
