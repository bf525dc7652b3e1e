"""Errors whose message is written for the user. Anything else is a bug, and is masked."""


class EvigraphError(Exception):
    code = "ERROR"

    @property
    def extensions(self) -> dict[str, str]:
        """graphql-core copies this into the response."""
        return {"code": self.code}


class BadRequestError(EvigraphError):
    code = "BAD_USER_INPUT"


class NotFoundError(EvigraphError):
    code = "NOT_FOUND"


class ConflictError(EvigraphError):
    """The name is taken, and replacing what has it was not asked for."""

    code = "CONFLICT"


class DatabaseUnavailableError(EvigraphError):
    code = "DATABASE_UNAVAILABLE"


class FormatVersionError(EvigraphError):
    code = "FORMAT_VERSION"


class LocalServerError(EvigraphError):
    code = "LOCAL_SERVER"


class DatabaseError(EvigraphError):
    """The database answered, and refused."""

    code = "DATABASE_ERROR"


class LimitError(EvigraphError):
    code = "LIMIT_EXCEEDED"


class TimeLimitError(EvigraphError):
    code = "TIMEOUT"


class ForbiddenError(EvigraphError):
    """A reader asked for what only an editor may see or do."""

    code = "FORBIDDEN"
