"""The Python client of an asknext service. It needs only requests and msgspec."""

from asknext_client.client import Client
from asknext_client.errors import (
    AccessError,
    ClientError,
    ConflictError,
    InvalidError,
    NotFoundError,
    RateLimitedError,
    UnavailableError,
)
from asknext_client.replies import (
    Decision,
    Hypothesis,
    PoolChanges,
    PoolSummary,
    Session,
    SessionSummary,
    Suggestion,
    Turn,
)

__all__ = [
    "AccessError",
    "Client",
    "ClientError",
    "ConflictError",
    "Decision",
    "Hypothesis",
    "InvalidError",
    "NotFoundError",
    "PoolChanges",
    "PoolSummary",
    "RateLimitedError",
    "Session",
    "SessionSummary",
    "Suggestion",
    "Turn",
    "UnavailableError",
]
