"""The connection to state.db: transactions, writes and erasure."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from db.database import Database
from db.errors import StorageError
from db.schema.row import Row, columns_of
from db.schema.state import STATE_TABLES
from db.state.erasures import Erased, Erasures, Owner
from db.state.turns import Turns

if TYPE_CHECKING:
    import sqlite_utils

FORMAT = 6
LOCK_SECONDS = 2
# The lock is taken at once, as a transaction that reads first can be refused it later.
_BEGIN = "BEGIN IMMEDIATE"


class State(Database):
    """Safe to share between threads. A transaction that has returned survives a crash."""

    repair = "Move it away and run `coursebot restore` with the latest backup."

    def __init__(self, path: Path) -> None:
        self.path = path
        self.erasures, self.turns = Erasures(), Turns()
        self._threads = threading.local()
        self._writing = threading.RLock()
        self._erasing: list[tuple[Owner, str]] = []  # In the transaction that is open.

    def _connection(self) -> sqlite3.Connection:
        if not hasattr(self._threads, "connection"):
            with self._writing:
                self._threads.connection = _open(self.path)
        return self._threads.connection

    @contextmanager
    def transaction(self) -> Iterator[sqlite_utils.Database]:
        """One inside another is part of it. Raises Erased if it would undo an erasure."""
        import sqlite_utils

        with self.connected() as connection:
            if not hasattr(self._threads, "database"):
                self.erasures.guard(connection)
                self._threads.database = sqlite_utils.Database(connection)
            if connection.in_transaction:
                yield self._threads.database
                return
            with self._write_lock():
                try:
                    with connection:
                        connection.execute(_BEGIN)
                        yield self._threads.database
                    # Only after the commit: until then, new work could still read the rows.
                    for erased in self._erasing:
                        self.erasures.note(*erased)
                except sqlite3.IntegrityError as error:
                    if error.sqlite_errorcode == sqlite3.SQLITE_CONSTRAINT_TRIGGER:
                        raise Erased from None
                    raise
                finally:
                    self._erasing.clear()

    @contextmanager
    def _write_lock(self) -> Iterator[None]:
        """Threads queue on this, as SQLite's own wait is a poll that starves some of them."""
        if not self._writing.acquire(timeout=2 * LOCK_SECONDS):
            raise StorageError(f"{self.path.name} is busy. Try again in a moment.")
        try:
            yield
        finally:
            self._writing.release()

    def put(self, *rows: Row) -> None:
        """Rows of one table. Each takes the place of any that has its key."""
        if rows:
            with self.transaction() as database:
                database.table(rows[0].table.name).insert_all(map(vars, rows), replace=True)

    def delete(self, row: type[Row], where: str, *parameters: object) -> int:
        with self.transaction() as database:
            before = database.conn.total_changes
            database.table(row.table.name).delete_where(where, parameters)
            return database.conn.total_changes - before

    def erase(self, column: Owner, value: str) -> int:
        """Delete every row that has this value, in whichever tables have that column."""
        tables = [row for row in STATE_TABLES if column in (c.name for c in columns_of(row))]
        with self.transaction():
            self._erasing.append((column, value))
            return sum(self.delete(row, f"{column} = ?", value) for row in tables)

    def refuse_late_writes(self, column: Owner, value: str) -> None:
        """As `erase` does, for a caller that goes on to delete the rows itself."""
        with self._writing:
            self.erasures.note(column, value)

    def clear_log(self) -> None:
        """Deleted rows are overwritten in the file, but the write-ahead log still holds them."""
        self.tuples("PRAGMA wal_checkpoint(TRUNCATE)")

    def communities(self) -> set[str]:
        queries = (f"SELECT community FROM {row.table.name}" for row in STATE_TABLES)
        return set(self.column(" UNION ".join(queries)))

    def check(self) -> None:
        """Open and migrate now, so that a bad file is found at start-up."""
        if not self.is_sound():
            raise StorageError(f"{self.path.name} is damaged. {self.repair}")

    def snapshot(self) -> bytes:
        """The whole database at one moment, even while others write."""
        with self.connected() as connection, closing(sqlite3.connect(":memory:")) as copy:
            connection.backup(copy)
            return copy.serialize()

    def close(self) -> None:
        """Close this thread's connection. The last to close folds the log into the file."""
        with self.connected() as connection:
            connection.close()
        vars(self._threads).clear()


def _open(path: Path) -> sqlite3.Connection:
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists():
        path.touch(mode=0o600)
    connection = sqlite3.connect(path, timeout=LOCK_SECONDS, isolation_level=None)
    try:
        _prepare(connection, path)
    except BaseException:
        connection.close()
        raise
    return connection


def _prepare(connection: sqlite3.Connection, path: Path) -> None:
    (found,) = connection.execute("PRAGMA user_version").fetchone()
    if found > FORMAT:
        raise StorageError(
            f"{path.name} was written by a newer coursebot (format {found}; this one reads "
            f"up to {FORMAT}). It has not been touched. Upgrade coursebot."
        )
    connection.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;"
    )
    if found < FORMAT:
        import sqlite_utils

        from db.state.migrations import migrations

        with connection:
            connection.execute(_BEGIN)
            migrations.apply(sqlite_utils.Database(connection))
            connection.execute(f"PRAGMA user_version = {FORMAT}")
