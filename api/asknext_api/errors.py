"""What can go wrong in the service, beyond the engine's errors."""

from asknext.errors import AsknextError, InvalidError


class MalformedError(InvalidError):
    """The body is not JSON."""


class UnauthorizedError(AsknextError):
    """The token is missing or unknown."""


class ForbiddenError(AsknextError):
    """The caller may not do this."""


class ConflictError(AsknextError):
    """The request clashes with what is stored."""


class RateLimitError(AsknextError):
    """The token has made too many calls this minute."""


class UnavailableError(AsknextError):
    """The store is down, stalled or full. The same request may succeed later."""


class StaleError(UnavailableError):
    """Somebody else wrote between a read and its commit, so the commit did nothing."""

    def __init__(
        self, message: str = "others keep changing the same data.", field: str | None = None
    ) -> None:
        super().__init__(message, field)
