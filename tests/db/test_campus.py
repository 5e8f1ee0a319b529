"""Reconciling a campus's own spreadsheets."""

import pytest

from tests.q_pages import SUMMARY_HEADER, summary_row

HEADER = "course,title,term,instructors,responded,hours,rating,recommend\n"


def test_a_later_table_corrects_an_earlier_one(tidy):
    row = "A 1,Art,FA26,Ana Rook,20,{},4,4\n"
    tables = tidy({"a.csv": HEADER + row.format(50), "b.csv": HEADER + row.format(5)})
    assert tables["offerings"].hours.tolist() == [5]


def test_other_teachers_in_another_table_are_another_section(tidy):
    first, second = "A 1,Art,FA26,Ana Rook,20,5,4,4\n", "A 1,Art,FA26,Li Wen,9,7,3,3\n"
    assert len(tidy({"a.csv": HEADER + first, "b.csv": HEADER + second})["offerings"]) == 2


def test_two_teachers_of_one_surname_do_not_correct_each_other(tidy):
    first, second = "A 1,Art,FA26,Li Chen,80,5,4,4\n", "A 1,Art,FA26,Mark Chen,30,7,3,3\n"
    assert len(tidy({"a.csv": HEADER + first, "b.csv": HEADER + second})["offerings"]) == 2


def test_equal_figures_do_not_make_two_courses_one(tidy):
    rows = "A 1,Art,FA26,Ana Rook,20,5,4,4\nA 2,Clay,FA26,Ana Rook,20,5,4,4\n"
    assert len(tidy({"a.csv": HEADER + rows})["courses"]) == 2


def test_a_teams_score_is_no_one_persons(tidy):
    tables = tidy({"a.csv": "course,instructors,instructor_rating\nA 1,Ana Rook; Li Wen,2\n"})
    assert tables["offerings"].instructor_rating.tolist() == [2]
    assert tables["teaching"].rating.isna().all()


def test_spellings_of_a_code_and_a_name_meet(tidy):
    rows = "CS 124,,FA25,José Núñez,9,5,4,4\ncs124,,FA26,Jose Q. Nunez,9,6,4,4\n"
    tables = tidy({"a.csv": HEADER + rows})
    assert (len(tables["courses"]), len(tables["instructors"])) == (1, 1)


def test_comments_count_once_across_files_and_find_their_class(tidy):
    comments = "course,term,comment\nA 1,FA26,Good\nA 1,FA26,Good\nB 2,FA26,Long\n"
    tables = tidy(
        {
            "a.csv": HEADER + "A 1,Art,FA26,Ana Rook,20,5,4,4\n",
            "b.csv": comments,
            "c.csv": comments + "A 1,FA26,New\n",
        }
    )
    assert tables["offerings"].set_index("code").comments.to_dict() == {"A 1": 3, "B 2": 1}


def test_a_users_latest_rating_stands(tidy):
    rows = "u,ml,2,2024-01-01\nu,ml,5,2025-01-01\nu,ml,,2026-01-01\n"
    assert tidy({"r.csv": "user,course,rating,date\n" + rows})["ratings"].rating.tolist() == [5]


@pytest.mark.parametrize(
    ("catalog", "running"),
    [
        ("", {"FALL 1", "LAST 1"}),
        ("NEW 1,New,Spring 2027\n", {"FALL 1", "LAST 1", "NEW 1"}),
        ("NEW 1,New,Spring 2027\nFALL 1,Leaves,Fall 2026\n", {"FALL 1", "LAST 1", "NEW 1"}),
    ],
)
def test_only_two_years_without_a_report_retire_a_course(tidy, catalog, running):
    files = {"a.csv": "course,term,hours\nOLD 1,Spring 2024,3\nFALL 1,FA24,3\nLAST 1,SP26,3\n"}
    courses = tidy(files | ({"c.csv": "course,title,term\n" + catalog} if catalog else {}))[
        "courses"
    ]
    assert set(courses.code[courses.running == 1]) == running


def test_divisions_come_from_the_config_then_a_catalog_then_the_built_in_table(tidy):
    subjects = ["COMPSCI", "STAT", "PSY"]
    rows = [
        summary_row(f"{s} 1", f"FAS-{n}-2222-1-1-1", hours=n) for n, s in enumerate(subjects, 1)
    ]
    files = {
        "s.csv": SUMMARY_HEADER + "".join(rows),
        "c.csv": "course,title,division\nPSY 1,Mind,Life\n",
    }
    departments = tidy(files, {"stat": "Data"})["departments"]
    assert departments.division.tolist() == ["Engineering and Applied Sciences", "Life", "Data"]


@pytest.mark.parametrize(
    ("tables", "ratings"),
    [
        (["department,course number,rating\nMATH,101,2\nHIST,101,5"], [5, 2]),
        (["course,responded,rating\nA 1,10,2", "course,responded,rating\nA 1,30,5"], [5, 2]),
        (
            ["course,term,rating\nA 1,Summer I 2025,2", "course,term,rating\nA 1,Summer 2 2025,5"],
            [2, 5],
        ),
        (["course,rating\nA 1,5\nA 1,5\nA 1,5\nA 1,1"], [4]),
        (["course,term,instructor,rating\nA 1,FA25,Ana Rook,4\nA 1,FA25,Li Wen,4"], [4, 4]),
        (
            ["course,term,section,n,rating\nA 1,FA25,1,9,4", "course,term,n,rating\nA 1,FA25,9,4"],
            [4],
        ),
        (["course,term,section,n,rating\nA 1,FA25,1,20,3\nA 1,FA25,01,19,4"], [4, 3]),
        (
            [
                f'course,term,instructor,rating\nA 1,FA25,"{n}, Jo",{r}'
                for n, r in [("Rook", 2), ("Wen", 5)]
            ],
            [5, 2],
        ),
        (["student id,course,hours,rating\n7,A 1,3,2\n8,A 1,5,4"], [3]),
        (["course,rating\nA 1,4.5\nA Total,4.5\nMean,4.5\nSpring 2026,"], [4.5]),
        ([HEADER + "A 9,Thesis,FA25,Li Wen,1,5,5,5\nB 9,Thesis,FA25,Li Wen,1,5,5,5"], [5, 5]),
    ],
    ids=[
        *["bare numbers", "no terms", "summer sessions", "single responses", "one equal figure"],
        *["one lacks sections", "a stated section", "surnames first", "a survey with ids"],
        *["totals and dividers", "tiny twins"],
    ],
)
def test_rows_become_the_right_classes(tidy, tables, ratings):
    files = {f"{number}.csv": table for number, table in enumerate(tables)}
    assert tidy(files)["offerings"].rating.tolist() == ratings


def test_each_comment_beside_repeated_figures_is_kept_once(tidy):
    rows = "".join(f"A 1,FA25,{who},30,4,{said}\n" for who in ("Rook", "Wen") for said in "xyz")
    tables = tidy({"a.csv": "course,term,instructor,responded,rating,comment\n" + rows})
    assert tables["offerings"].comments.tolist() == [3]


@pytest.mark.parametrize("files", [1, 2])
@pytest.mark.parametrize(
    ("table", "classes"),
    [
        ("course,instructor,A,B,C\n" + "A 1,Ana Rook,9,4,1\n" * 3, 3),
        ("course,instructor,n,rating\n" + "A 1,Ana Rook,20,4.25\n" * 3, 3),
        ("course,term,instructor,A,B,C\n" + "A 1,FA25,Ana Rook,9,0,0\n" * 3, 3),
        ("course,term,instructor,A,B,C\n" + "A 1,FA25,Ana Rook,9,4,1\n" * 3, 1),
        ("course,term,section,A,B,C\n" + "A 1,FA25,1,9,0,0\n" * 3, 1),
    ],
)
def test_equal_rows_are_one_class_only_where_chance_cannot_explain_them(
    tidy, table, classes, files
):
    assert len(tidy({f"{n}.csv": table for n in range(files)})["classes"]) == classes


@pytest.mark.parametrize(("section", "classes"), [("", 2), ("1", 1)])
@pytest.mark.parametrize("term", ["", "FA25"])
def test_two_teachers_reviews_are_all_kept_whatever_their_means(tidy, term, section, classes):
    rows = [
        f"A 1,{term},{section},{teacher},4,Week {week} with {teacher}\n"
        for teacher in ("Ana Rook", "Li Wen")
        for week in range(5)
    ]
    tables = tidy({"a.csv": "course,term,section,instructor,rating,review\n" + "".join(rows)})
    assert (len(tables["classes"]), len(tables["comments"])) == (classes if term else 2, 10)


def test_the_same_words_in_two_sections_files_are_two_comments(tidy):
    files = {f"{n}.csv": f"course,term,section,comment\nA 1,FA25,{n},Good\n" for n in (1, 2)}
    assert len(tidy(files)["comments"]) == 2


def test_a_class_that_nobody_answered_for_has_no_figures(tidy):
    tables = tidy({"a.csv": "course,title,responded,rating,hours\nA 1,Art,0,5,0\n"})
    assert tables["offerings"].empty
    assert tables["classes"].query("too_small").responded.tolist() == [0]


@pytest.mark.parametrize(
    ("one", "other", "people"),
    [
        ("Dr. Chen", "Dr. Chen", 2),
        ("J.R. Smith", "J.R. Smith", 2),
        ("Van Dyke, Mary Ann", "De Luca, Mary Ann", 2),
        ("Rook, Ana", "Ana Rook", 1),
        ("Instructor TBA", "Staff", 0),
    ],
)
def test_only_a_full_name_joins_two_courses_teachers(tidy, one, other, people):
    table = f'course,instructor,rating\nMUS 1,"{one}",5\nPHY 1,"{other}",1\n'
    assert len(tidy({"a.csv": table})["instructors"]) == people


def test_a_later_catalog_replaces_a_courses_meetings(tidy):
    header = "course,term,days,start,end\n"
    later = "PH 1,FA26,MW,13:00,14:00\nPH 1,FA26,MW,13:00,16:00\n"
    tables = tidy({"a.csv": header + "PH 1,FA26,MW,9:00,10:00\n", "b.csv": header + later})
    assert tables["schedule"].end.tolist() == [14 * 60, 16 * 60]


def test_a_catalogs_credit_hours_are_not_workload(tidy):
    tables = tidy({"a.csv": "course,title,description,hours\nCS/STAT 0185,Data,Much of it,3\n"})
    assert tables["offerings"].empty
    assert tables["aliases"].key.tolist() == ["cs185", "stat185"]
