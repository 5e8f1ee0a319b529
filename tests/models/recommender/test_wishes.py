import pytest
from hypothesis import given
from hypothesis import strategies as st

from models.recommender.wishes import GRADUATE, INTRODUCTORY, SEASONS, Wish, read_wish
from models.recommender.words import stems


@pytest.mark.parametrize(
    ("text", "wish"),
    [
        ("easy music", Wish("music", easy=True)),
        ("not too hard, history", Wish("history", easy=True)),
        ("fall, under 5 hours", Wish(season="fall", max_hours=5)),
        ("Autumn 2026 4.5h/week or less", Wish(season="fall", max_hours=4.5)),
        ("no more than 6 hours a week", Wish(max_hours=6)),
        ("more than 10 hours", Wish(min_hours=10)),
        ("not in the spring", Wish(season="fall")),
        ("fall of Rome", Wish("fall of Rome")),
        ("physics of light", Wish("physics of light")),
        ("like CS 124 but easier", Wish("but", like="CS 124", easy=True)),
        ("I like poetry", Wish("I like poetry")),
        ("history, not war", Wish("history", unwanted="war")),
        ("I don't like math", Wish("I", unwanted="math")),
        ("non-fiction", Wish("non-fiction")),
        ("art without exams", Wish("art no-exams")),
        ("graduate statistics", Wish("statistics", level=GRADUATE)),
        ("no graduate courses", Wish("courses")),
        ("undergraduate", Wish("undergraduate")),
        ("beginner Greek", Wish("Greek", level=INTRODUCTORY)),
    ],
)
def test_reads_filters_out_of_a_request(text, wish):
    assert read_wish(text) == wish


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
    wish = read_wish(text)
    assert wish.season in ("", *SEASONS)
    assert wish.max_hours is None or wish.max_hours >= 0


def test_stems_fold_case_accents_and_endings():
    assert stems("The Cafés of 1920, and C++ programming") == stems("cafe c++ programs")


def test_no_exams_is_not_exams():
    assert stems("no exams") == stems("No-exam") != stems("exams")
