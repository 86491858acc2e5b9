"""The HTTP calls. Importing a module declares its routes."""

from asknext_api.routes import operations, pools, sessions, users

__all__ = ["operations", "pools", "sessions", "users"]
