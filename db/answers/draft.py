"""The next answers.db: the tables of the last one, with some replaced, then swapped in whole."""

from __future__ import annotations

import hashlib
import json
import shutil
from collections.abc import Iterable, Mapping
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any

from db.answers.store import FORMAT, REPAIR, Answers
from db.errors import StorageError
from db.folder import replacing
from db.rows import explained

if TYPE_CHECKING:
    from pandas import DataFrame
    from sqlite_utils import Database

Indexes = Iterable[tuple[str, str]]


class Draft:
    """Its ledger says what each stage was given and what each table holds, to spot changes."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.previous = Answers(path)
        self._fresh: dict[str, DataFrame] = {}
        ledger = _ledger(self.previous)
        self.is_first = not ledger
        self.keys: dict[str, str] = ledger.get("keys", {})
        self._tables: dict[str, dict[str, Any]] = ledger.get("tables", {})

    def digest(self, table: str) -> str:
        return self._tables[table]["digest"]

    def table(self, name: str) -> DataFrame:
        import pandas as pd

        if name in self._fresh:
            return self._fresh[name]
        types = self._tables[name]["types"]
        rows = self.previous.tuples(f'SELECT * FROM "{name}"')
        return pd.DataFrame(rows, columns=list(types)).astype(types)

    def put(self, tables: Mapping[str, DataFrame]) -> None:
        from pandas.util import hash_pandas_object

        for name, table in tables.items():
            types = {str(column): str(dtype) for column, dtype in table.dtypes.items()}
            content = hash_pandas_object(table, index=False, categorize=False).to_numpy()
            entry = {"types": types, "digest": hashlib.sha256(content.tobytes()).hexdigest()}
            if entry != self._tables.get(name):
                self._tables[name] = entry
                self._fresh[name] = table.reset_index(drop=True)

    def publish(self, indexes: Indexes, searchable: Indexes) -> None:
        from sqlite_utils import Database

        with replacing(self._path) as path, explained(self._path, REPAIR):
            if not self.is_first:
                shutil.copyfile(self._path, path)
            with closing(Database(path)) as database:
                # Nobody reads the file until it is whole, and `replacing` syncs it.
                database.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;")
                for name, table in self._fresh.items():
                    _write(database, name, table, indexes, searchable)
                ledger = json.dumps({"keys": self.keys, "tables": self._tables})
                database.table("ledger").insert({"id": 1, "json": ledger}, pk="id", replace=True)
                database.executescript(f"PRAGMA user_version = {FORMAT};")


def _ledger(answers: Answers) -> dict[str, Any]:
    """Empty if the last file is missing, old or damaged: then nothing of it is reused."""
    try:
        if answers.tuples("PRAGMA quick_check(1)") == [("ok",)]:
            return json.loads(answers.rows("SELECT json FROM ledger")[0].json)
    except (StorageError, ValueError):
        pass
    return {}


def _write(
    database: Database, name: str, frame: DataFrame, indexes: Indexes, searchable: Indexes
) -> None:
    types = {"i": int, "u": int, "b": int, "f": float}
    columns: dict[str, Any] = {
        str(column): types.get(cells.dtype.kind, bytes if _holds_bytes(cells) else str)
        for column, cells in frame.items()
    }
    table = database.table(name)
    table.disable_fts()
    table.create(columns, replace=True)
    values = [
        cells.astype(object).where(cells.notna(), None).tolist() for _, cells in frame.items()
    ]
    with database.conn:
        marks = ", ".join("?" * len(columns))
        database.conn.executemany(
            f'INSERT INTO "{name}" VALUES ({marks})', zip(*values, strict=True)
        )
    wanted = [next(iter(columns)), *(by for owner, by in indexes if owner == name)]
    for by in wanted:
        table.create_index(by.split())
    for owner, by in searchable:
        if owner == name:
            table.enable_fts(by.split(), tokenize="ascii")


def _holds_bytes(cells: Any) -> bool:
    return cells.dtype == object and not any(isinstance(cell, str) for cell in cells.head(100))
