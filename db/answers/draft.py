"""The next answers.db: the tables of the last one, with some replaced, then swapped in whole."""

import hashlib
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, suppress
from pathlib import Path

import pandas as pd
from pandas.util import hash_pandas_object
from sqlite_utils import Database

from db.answers.store import REPAIR, Answers, schema_version
from db.database import create_indexes, create_table, failures_explained
from db.errors import StorageError
from db.folder import replacing
from db.frames import frame
from db.schema.ledger import StageKey, TableDigest
from db.schema.row import Row

# Python's objects take many times the memory of a DataFrame's columns, so few exist at once.
_ROWS_AT_ONCE = 50_000


class Draft:
    def __init__(self, path: Path) -> None:
        self.previous = Answers(path)
        self.keys: dict[str, str] = {}  # By stage.
        self._digests: dict[str, str] = {}
        self._changed: dict[type[Row], pd.DataFrame] = {}
        with suppress(StorageError):  # Nothing is reused from a missing, old or damaged file.
            if self.previous.is_sound():
                self._digests = {row.name: row.digest for row in self.previous.select(TableDigest)}
                self.keys = {row.stage: row.key for row in self.previous.select(StageKey)}
        self.is_first = not self.keys

    def digest(self, row: type[Row]) -> str:
        return self._digests[row.table.name]

    def table(self, row: type[Row]) -> pd.DataFrame:
        if row in self._changed:
            return self._changed[row]
        return frame(row) if self.is_first else read_table(self.previous, row)

    def put(self, tables: Mapping[type[Row], pd.DataFrame]) -> None:
        for row, table in tables.items():
            digest = hashlib.sha256()
            for part in _parts(table):
                digest.update(hash_pandas_object(part, index=False, categorize=False).to_numpy())
            if digest.hexdigest() != self._digests.get(row.table.name):
                self._digests[row.table.name] = digest.hexdigest()
                self._changed[row] = table

    def clear(self, rows: Iterable[type[Row]]) -> None:
        self.put({row: frame(row) for row in rows})

    @property
    def has_new_tables(self) -> bool:
        return bool(self._changed)

    def publish(self) -> None:
        ledger: dict[type[Row], pd.DataFrame] = {
            StageKey: frame(StageKey, self.keys.items()),
            TableDigest: frame(TableDigest, self._digests.items()),
        }
        with replacing(self.previous.path) as path, failures_explained(self.previous.path, REPAIR):
            if not self.is_first:
                shutil.copyfile(self.previous.path, path)
            with closing(Database(path)) as database:
                # Nobody reads the file until it is whole, and `replacing` syncs it. What has left
                # the sources must not linger in its free pages.
                database.executescript(
                    f"""PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;
                        PRAGMA secure_delete = ON; PRAGMA user_version = {schema_version()};"""
                )
                for row, table in (self._changed | ledger).items():
                    with database.atomic():
                        create_table(database, row)
                        _insert(database, row, table)
                    create_indexes(database, row)


def read_table(answers: Answers, row: type[Row]) -> pd.DataFrame:
    with answers.connected() as connection:
        sql = f"SELECT * FROM {row.table.name} ORDER BY rowid"
        parts = pd.read_sql(sql, connection, chunksize=_ROWS_AT_ONCE)
        return pd.concat([frame(row, part) for part in parts], ignore_index=True)


def _parts(table: pd.DataFrame) -> Iterator[pd.DataFrame]:
    return (table[start : start + _ROWS_AT_ONCE] for start in range(0, len(table), _ROWS_AT_ONCE))


def _insert(database: Database, row: type[Row], table: pd.DataFrame) -> None:
    """`insert_all` looks at each value, which takes seconds. SQLite stores NaN as NULL."""
    sql = f"INSERT INTO {row.table.name} VALUES ({', '.join('?' * len(table.columns))})"
    for part in _parts(table):
        database.conn.executemany(sql, zip(*(part[name].tolist() for name in part), strict=True))
