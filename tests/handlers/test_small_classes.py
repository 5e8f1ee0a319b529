"""No reply and no export says anything of what a class of under five said."""

import shutil

import pytest

from db.folder import Folder
from tests.support import asker_of, at_the_mode, run_cli, text_of

EVALUATIONS = """\
course,title,term,section,instructors,responded,hours,rating,recommend,instructor_rating
ART 1,Clay,Fall 2024,1,Ana Rook,20,5,4,4,4
ART 1,Clay,Fall 2025,1,Ana Rook,20,6,4.2,4.2,4.4
ART 1,Clay,Fall 2025,2,Li Wen,2,{hours},{score},{score},{score}
ART 1,Clay,Spring 2026,1,Ana Rook,4,{hours},{score},{score},{score}
ART 2,Ink,Fall 2025,1,Bo Finch,1,{hours},{score},{score},{score}
ART 3,Wax,Fall 2025,1,Ana Rook,5,3,4.5,4.5,4.5
MUS 1,Song,Fall 2025,1,Bo Finch,3,{hours},{score},{score},{score}
"""
COMMENTS = """course,term,section,comment
ART 1,Fall 2025,2,{said}
ART 1,Spring 2026,,{said}
ART 2,Fall 2025,,{said}
ART 4,Fall 2025,,{said}
""" + "".join(f"ART 1,Fall 2025,1,The lectures were clear in week {n}.\n" for n in range(5))
REVIEWS = "user,course,comment\nu,ART 3,{said}\n"

COURSES = ["ART1", "ART2", "ART3", "ART4", "MUS1"]
VIEWS = ["course", "history", "polarity", "quotes", "cloud", "breakdown", "details"]
VIEWS += ["grades", "instructors"]
LINES = [
    *(f"/{view} {course}" for view in VIEWS for course in COURSES),
    *(
        f"/{view} ART1 term:{t}"
        for view in ("course", "polarity", "sections")
        for t in ("FA25", "SP26")
    ),
    *(f"/instructor {name}" for name in ("Rook", "Wen", "Finch")),
    *("/department ART", "/department MUS", "/polarity ART", "/overview", "/gems", "/gems 2025"),
    *("/compare ART1 ART2 ART3", "/plan ART1 ART2", "/recommend", "/recommend hospital"),
]


def build(folder, **answers):
    folder.sources.mkdir(parents=True)
    for name, text in {"e.csv": EVALUATIONS, "c.csv": COMMENTS, "r.csv": REVIEWS}.items():
        (folder.sources / name).write_text(text.format(**answers))
    with at_the_mode():
        run_cli(folder, "build")


@pytest.fixture
def unhappy(built_once):
    said = "The exams were unfair after my hospital stay."
    return built_once("unhappy", lambda folder: build(folder, hours=37, score=1, said=said))


@pytest.fixture
def happy(built_once):
    said = "The readings were wonderful and the work was light."
    return built_once("happy", lambda folder: build(folder, hours=2, score=5, said=said))


def test_nothing_shown_depends_on_what_a_small_class_said(unhappy, happy):
    """So nothing can be got from it by any arithmetic either."""
    one, other = asker_of(unhappy), asker_of(happy)
    assert [line for line in LINES if one(line) != other(line)] == []
    assert not any("went wrong" in one(line).text for line in LINES)
    for table in ("offerings", "courses", "instructors", "highlights", "forecasts"):
        assert run_cli(unhappy, "export", table).stdout == run_cli(happy, "export", table).stdout


@pytest.mark.parametrize(
    "line",
    [
        *("/course ink", "/course ART4", "/course ART1", "/course ART1 fall 2025", "/history ART1"),
        *("/history ART2", "/polarity ART2", "/polarity ART1 spring 2026", "/breakdown ART2"),
        *("/sections ART1 term:FA25", "/instructor Finch", "/compare ART1 ART2"),
    ],
)
def test_a_course_stays_findable_and_says_why(unhappy, line):
    assert "fewer than 5 responses" in text_of(asker_of(unhappy)(line))


def test_the_large_classes_keep_their_figures_and_their_own_counts(unhappy):
    ask = asker_of(unhappy)
    card = text_of(ask("/course ART1"))
    assert "6.0 reported (Fall 2025, 20 responses)" in card
    assert "The lectures were clear" in text_of(ask("/quotes ART1"))
    assert "3.0 reported (Fall 2025, 5 responses)" in text_of(ask("/course ART3"))
    assert "2 classes, 25 responses" in ask("/department ART").text


def test_the_threshold_is_the_admins_to_set(unhappy, tmp_path):
    shutil.copytree(unhappy.root, (folder := Folder(tmp_path / "data")).root)
    folder.config.write_text("min_responses: 21")
    run_cli(folder, "build")
    assert "fewer than 21 responses" in asker_of(folder)("/course ART3").text
