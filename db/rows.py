"""What the two databases share: rows with named fields, and failures in plain words."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

from db.errors import StorageError

Row = SimpleNamespace

_CAUSES = {
    sqlite3.SQLITE_BUSY: "is locked by another program. Try again in a moment.",
    sqlite3.SQLITE_FULL: "cannot grow: the disk is full. Nothing was saved.",
    sqlite3.SQLITE_IOERR: "cannot be read or written: the disk is full or failing.",
    sqlite3.SQLITE_READONLY: "is read-only. Check the data folder's permissions.",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened. Check the data folder's permissions.",
}


def as_row(cursor: sqlite3.Cursor, values: tuple[object, ...]) -> Row:
    return Row(
        **{column[0]: value for column, value in zip(cursor.description, values, strict=True)}
    )


@contextmanager
def explained(path: Path, repair: str) -> Iterator[None]:
    """Turn the failures that are no bug of ours into a message that names the cause."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise StorageError(f"{path.name} is damaged. {repair}") from error
        if code in _CAUSES:
            raise StorageError(f"{path.name} {_CAUSES[code]}") from error
        raise
