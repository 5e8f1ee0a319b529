"""Failures that the person at the keyboard can fix."""


class UserError(Exception):
    """The message is shown as it is: what went wrong, where, and what to do next."""


class SourceError(UserError):
    """A file cannot be read as a source."""


class StorageError(UserError):
    """A database or the data folder cannot be used."""
