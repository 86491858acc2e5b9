"""What a call can raise. Catch `ClientError` for all of it."""


class ClientError(Exception):
    """A call that failed. `status` is None if no reply came; `field` is the one to blame, if any."""

    def __init__(
        self,
        detail: str,
        status: int | None = None,
        field: str | None = None,
        retry_after: float | None = None,
    ) -> None:
        super().__init__(detail, status, field, retry_after)
        self.detail = detail
        self.status = status
        self.field = field
        self.retry_after = retry_after  # seconds, as the service advised

    def __str__(self) -> str:
        named = self.field is None or self.detail.startswith(self.field)
        return self.detail if named else f"{self.field}: {self.detail}"


class InvalidError(ClientError):
    """The input breaks a rule or a limit. Nothing was changed."""


class AccessError(ClientError):
    """The token is missing or wrong, or does not reach this far."""


class NotFoundError(ClientError):
    """There is no such pool, question, session or turn."""


class ConflictError(ClientError):
    """The call clashes with what is stored, as when a session's id is taken."""


class UnavailableError(ClientError):
    """The service or its store is out of reach. The call may have taken effect, and can be sent again."""


class RateLimitedError(UnavailableError):
    """The token has made too many calls. Try again after `retry_after` seconds."""


BY_STATUS: dict[int, type[ClientError]] = {
    **dict.fromkeys((400, 413, 415, 422), InvalidError),
    **dict.fromkeys((401, 403), AccessError),
    404: NotFoundError,
    409: ConflictError,
    429: RateLimitedError,
    **dict.fromkeys((502, 503, 504), UnavailableError),
}
