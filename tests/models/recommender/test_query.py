import pytest
from hypothesis import given
from hypothesis import strategies as st

from db.schema.levels import Level
from db.schema.terms import SEASONS
from models.recommender.query import Query, parse_query
from models.recommender.words import stems


@pytest.mark.parametrize(
    ("text", "query"),
    [
        ("easy music", Query("music", easy=True)),
        ("not too hard, history", Query("history", easy=True)),
        ("fall, under 5 hours", Query(season="fall", max_hours=5)),
        ("Autumn 2026 4.5h/week or less", Query(season="fall", max_hours=4.5)),
        ("no more than 6 hours a week", Query(max_hours=6)),
        ("more than 10 hours", Query(min_hours=10)),
        ("not in the spring", Query(season="fall")),
        ("fall of Rome", Query("fall of Rome")),
        ("physics of light", Query("physics of light")),
        ("like CS 124 but easier", Query("but", like="CS 124", easy=True)),
        ("I like poetry", Query("I like poetry")),
        ("history, not war", Query("history", unwanted="war")),
        ("I don't like math", Query("I", unwanted="math")),
        ("non-fiction", Query("non-fiction")),
        ("art without exams", Query("art no-exams")),
        ("graduate statistics", Query("statistics", level=Level.GRADUATE)),
        ("no graduate courses", Query("courses")),
        ("undergraduate", Query("undergraduate")),
        ("beginner Greek", Query("Greek", level=Level.INTRODUCTORY)),
    ],
)
def test_reads_filters_out_of_a_request(text, query):
    assert parse_query(text) == query


_PIECES = [
    "like",
    "not",
    "no",
    "under",
    "over",
    "5",
    "1.",
    "hours",
    "fall",
    "easy",
    ",",
    "(",
    "\\1",
]


@given(st.text() | st.lists(st.sampled_from(_PIECES)).map(" ".join))
def test_any_text_is_a_wish(text):
    query = parse_query(text)
    assert query.season in ("", *SEASONS)
    assert query.max_hours is None or query.max_hours >= 0


def test_stems_fold_case_accents_and_endings():
    assert stems("The Cafés of 1920, and C++ programming") == stems("cafe c++ programs")


def test_no_exams_is_not_exams():
    assert stems("no exams") == stems("No-exam") != stems("exams")
