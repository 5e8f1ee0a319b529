"""state.db reaches the declared tables from any released format, and loses nothing on the way."""

import runpy
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
from sqlite_utils import Database

from db.database import create_indexes, create_table
from db.schema.row import Row
from db.schema.state import STATE_TABLES
from db.state.migrations import migrations
from db.state.store import FORMAT, State

ROOT = Path(__file__).parents[2]
BACKUPS = sorted(ROOT.glob("tests/released/*/backup.zip"))
RELEASES = [backup.parent.name for backup in BACKUPS]


def state_of(backup, directory):
    with zipfile.ZipFile(backup) as archive:
        return Path(archive.extract("state.db", directory))


def shape(database):
    """Columns with their types, keys and defaults, and indexes."""
    tables = (table for table in database.tables if "sqlite_" not in table.name)
    return {t.name: (t.columns, {(i.unique, *i.columns) for i in t.indexes}) for t in tables}


@pytest.mark.parametrize("backup", [None, *BACKUPS], ids=["nothing", *RELEASES])
def test_the_migrated_tables_are_those_declared(backup, tmp_path):
    state = State(state_of(backup, tmp_path) if backup else tmp_path / "state.db")
    state.close()
    with closing(Database(memory=True)) as declared, closing(Database(state.path)) as migrated:
        for row in STATE_TABLES:
            create_table(declared, row)
            create_indexes(declared, row)
        assert shape(migrated) == shape(declared), "add a step to db/state/migrations.py"
        assert migrations.applied(migrated)[-1].name == f"format_{FORMAT}"


@pytest.mark.parametrize("backup", BACKUPS, ids=RELEASES)
def test_a_column_that_a_later_release_renames_keeps_its_data(backup, tmp_path, monkeypatch):
    monkeypatch.setattr("db.schema.row.TABLES", [])

    class Renamed(Row, table="ratings", key=("user", "course_id")):
        community: str
        user: str
        course_id: str
        code: str
        score: float | None = None

    declared = [Renamed if row.table.name == "ratings" else row for row in STATE_TABLES]
    monkeypatch.setattr("db.schema.state.STATE_TABLES", declared)
    later = runpy.run_path(ROOT / "db/state/migrations.py")["migrations"]

    @later()
    def rename(database):
        database.table("ratings").transform(rename={"stars": "score"})

    with closing(Database(state_of(backup, tmp_path))) as database:
        before = {row["code"]: row["stars"] for row in database.table("ratings").rows}
        later.apply(database)
        assert {row["code"]: row["score"] for row in database.table("ratings").rows} == before
    assert before["ART 1"] == 4.5
