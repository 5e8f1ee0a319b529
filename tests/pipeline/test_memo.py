"""A later build reads only the comments that are new, and ends where a first build would."""

import shutil

import pandas as pd
import pytest

from db.folder import Folder
from models.analytics import sentiment
from models.comments import highlights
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


def spied(monkeypatch, module, name):
    calls, function = [], getattr(module, name)
    monkeypatch.setattr(module, name, lambda *given: calls.append(given) or function(*given))
    return calls


def test_only_what_a_new_term_touches_is_read_again(campus, monkeypatch, tmp_path):
    scored = spied(monkeypatch, sentiment, "_score")
    parsed = spied(monkeypatch, highlights, "parse_comments")
    (campus.sources / "c.csv").write_text(comments("ART 2", "Spring 2025", "Readings are dull."))
    run_cli(campus, "build")
    assert (len(scored), len(parsed)) == (10, 1)

    shutil.copytree(campus.sources, (fresh := Folder(tmp_path / "fresh")).sources)
    run_cli(fresh, "build")
    for name in ("comment_scores", "highlights", "sentences", "cloud_words"):
        pd.testing.assert_frame_equal(table_of(campus, name), table_of(fresh, name))


def test_a_name_that_arrives_later_is_withheld_from_comments_that_were_read_before(campus):
    assert table_of(campus, "sentences")["text"].str.contains("marble").any()
    (campus.sources / "c.csv").write_text("course,instructor,rating\nBIO 9,Ann Marble,4.5\n")
    run_cli(campus, "build")
    assert not table_of(campus, "sentences")["text"].str.contains("marble").any()


def test_nothing_is_remembered_of_a_source_that_is_removed(campus):
    (campus.sources / "a.csv").unlink()
    run_cli(campus, "build")
    assert b"marble" not in campus.answers.read_bytes()
