"""Failures that a person can act on. Each message is one sentence with the cause and the remedy."""


class PoolError(Exception):
    """The family's root. `code` is stable, and travels in receipts and socket errors."""

    code = "failed"


class InvalidInputError(PoolError):
    code = "invalid"


class NotFoundError(PoolError):
    code = "not-found"


class RefusedError(PoolError):
    """A privacy setting forbids it."""

    code = "refused"


class WriteFailedError(PoolError):
    """The disk did not take the write. Trying again later may work."""

    code = "write-failed"

    @classmethod
    def from_os_error(cls, error: OSError, folder: object) -> WriteFailedError:
        return cls(
            f"Writing to {folder} failed ({error.strerror or error}); free space or allow writing there."
        )


class DamagedError(PoolError):
    code = "damaged"


class KeyProblemError(PoolError):
    """The key is missing, or is not the one that sealed the data."""

    code = "key"


class NewerFormatError(PoolError):
    code = "newer-format"


class UnavailableError(PoolError):
    """No engine answered in time, or this one is not the writer."""

    code = "unavailable"


def error_from_code(code: str, message: str) -> PoolError:
    """Rebuild an error that crossed a process boundary."""
    kinds = {kind.code: kind for kind in PoolError.__subclasses__()}
    return kinds.get(code, PoolError)(message)
