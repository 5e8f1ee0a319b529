import pytest

from db.ingest.entries import Entry
from db.ingest.recognition import read_path
from db.merge.tidy import tidy_tables
from db.settings import Settings
from tests.q_pages import SUMMARY_HEADER, page, summary_row

KEY = "FAS-100-2222-1-1-001"


def test_a_page_gives_its_own_figures_and_not_those_of_look_alike_tables(read):
    (report,) = read(f"{KEY}(Rook).html", page(teacher="Ana Rook (she)")).records
    assert (report.course_id, report.term, report.title) == ("100", 20222, "Knots")
    assert (report.responded, report.enrolled, report.hours, report.hours_count) == (
        20,
        25,
        6.5,
        18,
    )
    assert (report.rating, report.recommend, report.instructor_rating) == (4.1, 3.9, 4.4)
    assert (report.instructors, report.comments) == (["Ana Rook"], ["A well-run class.", "Fun."])


def test_withheld_cells_are_missing(read):
    (report,) = read("a.html", page(teacher_rating="NRP", hours_sd="N/A")).records
    assert (report.instructor_rating, report.hours_sd, report.hours) == (None, None, 6.5)


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (page(empty=True), "holds no scores or comments"),
        ("<html><body>Sign in</body></html>", "not a Q report"),
        (page(hours="many"), 'hours is "many"'),
    ],
)
def test_a_useless_page_is_named_with_the_reason(read, content, reason):
    found = read("saved.html", content)
    assert not found.records
    assert found.problems[0].startswith("saved.html: ")
    assert reason in found.problems[0]


def test_co_teachers_share_one_class_and_one_set_of_comments(tidy):
    same = {"comments": ("Fun.", "Fun.", "Hard.")}
    tables = tidy(
        {
            f"{KEY}(Rook).html": page(**same),
            f"{KEY}(Wen).html": page(teacher="Li Wen", teacher_rating="3.00", **same),
        }
    )
    assert tables["comments"].text.tolist() == ["Fun.", "Fun.", "Hard."]
    assert tables["offerings"].lowest_instructor_rating.tolist() == [3]
    assert sorted(tables["instructors"].name) == ["Ana Rook", "Li Wen"]


@pytest.mark.parametrize(
    "names", [("FAS-900-2222-1-1-001.html", f"{KEY}.html"), ("a.html", "b.html")]
)
def test_cross_listed_pages_are_one_course(tidy, names):
    tables = tidy(dict.fromkeys(names, page(codes="ROPE 10, SAIL 7")))
    assert (len(tables["courses"]), len(tables["offerings"]), len(tables["comments"])) == (1, 1, 2)
    assert sorted(tables["aliases"].code) == ["ROPE 10", "SAIL 7"]
    assert tables["offerings"].title.tolist() == ["Knots"]


def test_cross_listed_summary_rows_merge_under_the_smallest_id(tidy):
    rows = [
        summary_row("SAIL 7", "FAS-900-2222-1-1-001"),
        summary_row("ROPE 10", KEY),
        summary_row("ROPE 11", "FAS-101-2222-1-1-001", teacher="Wen"),
    ]
    tables = tidy({"s.csv": SUMMARY_HEADER + "".join(rows * 2)})
    assert tables["offerings"].course_id.tolist() == ["100", "101"]


@pytest.mark.parametrize("name", [f"{KEY}(Rook).html", "renamed.html", "FAS-5-2248-1-1-001.html"])
def test_a_page_wins_over_its_summary_row_whatever_its_name(tidy, name):
    tables = tidy({name: page(), "s.csv": SUMMARY_HEADER + summary_row("ROPE 10", KEY, hours=9)})
    (offering,) = tables["offerings"].itertuples()
    assert (offering.course_id, offering.hours, offering.summary_polarity) == ("100", 6.5, 0.5)
    assert tables["instructors"].name.tolist() == ["Ana Rook"]


def test_a_summary_marks_missing_figures_and_has_no_sample_of_comments(tidy):
    tables = tidy({"s.csv": SUMMARY_HEADER + summary_row("ROPE 10", KEY, hours=0, polarity=-1)})
    assert tables["offerings"][["hours", "hours_sd", "summary_polarity"]].isna().all(axis=None)
    assert tables["comments"].empty


def test_a_renumbered_course_is_one_and_a_reused_code_is_two(tidy):
    rows = [
        summary_row("ROPE 10", KEY),
        summary_row("ROPE 1000", "FAS-100-2248-1-1-001"),
        summary_row("ROPE 10", "FAS-200-2248-1-1-001", title="Nets", hours=3),
    ]
    tables = tidy({"s.csv": SUMMARY_HEADER + "".join(rows)})
    assert tables["courses"][["course_id", "code"]].to_numpy().tolist() == [
        ["100", "ROPE 1000"],
        ["200", "ROPE 10"],
    ]


def test_sections_stay_apart(tidy):
    rows = [summary_row("ROPE 10", f"FAS-100-2222-1-1-00{n}", hours=n) for n in (1, 2, 3)]
    assert tidy({"s.csv": SUMMARY_HEADER + "".join(rows)})["offerings"].hours.tolist() == [1, 2, 3]


def test_a_surname_joins_a_full_name_only_within_its_course(tidy):
    rows = [
        summary_row("ROPE 10", "FAS-100-2228-1-1-001"),
        summary_row("SAIL 7", "FAS-900-2228-1-1-001", hours=2),
        summary_row("SAIL 8", "FAS-901-2228-1-1-001", hours=3),
    ]
    tables = tidy({f"{KEY}.html": page(), "s.csv": SUMMARY_HEADER + "".join(rows)})
    classes = tables["teaching"].instructor_id.value_counts().to_dict()
    assert classes == {"ana rook": 2, "rook@900": 1, "rook@901": 1}


def test_a_surname_that_two_teachers_of_a_course_share_joins_neither(tidy):
    tables = tidy(
        {
            f"{KEY}.html": page(),
            "FAS-100-2228-1-1-001.html": page(teacher="Bo Rook", term="Fall 2022"),
            "s.csv": SUMMARY_HEADER + summary_row("ROPE 10", "FAS-100-2232-1-1-001"),
        }
    )
    assert sorted(tables["instructors"].name) == ["Ana Rook", "Bo Rook", "Rook"]


@pytest.mark.real_data
def test_spring_2022_has_its_published_counts(shared_data):
    found = read_path(shared_data / "qguide/pages/2022-spring.tar.xz", Settings())
    made = tidy_tables([Entry(found.records)], Settings(min_responses=1))
    tables = {row.table.name: table for row, table in made.items()}
    without_data = {problem.split("FAS-")[1].split("(")[0] for problem in found.problems}
    assert (len(tables["offerings"]), len(without_data)) == (1007, 3)
    assert len(tables["comments"]) == 11_192
