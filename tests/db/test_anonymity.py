import pytest

from tests.q_pages import SUMMARY_HEADER, page, summary_row

KEY = "FAS-100-2222-1-1-001"


@pytest.mark.parametrize(
    ("table", "shown"),
    [
        ("course,responded,rating\nA 1,4,3.5", False),
        ("course,responded,rating\nA 1,5,3.5", True),
        ("course,enrolled,rating\nA 1,4,3.5", False),
        ("course,rating\nA 1,3.5", True),
        ("course,rating\n" + "A 1,3\nA 1,4\n" * 2, False),
        ("course,rating\n" + "A 1,3\nA 1,4\n" * 3, True),
    ],
)
def test_a_class_is_counted_by_its_responses_or_else_its_enrolment(tidy, table, shown):
    tables = tidy({"a.csv": table}, min_responses=5)
    assert (len(tables["offerings"]), tables["classes"].too_small.sum()) == (shown, not shown)


def test_a_question_that_few_answered_has_no_figure(tidy):
    rows = "A 1,Ana Rook,4,40,1\n" + "A 1,Ana Rook,5,,\n" * 5
    tables = tidy({"a.csv": "course,instructor,rating,hours,instructor rating\n" + rows}, None, 5)
    (offering,) = tables["offerings"].itertuples()
    assert offering.rating == pytest.approx(29 / 6)
    assert tables["offerings"][["hours", "instructor_rating"]].isna().all(axis=None)
    assert tables["teaching"].rating.isna().all()


def test_a_summary_does_not_fill_in_what_a_page_shows_to_rest_on_too_few(tidy):
    """On the page, 18 of those who responded gave their hours."""
    files = {f"{KEY}.html": page(), "s.csv": SUMMARY_HEADER + summary_row("ROPE 10", KEY)}
    assert tidy(files, min_responses=18)["offerings"].hours.notna().tolist() == [True]
    assert tidy(files, min_responses=19)["offerings"].hours.notna().tolist() == [False]


@pytest.mark.parametrize(
    ("classes", "comments", "kept"),
    [
        ("A 1,FA25,1,30,4", 1, 1),
        ("A 1,FA25,1,,4", 4, 0),
        ("A 1,FA25,1,,4", 5, 5),
        ("A 1,FA25,1,3,4\nA 1,FA25,2,4,3", 6, 0),
        ("B 1,FA25,1,30,4", 4, 0),
    ],
)
def test_comments_are_kept_where_five_could_have_written_them(tidy, classes, comments, kept):
    files = {
        "a.csv": f"course,term,section,responded,rating\n{classes}",
        "c.csv": "course,term,comment\n" + "".join(f"A 1,FA25,No. {n}\n" for n in range(comments)),
    }
    assert len(tidy(files, min_responses=5)["comments"]) == kept
