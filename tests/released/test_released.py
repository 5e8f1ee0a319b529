"""What each release stored opens whole. The folder and the backup were written by that release.

0.1.0 was given, in this order: a Q summary and a Harvard catalog; copied.csv, straight into
sources/; a correction to it; a comment; posts for the tagger phys; a rating dated 3026; and a class
in Fall 2062. In chat, ana rated two courses; prof made the tagger chem in channel a and brought it
to b; and the channel physics got an upload and a corrected message.

0.2.0 was given: the folder fall, of evaluations, grades and comments for the same classes; six
single responses for ART 3; a catalog; three ratings; and posts for phys. In chat, ana rated two
courses, set her year, and kept the sections of a plan. prof made chem in channel a, renamed a tag,
chose an emoji, turned on hints and the weekly message, and accepted b. In a, question 1 was
answered and question 3 repeated it. In physics, prof corrected a message and typed five examples.
Its cache/ is left out.
"""

import sqlite3
import tarfile
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from db.ingest import inventory
from db.merge.tidy import tidy_tables
from db.schema.campus import ClassComment
from db.settings import Settings
from db.state.store import State
from handlers.core.request import Role
from tests.support import asker_of, exported, run_cli, table_of, text_of

STORED = Path(__file__).parent
RELEASES = sorted(path.parent.name for path in STORED.glob("*/backup.zip"))

of_0_1 = pytest.mark.parametrize("release", ["0.1.0"])
of_0_2 = pytest.mark.parametrize("release", ["0.2.0"])
of_each = pytest.mark.parametrize("release", RELEASES)


@pytest.fixture(params=["folder", "backup"])
def upgraded(request, release, built_once, unsampled):
    def fill(folder):
        if request.param == "backup":
            run_cli(folder, "restore", STORED / release / "backup.zip")
            return
        with tarfile.open(STORED / release / "folder.tar.xz") as archive:
            archive.extractall(unpacked := folder.root.with_name(f"{release}-tar"), filter="data")
        (unpacked / "data").rename(folder.root)
        if release == "0.1.0":
            assert "another version" in asker_of(folder)("/course art1").text
        run_cli(folder, "build")

    return built_once(f"{release}-{request.param}", fill)


def comments_in(folder):
    """They are too few to pass the gate."""
    settings = Settings(min_responses=1)
    entries = [inventory.load(source, settings) for source in inventory.sources(folder)]
    return set(tidy_tables(entries, settings)[ClassComment].text)


@of_0_1
def test_every_source_is_read_in_its_order(upgraded):
    ratings = {row["code"]: row["rating"] for row in exported(upgraded, "offerings")}
    assert ratings == {"COMPSCI 124": "4.1", "ART 1": "4.5", "ART 2": "3", "ART 3": "4"}
    assert comments_in(upgraded) == {"Lovely glazes."}
    assert len(table_of(upgraded, "posts")) == 120
    listed = run_cli(upgraded, "sources").stdout.splitlines()[1:]
    assert [line.split(",")[0] for line in listed[2:4]] == ["copied.csv", "correction-csv"]


@of_0_1
def test_harvards_records_keep_its_conventions(upgraded):
    courses = table_of(upgraded, "courses").set_index("code")
    assert courses.division["COMPSCI 124"] == "Engineering and Applied Sciences"
    assert courses.level["STAT 210"] == 2


@of_0_1
def test_impossible_dates_and_terms_become_unknown(upgraded):
    assert table_of(upgraded, "ratings").date.tolist() == ["", "2025-01-01"]
    assert table_of(upgraded, "offerings").set_index("code").term["ART 3"] == 0
    assert table_of(upgraded, "courses").set_index("code").running["ART 1"]


@of_each
def test_every_row_of_state_is_kept(upgraded, release, tmp_path):
    with zipfile.ZipFile(STORED / release / "backup.zip") as archive:
        old_path = archive.extract("state.db", tmp_path)
    with closing(sqlite3.connect(old_path)) as old:
        for (name,) in old.execute("SELECT name FROM sqlite_schema WHERE type = 'table'"):
            if name not in ("sqlite_sequence", "_sqlite_migrations"):
                cursor = old.execute(f"SELECT * FROM {name}")
                columns = ", ".join(column for column, *_ in cursor.description)
                now = State(upgraded.state).tuples(f"SELECT {columns} FROM {name}")
                assert set(now) == set(cursor) != set(), name


@of_0_1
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


@of_0_2
def test_every_kind_of_record_is_read(upgraded):
    classes = exported(upgraded, "offerings")

    def figures(column):
        return {row["code"]: float(row[column]) for row in classes if row[column]}

    assert figures("rating") == {"ART 1": 4.5, "ART 2": 3.1, "ART 3": 4, "STAT 1": 4.2}
    assert figures("responded") == {"ART 1": 20, "ART 2": 12, "ART 3": 6, "STAT 1": 40}
    assert figures("gpa") == pytest.approx({"ART 1": 3.33, "STAT 1": 2.75}, abs=0.01)
    assert comments_in(upgraded) == {
        "Lovely glazes.",
        "The kiln days were the best part.",
        "Start the problem sets early.",
        "Calm and useful.",
        "Bring an apron.",
    }
    assert len(classes) == 4, "the folder's grades and evaluations are of the same classes"
    assert len(exported(upgraded, "meetings")) == 3
    assert sorted(table_of(upgraded, "ratings").rating) == [3, 4, 5]
    assert len(table_of(upgraded, "posts")) == 120
    listed = run_cli(upgraded, "sources").stdout.splitlines()[1:]
    names = ["fall", "responses.csv", "catalog.csv", "ratings.csv", "posts.csv"]
    assert [line.split(",")[0] for line in listed] == names


@of_0_2
def test_a_students_ratings_profile_and_plan_are_as_they_were(upgraded):
    ask = asker_of(upgraded)
    assert "4.5 ★ · ART 1" in text_of(ask("/ratings", user="ana"))
    assert "Your class year: junior" in ask("/coursebot profile", user="ana").text
    plan = ask("/plan", user="ana")
    assert [row[0] for row in plan.table.rows] == ["ART 1", "STAT 1"]
    assert "Free the sections" in [button.label for button in plan.buttons]


@of_0_2
def test_taggers_and_questions_are_as_they_were(upgraded):
    ask = asker_of(upgraded)

    def staff(line, channel):
        return ask(line, "someone", Role.STAFF, "1", channel)

    def open_in(channel):
        groups = staff("/tags open", channel).links
        return [link.key.message for group in groups for link in group.links]

    assert staff("/tags test is this bond covalent", "b").title == "Would be tagged bonding"
    assert "🍋 acids" in staff("/tags list", "a").text
    assert "heat: 5 examples" in staff("/tags list", "physics").text
    assert "Accepted" in text_of(staff("/tags staff", "a"))
    assert (open_in("a"), open_in("physics")) == (["3"], ["4"])
