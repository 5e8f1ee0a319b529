"""Failures that the person at the keyboard can fix."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager


class UserError(Exception):
    """The message is shown as it is: what went wrong, where, and what to do next."""


class SourceError(UserError):
    """A file cannot be read as a source."""


class StorageError(UserError):
    """A database or the data folder cannot be used."""


@contextmanager
def machine_failures_explained() -> Iterator[None]:
    """Running out of memory or disk is no bug, so it gets a message and no traceback."""
    try:
        yield
    except MemoryError:
        raise UserError("The machine ran out of memory. Nothing was changed.") from None
    except BrokenPipeError:
        raise
    except OSError as error:
        is_full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        cause = "The disk is full. Free some space and try again." if is_full else str(error)
        raise StorageError(cause) from None
