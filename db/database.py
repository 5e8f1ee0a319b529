"""What the two databases share: typed queries, declared tables, and failures in plain words.

Reading needs only sqlite3. sqlite-utils does the writing, and is imported only for that, because
it imports pandas.
"""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any

from db.errors import StorageError
from db.schema.row import Row, columns_of

if TYPE_CHECKING:
    import sqlite_utils


# `WHERE x IN_LIST` takes any number of values as one parameter, made by `as_list`.
IN_LIST = "IN (SELECT value FROM json_each(?))"

_CAUSES = {
    sqlite3.SQLITE_BUSY: "is locked by another program. Try again in a moment.",
    sqlite3.SQLITE_FULL: "cannot grow: the disk is full. Nothing was saved.",
    sqlite3.SQLITE_IOERR: "cannot be read or written: the disk is full or failing.",
    sqlite3.SQLITE_READONLY: "is read-only. Check the data folder's permissions.",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened. Check the data folder's permissions.",
}
_PRIMARY_CODE = 0xFF


class Database:
    path: Path
    repair: str  # What to do if the file is damaged.
    _reading: AbstractContextManager[object] = nullcontext()  # A lock, if a connection is shared.

    def _connection(self) -> sqlite3.Connection:
        raise NotImplementedError

    @contextmanager
    def connected(self) -> Iterator[sqlite3.Connection]:
        with self._reading, failures_explained(self.path, self.repair):
            yield self._connection()

    def get[R: Row](self, row: type[R], *key: object) -> R | None:
        where = " AND ".join(f'"{column}" = ?' for column in row.table.key)
        found = self.select(row, f"WHERE {where}", *key)
        return found[0] if found else None

    def select[R: Row](self, row: type[R], clauses: str = "", *parameters: object) -> list[R]:
        """Rows of one table. `clauses` is all that follows FROM, such as WHERE and ORDER BY."""
        return self.query(row, f"SELECT * FROM {row.table.name} {clauses}", *parameters)

    def query[R: Row](self, row: type[R], sql: str, *parameters: object) -> list[R]:
        """The query's columns must be the fields of `row`, in any order."""
        with self.connected() as connection:
            cursor = connection.execute(sql, parameters)
            return row.from_columns([each[0] for each in cursor.description], cursor)

    def tuples(self, sql: str, *parameters: object) -> list[Any]:
        with self.connected() as connection:
            return connection.execute(sql, parameters).fetchall()

    def column(self, sql: str, *parameters: object) -> list[Any]:
        return [value for (value,) in self.tuples(sql, *parameters)]

    def is_sound(self) -> bool:
        return self.column("PRAGMA quick_check(1)") == ["ok"]


def as_list(values: Iterable[object]) -> str:
    return json.dumps(list(values))


def create_table(database: sqlite_utils.Database, row: type[Row]) -> sqlite_utils.db.Table:
    """An empty table as it is declared, in place of any other of its name."""
    table, columns = database.table(row.table.name), columns_of(row)
    table.disable_fts()
    return table.create(
        {column.name: column.type for column in columns},
        pk=row.table.key or None,
        not_null=[column.name for column in columns if not column.nullable],
        replace=True,
    )


def create_indexes(database: sqlite_utils.Database, row: type[Row]) -> None:
    table = database.table(row.table.name)
    for columns in row.table.indexes:
        table.create_index(columns)
    if row.table.search:
        table.enable_fts(row.table.search, tokenize="ascii")


@contextmanager
def failures_explained(path: Path, repair: str) -> Iterator[None]:
    """Turns the failures that are no bug of ours into a message that names the cause."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", 0) & _PRIMARY_CODE
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise StorageError(f"{path.name} is damaged. {repair}") from error
        if code in _CAUSES:
            raise StorageError(f"{path.name} {_CAUSES[code]}") from error
        raise
