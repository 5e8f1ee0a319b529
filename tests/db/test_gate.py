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
        ("course,enrolled,responded,rating\nA 1,30,*,3.5", False),
        ("course,enrolled,responded,rating\nA 1,30,<5,3.5", False),
        ("course,enrolled,responded,Response Rate,rating\nA 1,30,,10%,3.5", False),
        ("course,responded,rating\n" + "A 1,6,3\nA 1,6,4\n" * 3, True),
        ("course,enrolled,Response Rate,rating\nA 1,40,5%,3.5", False),
        ("course,enrolled,Response Rate,rating\nA 1,40,0.5,3.5", True),
        ("course,rating\nA 1,3.5\nA 1,4", False),
        ("course,rating\nA 1,4\nA 1,4", False),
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
        ("A 1,FA25,1,30,4", 1, 0),
        ("A 1,FA25,1,30,4", 5, 5),
        ("A 1,FA25,1,30,4\nA 1,FA25,2,2,3", 6, 0),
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


@pytest.mark.parametrize(
    ("table", "suggested"),
    [
        ("course,Level,Forms back,rating\nA 1,100,2,3.25", "Forms back=responded"),
        ("course,enrolled,Tally,rating\nA 1,40,2,3.25", "Tally=responded"),
        ("course,Heads,gpa\nA 1,2,3.25", "Heads=enrolled"),
    ],
)
def test_a_column_that_may_be_the_count_is_asked_about(read, table, suggested):
    found = read("a.csv", table)
    assert not found.records
    assert suggested in found.problems[0]
    assert read("a.csv", table, column=[suggested]).records


def test_a_figure_keeps_the_count_of_its_own_file(tidy):
    header = "course,term,instructor,responded,"
    files = {
        "early.csv": header + "hours,recommend\nA 1,FA25,Ana Rook,2,30,1\nB 1,FA25,Li Wen,8,6,4",
        "late.csv": header + "rating\nA 1,FA25,Ana Rook,25,4\nB 1,FA25,Li Wen,25,4",
    }
    offerings = tidy(files, min_responses=5)["offerings"]
    assert offerings.hours.fillna(0).tolist() == [0, 6]
    assert offerings.responded.tolist() == [25, 8]


def test_a_figure_with_no_count_goes_by_what_else_is_known_of_its_class(tidy):
    files = {
        "e.csv": "course,term,section,rating\nA 1,FA25,1,4.25\nA 1,FA25,2,1.25",
        "g.csv": "course,term,section,A,B,C\nA 1,FA25,1,9,9,9\nA 1,FA25,2,1,1,0",
    }
    assert tidy(files, min_responses=5)["offerings"].rating.tolist() == [4.25]


@pytest.mark.parametrize(
    ("table", "shown"),
    [
        ("course,enrolled,gpa,P,W\nA 1,25,2.3,22,1", False),
        ("course,enrolled,gpa,P,W\nA 1,25,2.3,19,1", True),
        ("course,enrolled,gpa,Incomplete,Audit\nA 1,7,2.3,2,3", False),
        ("course,enrolled,gpa,P%\nA 1,20,2.3,90", False),
        ("course,enrolled,gpa\nA 1,30,4.0", False),
        ("course,A,B,C,gpa\nA 1,<5,<5,0,3.5", False),
        ("course,A,B,C,gpa\nA 1,<5,12,0,3.1", True),
        ("course,A,B,C,D/F,gpa\nA 1,1,1,0,0,3.5", False),
        ("course,A%,B%,C%\nA 1,66.7,33.3,0", False),
        ("course,A%,B%,C%\nA 1,42.9,35.7,21.4", True),
        ("course,A,B,C,F\nA 1,0,0,0,9", False),
        ("course,graded,gpa\nA 1,*,3.5", False),
        ("course,enrolled,A%,B%,C%,W\nA 1,6,33.3,33.3,33.4,3", False),
    ],
)
def test_grades_go_by_those_who_got_a_letter(tidy, table, shown):
    assert len(tidy({"g.csv": table}, min_responses=5)["grades"]) == shown


@pytest.mark.parametrize(("letters", "failed"), [("0,0,0,2", 0), ("1,0,0,1", 0), ("0,0,0,5", 5)])
def test_a_few_letters_beside_passes_are_withheld_even_if_they_are_fails(tidy, letters, failed):
    grades = tidy({"g.csv": f"course,A,B,C,F,P\nA 1,{letters},30"}, min_responses=5)["grades"]
    assert grades[["graded", "gpa", "passed", "failed"]].fillna(0).to_numpy().tolist() == [
        [0, 0, 30, failed]
    ]


@pytest.mark.parametrize("order", [1, -1])
def test_a_total_does_not_give_back_a_small_section(tidy, order):
    files = [
        ("sections.csv", "course,term,section,A,B,C\nA 1,FA25,1,10,10,5\nA 1,FA25,2,1,0,1"),
        ("totals.csv", "course,term,A,B,C\nA 1,FA25,11,10,6"),
    ]
    assert tidy(dict(files[::order]), min_responses=5)["grades"].graded.tolist() == [25]


def test_a_figure_with_no_count_is_withheld_if_it_may_be_a_small_classs(tidy):
    files = {
        "e.csv": "course,term,instructor,rating\nA 1,FA25,Ana Rook,2.33",
        "g.csv": "course,term,A,B,C\nA 1,FA25,1,1,1",
    }
    assert tidy(files, min_responses=5)["offerings"].empty


def test_a_class_of_one_grade_counts_in_its_course_but_cannot_be_subtracted_from_it(tidy):
    rows = ["Ana Rook,10,0,0", "Li Wen,2,4,4", "Bo Finch,10,10,10"]
    table = "course,term,instructor,A,B,C\n" + "".join(f"A 1,FA25,{row}\n" for row in rows)
    tables = tidy({"g.csv": table}, min_responses=5)
    assert tables["grades"][["graded", "gpa"]].to_numpy().tolist() == [[30, 3], [20, 3.4]]
    assert tables["grades"].merge(tables["teaching"]).instructor_id.tolist() == ["bo finch"]


def test_a_comment_keeps_only_the_class_and_term_that_five_share(tidy):
    written = {("FA22", 1): 5, ("FA23", 1): 3, ("FA23", 2): 3, ("FA24", 1): 4, ("FA25", 1): 1}
    files = {
        "e.csv": "course,term,section,n,rating\n"
        + "".join(f"A 1,{term},{section},20,4\n" for term, section in written),
        "c.csv": "course,term,section,comment\n"
        + "".join(f"A 1,{term},{section},Good\n" * n for (term, section), n in written.items()),
    }
    comments = tidy(files, min_responses=5)["comments"]
    assert comments.term.tolist() == [20224] * 5 + [20234] * 6 + [0] * 5
    assert comments.offering_id.notna().tolist() == [True] * 5 + [False] * 11
