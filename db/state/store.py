"""The connection to state.db, its migrations, and erasure.

Every table has a `community` column, and a `user` column if its rows are someone's own.
That convention is all that erasure needs, so a new table cannot be overlooked.
"""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from db.errors import StorageError
from db.rows import Row, as_row, explained

MIGRATIONS = sorted((Path(__file__).parent / "migrations").glob("*.sql"))
LOCK_SECONDS = 2
_ADVICE = "Move it away and run `coursebot restore` with the latest backup."


class State:
    """Safe to share between threads. A transaction that has returned survives a crash."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._threads = threading.local()
        self._writing = threading.RLock()

    def rows(self, sql: str, *parameters: object) -> list[Row]:
        with explained(self.path, _ADVICE):
            return self._connection().execute(sql, parameters).fetchall()

    def row(self, sql: str, *parameters: object) -> Row | None:
        return next(iter(self.rows(sql, *parameters)), None)

    def write(self, sql: str, *parameters: object) -> int:
        """Run one statement as its own transaction, and count the rows that it changed."""
        with self.transaction() as connection:
            return connection.execute(sql, parameters).rowcount

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        # Threads queue on a lock, as SQLite's own wait is a poll that starves some of them.
        if not self._writing.acquire(timeout=2 * LOCK_SECONDS):
            raise StorageError(f"{self.path.name} is busy. Try again in a moment.")
        try:
            with explained(self.path, _ADVICE), self._connection() as connection:
                connection.execute("BEGIN IMMEDIATE")
                yield connection
        finally:
            self._writing.release()

    def erase(self, column: str, value: str) -> int:
        """Delete all that belongs to a `user` or a `community`, from the log file too."""
        tables = self._tables_with(column)
        with self.transaction() as connection:
            erased = sum(
                connection.execute(f'DELETE FROM "{table}" WHERE {column} = ?', [value]).rowcount
                for table in tables
            )
        self.rows("PRAGMA wal_checkpoint(TRUNCATE)")
        return erased

    def communities(self) -> set[str]:
        return {
            row.community
            for table in self._tables_with("community")
            for row in self.rows(f'SELECT DISTINCT community FROM "{table}"')
        }

    def check(self) -> None:
        """Open and migrate now, so that a bad file is found at start-up."""
        verdict = self.rows("SELECT quick_check AS finding FROM pragma_quick_check(1)")[0].finding
        if verdict != "ok":
            raise StorageError(f"{self.path.name} is damaged. {_ADVICE}")

    def copy_to(self, target: Path) -> None:
        """Write a consistent snapshot, even while others write."""
        self.rows("VACUUM INTO ?", str(target))

    def close(self) -> None:
        """Close this thread's connection. The last to close folds the log into the file."""
        self._connection().close()
        del self._threads.connection

    def _tables_with(self, column: str) -> list[str]:
        found = self.rows(
            """SELECT t.name FROM sqlite_schema t, pragma_table_info(t.name) c
               WHERE t.type = 'table' AND c.name = ?""",
            column,
        )
        return [table.name for table in found]

    def _connection(self) -> sqlite3.Connection:
        if not hasattr(self._threads, "connection"):
            with self._writing:
                self._threads.connection = _open(self.path)
        return self._threads.connection


def _open(path: Path) -> sqlite3.Connection:
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists():
        path.touch(mode=0o600)
    connection = sqlite3.connect(path, timeout=LOCK_SECONDS, isolation_level=None)
    try:
        _migrate(connection, path)
    except BaseException:
        connection.close()
        raise
    connection.row_factory = as_row
    return connection


def _migrate(connection: sqlite3.Connection, path: Path) -> None:
    def version() -> int:
        return connection.execute("PRAGMA user_version").fetchone()[0]

    if version() > len(MIGRATIONS):
        raise StorageError(
            f"{path.name} was written by a newer coursebot (format {version()}; this one reads "
            f"up to {len(MIGRATIONS)}). It has not been touched. Upgrade coursebot."
        )
    connection.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;"
    )
    while (done := version()) < len(MIGRATIONS):
        script = MIGRATIONS[done].read_text(encoding="utf-8")
        try:
            connection.executescript(
                f"BEGIN IMMEDIATE; {script}; PRAGMA user_version = {done + 1}; COMMIT;"
            )
        except sqlite3.OperationalError:
            connection.rollback()
            if version() == done:  # Otherwise another process got there first.
                raise
