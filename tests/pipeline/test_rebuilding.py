"""A later build keeps nothing of an earlier one that a first build would not have."""

import pytest

from db.folder import Folder
from tests.support import run_cli, table_of

PRAISE = ["The labs are long.", "Start early.", "Lectures are clear.", "Exams are hard."]


def comments(course, term, *more):
    said = (f"{text} Week {n} was fine." for n in (1, 2) for text in [*PRAISE, *more])
    return "course,term,comment\n" + "".join(f"{course},{term},{text}\n" for text in said)


@pytest.fixture
def campus(tmp_path, unsampled):
    (folder := Folder(tmp_path / "data")).sources.mkdir(parents=True)
    (folder.sources / "a.csv").write_text(comments("ART 1", "Fall 2024", "We went to see marble."))
    (folder.sources / "b.csv").write_text(comments("ART 2", "Fall 2024"))
    run_cli(folder, "build")
    return folder


def test_a_name_that_arrives_later_is_withheld_from_comments_that_were_read_before(campus):
    assert table_of(campus, "sentences")["text"].str.contains("marble").any()
    (campus.sources / "c.csv").write_text("course,instructor,rating\nBIO 9,Ann Marble,4.5\n")
    run_cli(campus, "build")
    assert not table_of(campus, "sentences")["text"].str.contains("marble").any()


def test_nothing_is_remembered_of_a_source_that_is_removed(campus):
    (campus.sources / "a.csv").unlink()
    run_cli(campus, "build")
    assert b"marble" not in campus.answers.read_bytes()
