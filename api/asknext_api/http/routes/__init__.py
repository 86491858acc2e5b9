"""The HTTP calls. To add one, write a function with `@route` in one of these modules."""

from asknext_api.http.routes import operations, pools, sessions, users

__all__ = ["operations", "pools", "sessions", "users"]
