import sqlite3
import zipfile
from contextlib import closing

import pytest

from db.folder import Folder
from tests.support import asker_of, exported, run_cli, text_of

COURSES = "course,title,rating\nART 1,Clay,4.5\nART 2,Clay and Ink,3\n"


@pytest.fixture
def used(tmp_path, saved):
    folder = Folder(tmp_path / "used")
    run_cli(folder, "add", saved("a.csv", COURSES))
    folder.config.write_text("notice: Hello")
    ask = asker_of(folder)
    run_cli(folder, "build")
    assert not ask("/rate art1 5").failed
    run_cli(folder, "build")
    return folder, ask


def test_a_backup_taken_while_serving_restores_to_the_same_answers(used, empty, tmp_path):
    folder, ask = used
    run_cli(folder, "backup", tmp_path / "b.zip")
    run_cli(empty, "restore", tmp_path / "b.zip")
    for line in ("/course art1", "/rate", "/recommend"):
        assert text_of(asker_of(empty)(line)) == text_of(ask(line))
    assert exported(empty, "courses") == exported(folder, "courses")


def test_neither_backup_nor_restore_overwrites_anything(used, saved, tmp_path):
    folder, _ = used
    assert "not an earlier backup" in run_cli(folder, "backup", saved("x", "mine"), ok=False).stderr
    run_cli(folder, "backup", tmp_path / "b.zip")
    assert "empty folder" in run_cli(folder, "restore", tmp_path / "b.zip", ok=False).stderr


def test_a_member_cannot_leave_the_folder(used, empty, tmp_path):
    run_cli(used[0], "backup", tmp_path / "b.zip")
    with zipfile.ZipFile(tmp_path / "b.zip", "a") as archive:
        archive.writestr("../../escaped.txt", "x")
    run_cli(empty, "restore", tmp_path / "b.zip")
    assert not list(tmp_path.rglob("escaped.txt"))


def test_state_from_a_newer_version_is_refused_untouched(empty):
    empty.root.mkdir()
    with closing(sqlite3.connect(empty.state)) as database:
        database.execute("PRAGMA user_version = 999")
    before = empty.state.read_bytes()
    assert "newer coursebot" in asker_of(empty)("/coursebot forget").text
    assert "newer coursebot" in run_cli(empty, "build", ok=False).stderr
    assert empty.state.read_bytes() == before


def test_forgetting_leaves_no_trace_in_the_file(used):
    folder, ask = used
    ask("/rate art2 1", user="someone-particular")
    assert "Erased 1 record" in ask("/coursebot forget", user="someone-particular").text
    assert not any(b"someone-particular" in f.read_bytes() for f in folder.root.glob("*.db*"))
    assert "ART 1" in text_of(ask("/rate"))
