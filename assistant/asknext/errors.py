"""The errors that the engine raises for what a caller got wrong."""


class AsknextError(Exception):
    """Something that the caller can put right. `field` says where, when one field is to blame."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message, field)
        self.message = message
        self.field = field

    def __str__(self) -> str:
        return f"{self.field}: {self.message}" if self.field else self.message


class InvalidError(AsknextError, ValueError):
    """The input breaks a rule."""


class TooLargeError(InvalidError):
    """The input is past one of the `limits`."""


class NotFoundError(AsknextError, LookupError):
    """The input names something that does not exist."""
