"""The HTTP service: route → use case → store → engine → one atomic commit → view."""

from asknext_api.app import create_app
from asknext_api.service import Config

__all__ = ["Config", "create_app"]
