"""The HTTP service: route → use case → store → engine → one atomic commit → view."""

from asknext_api.config import Config
from asknext_api.http.app import create_app

__all__ = ["Config", "create_app"]
