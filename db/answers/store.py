"""One snapshot of answers.db. A later build replaces the file, never this view of it."""

import sqlite3
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from db.errors import StorageError
from db.folder import stamp
from db.rows import Row, as_row, explained

# Raise this whenever a table changes shape, so that no query meets a file of the old one.
FORMAT = 1
REPAIR = "An admin can rebuild it with /reload or `coursebot build`."

T = TypeVar("T")


class Answers:
    """Safe to share between threads. Opens at once, but complains only when asked something."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._stamp = stamp(path)
        self._lock = threading.RLock()
        self._derived: dict[Callable[[Answers], Any], Any] = {}
        self.problem = ""
        try:
            self._connection = _open(path)
        except StorageError as error:
            self.problem = str(error)

    def latest(self) -> "Answers":
        """This snapshot, or the one that has replaced it on disk."""
        return self if stamp(self.path) == self._stamp else Answers(self.path)

    def rows(self, sql: str, *parameters: object) -> list[Row]:
        return self._query(sql, parameters, as_row)

    def tuples(self, sql: str, *parameters: object) -> list[tuple]:
        return self._query(sql, parameters, None)

    def row(self, sql: str, *parameters: object) -> Row | None:
        return next(iter(self.rows(sql, *parameters)), None)

    def columns(self, select: str) -> list[str]:
        """A query's column names, even if it has no rows."""
        return list(vars(self.rows(f"SELECT q.* FROM (SELECT 1) LEFT JOIN ({select}) q ON 0")[0]))

    def derived(self, load: Callable[["Answers"], T]) -> T:
        """An index or array made from this snapshot once, and dropped with it."""
        if load not in self._derived:
            with self._lock:
                if load not in self._derived:
                    self._derived[load] = load(self)
        return self._derived[load]

    def _query(self, sql: str, parameters: tuple[object, ...], shape: Any) -> list[Any]:
        if self.problem:
            raise StorageError(self.problem)
        with self._lock, explained(self.path, REPAIR):
            self._connection.row_factory = shape
            return self._connection.execute(sql, parameters).fetchall()

    def __del__(self) -> None:
        if hasattr(self, "_connection"):
            self._connection.close()


def _open(path: Path) -> sqlite3.Connection:
    if not path.exists():
        raise StorageError(
            "There is no course data yet. An admin adds it with `coursebot add`, "
            "then builds it with /reload or `coursebot build`."
        )
    with explained(path, REPAIR):
        address = f"{path.resolve().as_uri()}?immutable=1"
        connection = sqlite3.connect(address, uri=True, check_same_thread=False)
        (found,) = connection.execute("PRAGMA user_version").fetchone()
    if found != FORMAT:
        connection.close()
        raise StorageError(f"{path.name} is from another version of coursebot. {REPAIR}")
    return connection
