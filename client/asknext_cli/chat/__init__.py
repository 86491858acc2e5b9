"""The terminal chat. It speaks only through the Python client, and holds no rule of the game."""

from asknext_cli.chat.command import chat

__all__ = ["chat"]
