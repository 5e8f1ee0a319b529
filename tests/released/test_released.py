"""What each release stored opens whole. The folder and the backup were written by that release.

0.1.0 was given, in this order: a Q summary and a Harvard catalog; copied.csv, straight into
sources/; a correction to it; a comment; posts for the tagger phys; a rating dated 3026; and a class
in Fall 2062. In chat, ana rated two courses; prof made the tagger chem in channel a and brought it
to b; and the channel physics got an upload and a corrected message.
"""

import sqlite3
import tarfile
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from db.folder import Folder
from db.schema.row import columns_of
from db.schema.state import STATE_TABLES
from db.state.store import State
from handlers.request import Role
from tests.support import asker_of, exported, run_cli, table_of, text_of

STORED = Path(__file__).parent / "0.1.0"


@pytest.fixture(scope="module", params=["folder", "backup"])
def upgraded(request, tmp_path_factory):
    folder = Folder(tmp_path_factory.mktemp("released") / "data")
    if request.param == "backup":
        run_cli(folder, "restore", STORED / "backup.zip")
    else:
        with tarfile.open(STORED / "folder.tar.xz") as archive:
            archive.extractall(folder.root.parent, filter="data")
        assert "another version" in asker_of(folder)("/course art1").text
        run_cli(folder, "build")
    return folder


def test_every_source_is_read_in_its_order(upgraded):
    ratings = {row["code"]: row["rating"] for row in exported(upgraded, "offerings")}
    assert ratings == {"COMPSCI 124": "4.1", "ART 1": "4.5", "ART 2": "3", "ART 3": "4"}
    assert table_of(upgraded, "comments").text.tolist() == ["Lovely glazes."]
    assert len(table_of(upgraded, "posts")) == 120
    listed = run_cli(upgraded, "sources").stdout.splitlines()[1:]
    assert [line.split(",")[0] for line in listed[2:4]] == ["copied.csv", "correction-csv"]


def test_harvards_records_keep_its_conventions(upgraded):
    courses = table_of(upgraded, "courses").set_index("code")
    assert courses.division["COMPSCI 124"] == "Engineering and Applied Sciences"
    assert courses.level["STAT 210"] == 2


def test_impossible_dates_and_terms_become_unknown(upgraded):
    assert table_of(upgraded, "ratings").date.tolist() == ["", "2025-01-01"]
    assert table_of(upgraded, "offerings").set_index("code").term["ART 3"] == 0
    assert table_of(upgraded, "courses").set_index("code").running["ART 1"]


def test_every_row_of_state_is_kept(upgraded, tmp_path):
    with zipfile.ZipFile(STORED / "backup.zip") as archive:
        old_path = archive.extract("state.db", tmp_path)
    with closing(sqlite3.connect(old_path)) as old:
        for (name,) in old.execute("SELECT name FROM sqlite_schema WHERE type = 'table'"):
            if name != "sqlite_sequence":
                cursor = old.execute(f"SELECT * FROM {name}")
                columns = ", ".join(column for column, *_ in cursor.description)
                now = State(upgraded.state).tuples(f"SELECT {columns} FROM {name}")
                assert set(now) == set(cursor) != set(), name


def test_state_has_the_declared_tables(upgraded):
    for row in STATE_TABLES:
        found = State(upgraded.state).column(
            "SELECT name FROM pragma_table_info(?)", row.table.name
        )
        assert found == [column.name for column in columns_of(row)], "add a migration"


def test_ratings_and_taggers_work_as_they_did(upgraded):
    ask = asker_of(upgraded)
    assert "4.5 ★ · ART 1" in text_of(ask("/ratings", user="ana"))

    def staff(line, channel):
        return ask(line, "someone", Role.STAFF, "1", channel)

    assert staff("/tags test how does titration work", "b").title == "Would be tagged acids"
    assert "urgent: manual" in staff("/tags list", "a").text
    assert "heat: 40 examples" in staff("/tags list", "physics").text
    # Nobody at the tagger's home ever accepted b.
    assert "another channel's staff" in staff("/tags remove acids", "b").text
