"""One snapshot of answers.db. A later build replaces the file, never this view of it."""

import sqlite3
import threading
import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from db.database import Database, failures_explained
from db.discovery import import_all
from db.errors import StorageError
from db.folder import stamp
from db.schema import reviews
from db.schema.row import TABLES, Row, columns_of
from db.schema.state import StateRow

REPAIR = "An admin can rebuild it with /reload or `coursebot build`."


@cache
def answer_tables() -> list[type[Row]]:
    import_all("db.schema")
    declared = (row for row in TABLES if not issubclass(row, StateRow))
    return sorted(declared, key=lambda row: row.table.name)


@cache
def schema_version() -> int:
    """Changes with any declaration, so that no query meets a file of another shape."""
    declarations = [(row.table, columns_of(row)) for row in answer_tables()]
    return zlib.crc32(repr(declarations).encode()) >> 1  # SQLite's user_version is signed.


class Answers(Database):
    """Safe to share between threads. Opens at once, but complains only when asked something."""

    repair = REPAIR

    def __init__(self, path: Path, with_reviews: bool = True) -> None:
        self.path, self.with_reviews = path, with_reviews
        self._stamp = stamp(path)
        self._reading = threading.RLock()
        self._derived: dict[Callable[[Answers], Any], Any] = {}
        self.problem = ""
        try:
            self._opened = _open(path)
            if not with_reviews:
                _hide_reviews(self._opened)
        except StorageError as error:
            self.problem = str(error)

    def latest(self) -> Answers:
        """This snapshot, or the one that has replaced it on disk."""
        return self if stamp(self.path) == self._stamp else Answers(self.path, self.with_reviews)

    def derived[T](self, load: Callable[[Answers], T]) -> T:
        """An index or array made from this snapshot once, and dropped with it."""
        if load not in self._derived:
            with self._reading:
                if load not in self._derived:
                    self._derived[load] = load(self)
        return self._derived[load]

    def _connection(self) -> sqlite3.Connection:
        if self.problem:
            raise StorageError(self.problem)
        return self._opened

    def __del__(self) -> None:
        if hasattr(self, "_opened"):
            self._opened.close()


def _hide_reviews(connection: sqlite3.Connection) -> None:
    """An empty temporary table hides the one of the same name from every query."""
    connection.execute("PRAGMA temp_store = MEMORY")
    for row in answer_tables():
        if row.__module__ == reviews.__name__:
            name = row.table.name
            connection.execute(f"CREATE TEMP TABLE {name} AS SELECT * FROM main.{name} LIMIT 0")


def _open(path: Path) -> sqlite3.Connection:
    if not path.exists():
        raise StorageError(
            "There is no course data yet. An admin adds it with `coursebot add`, "
            "then builds it with /reload or `coursebot build`."
        )
    with failures_explained(path, REPAIR):
        address = f"{path.resolve().as_uri()}?immutable=1"
        connection = sqlite3.connect(address, uri=True, check_same_thread=False)
        (found,) = connection.execute("PRAGMA user_version").fetchone()
        (pages,) = connection.execute("PRAGMA page_count").fetchone()
    if found != schema_version():
        connection.close()
        # SQLite opens a file that was cut to nothing as a new database.
        cause = "is from another version of coursebot" if pages else "is damaged"
        raise StorageError(f"{path.name} {cause}. {REPAIR}")
    return connection
