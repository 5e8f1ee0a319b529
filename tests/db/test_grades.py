"""Grades, in each shape that registrars give them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from db.schema.scales import POINTS, fewest_students, mean_points
from db.schema.terms import term_name

# Ten As, twenty Bs and ten Cs, with two withdrawals, in every one.
SHAPES = {
    "counts": "Subject,Catalog Nbr,Section,A,B,C,D,F,W\nBIO,210,1,10,20,10,,,2\n",
    "with signs": "course,A+,A,A-,B+,B,B-,C+,C,C-,F,W,P\nBIO 210,4,6,0,0,20,0,0,10,0,0,2,7\n",
    "spelled out": "crs_subj_cd,crs_nbr,APlus,A,AMinus,BPlus,B,C,F,Withdrawn\n"
    "BIO,210,4,6,0,0,20,10,0,2\n",
    "lettered": "dept,course,Ap,A,Am,B,Bp,C,F,W,avgGPA\nBIO,BIO 210,4,6,0,20,0,10,0,2,3.0\n",
    "prefixed": "course,num_a,num_b,num_c,num_f,TOTAL DROPPED\nBIO 210,10,20,10,0,2\n",
    "suffixed": "course,a_count,ab_count,b_count,c_count,f_count,w\nBIO 210,10,0,20,10,0,2\n",
    "in points": "course,4.0,3.5,3.0,2.5,2.0,0.0,withdrawn\nBIO 210,10,0,20,0,10,0,2\n",
    "percent of graded": "Subject,Course No.,GPA,A (%),B (%),C (%),F (%),Withdraws,"
    "Graded Enrollment,Credits\n"
    "BIO,210,3.0,25,50,25,0,2,40,3\n",
    "percent of all": "course,A,B,C,F,W,Enrollment\nBIO 210,23.8%,47.6%,23.8%,0%,4.8%,42\n",
    "shares": "course,A,B,C,F,W,# of Students\nBIO 210,0.238,0.476,0.238,0,0.048,42\n",
    "both": "course,%A,%B,%C,A,B,C,W\nBIO 210,25.0,50.0,25.0,10,20,10,2\n",
    "rows": "Course Prefix,Course Number,Letter Grade,Count of letter grade\n"
    "BIO,210,A,10\nBIO,210,B,20\nBIO,210,C,10\nBIO,210,W,2\nBIO,210,I,1\n",
    "rows with sizes": "SUBJECT AREA,CATLG NBR,GRD OFF,GRD COUNT,ENRL TOT\n"
    "BIO,0210,A,10,42\nBIO,0210,B,20,42\nBIO,0210,C,10,42\nBIO,0210,W,2,42\n",
    "rows of students": "course,grade,Enrollment\n"
    "BIO 210,A,10\nBIO 210,B,20\nBIO 210,C,10\nBIO 210,W,2\n",
    "each student": "course,grade\n"
    + "".join(f"BIO 210,{g}\n" for g in "A" * 10 + "B" * 20 + "C" * 10 + "WW"),
    "a mean": "course,Average GPA,Total Grades,W\nBIO 210,3.0,40,2\n",
}


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_gives_the_same_grades(tidy, shape):
    tables = tidy({"fall-2024.csv": SHAPES[shape]})
    (row,) = tables["grades"].itertuples()
    assert (row.graded, row.withdrawn, row.term) == (40, 2, 20244)
    assert row.gpa == pytest.approx(3, abs=0.005)
    assert tables["aliases"].key.tolist() == ["bio210"]
    assert tables["offerings"].empty


def test_rounded_percentages_are_not_taken_for_a_hundred_students(read):
    rows = "A 1,25,50,25\nA 2,33,33,33\nA 3,60,30,10\n"
    first = read("g.csv", "course,A,B,C\n" + rows).records[0]
    assert (first.graded, first.gpa) == (None, 3)


def test_a_withheld_letter_gives_no_mean(read):
    rows = "A 1,10,<5,10\nA 2,N/A,N/A,N/A\nA 3,10,-,10\n"
    assert [r.gpa for r in read("g.csv", "course,A,B,C\n" + rows).records] == [None, None, 3]


def test_letters_that_contradict_the_stated_mean_are_asked_about(read):
    assert "GPA=ignore" in read("g.csv", "course,A,B,C,GPA\nA 1,9,0,0,2.1\n").problems[0]


def test_a_count_that_is_not_known_is_asked_for(read):
    text = "course,grade,QTY\nA 1,A,10\nA 1,B,20\nA 1,C,5\n"
    assert '--column "QTY=count"' in read("g.csv", text).problems[0]
    assert read("g.csv", text, column=["QTY=count"]).records[0].graded == 35


def test_marks_in_bands_are_not_passed_off_as_a_catalog(read):
    text = "course,title,<50,50-69,70-100\nA 1,Art,1,12,30\n"
    assert "--grades" in read("g.csv", text).problems[0]


def test_one_teachers_sections_add_up_and_co_teachers_do_not(tidy):
    header = "course,term,section,instructor,A,B,C\n"
    sections = "A 1,FA24,,Ana Rook,5,5,0\nA 1,FA24,,Ana Rook,9,1,0\n"
    shared = "B 2,FA24,1,Ana Rook,5,5,5\nB 2,FA24,1,Li Wen,5,5,5\n"
    grades = tidy({"g.csv": header + sections + shared})["grades"]
    assert grades.groupby("course_id").graded.sum().to_dict() == {"A 1": 20, "B 2": 15}


def test_grades_join_the_evaluation_of_the_same_teacher_and_no_other(tidy):
    evaluations = (
        "course,term,instructor,responded,rating\nA 1,FA24,Ana Rook,9,4\nB 2,FA24,Li Wen,9,4\n"
    )
    grades = 'course,term,instructor,A,B,C\nA 1,FA24,"Rook, Ana",9,0,0\nB 2,FA24,,0,9,0\n'
    tables = tidy({"e.csv": evaluations, "g.csv": grades})
    assert tables["grades"].merge(tables["offerings"], on="offering_id").gpa.tolist() == [4]
    assert len(tables["classes"]) == 3


def test_a_later_file_corrects_grades(tidy):
    row = "course,term,section,A,B,C\nA 1,FA24,1,{},5,0\n"
    assert tidy({"a.csv": row.format(5), "b.csv": row.format(6)})["grades"].graded.tolist() == [11]


def test_a_later_mean_corrects_letters_that_do_not_give_it(tidy):
    files = {"a.csv": "course,term,A,B,C\nA 1,FA24,9,9,9", "b.csv": "course,term,gpa\nA 1,FA24,3.5"}
    assert tidy(files)["grades"].gpa.tolist() == [3.5]


@pytest.mark.parametrize(("letters", "graded"), [("41,33,17", [91]), ("4,3,1", [8, 8])])
def test_equal_letters_make_co_teachers_only_in_a_large_class(tidy, letters, graded):
    rows = "".join(f"A 1,FA24,{name},{letters}\n" for name in ("Ana Rook", "Li Wen"))
    assert (
        tidy({"g.csv": "course,term,instructor,A,B,C\n" + rows})["grades"].graded.tolist() == graded
    )


def test_the_grades_of_a_small_class_are_in_no_table(tidy):
    rows = "A 1,1,1,1,0\nA 2,3,1,1,0\nA 3,1,0,0,30\n"
    tables = tidy({"g.csv": "course,A,B,C,P\n" + rows}, min_responses=5)
    assert tables["grades"].dropna(subset="gpa").course_id.tolist() == ["A 2"]
    assert tables["classes"].too_small.tolist() == [True, False, True]


@pytest.mark.parametrize(
    ("row", "gpa", "failed"),
    [("0,0,0,7,93", None, 7), ("10,10,0,5,30", 2.8, None), ("0,0,5,6,1", 0.909091, None)],
)
def test_the_failures_of_a_pass_fail_class_make_no_gpa(read, row, gpa, failed):
    (report,) = read("g.csv", f"course,A,B,C,F,P\nA 1,{row}\n").records
    assert (report.gpa, report.failed) == (gpa, failed)


@given(st.lists(st.integers(1, 30), min_size=1, max_size=5))
def test_rounded_shares_never_seem_to_be_of_more_students_than_they_are(counts):
    shares = {
        grade: round(100 * n / sum(counts), 1) for grade, n in zip("ABCDF", counts, strict=False)
    }
    assert fewest_students(shares) <= sum(counts)


@given(st.dictionaries(st.sampled_from(sorted(POINTS)), st.integers(1, 500), min_size=1))
def test_a_mean_lies_between_its_grades_and_is_the_same_for_shares(counts):
    points, total = [POINTS[grade] for grade in counts], sum(counts.values())
    assert min(points) - 1e-9 <= mean_points(counts) <= max(points) + 1e-9
    shares = {grade: count / total for grade, count in counts.items()}
    assert mean_points(shares) == pytest.approx(mean_points(counts))


def test_letters_that_stop_short_of_the_lowest_give_no_mean(read):
    assert read("g.csv", "course,A,B,C,D/F,GPA\nA 1,9,0,0,9,2.2\n").records[0].gpa == 2.2
    assert "lumps" in read("g.csv", "course,A,B,C,DFW\nA 1,9,0,0,9\n").problems[0]


def test_grades_under_an_unknown_header_are_not_passed_off_as_a_catalog(read):
    rows = "".join(f"A 1,Ana Rook,{grade},9\n" for grade in "ABCDF")
    assert "Y=count" in read("g.csv", "course,instructor,X,Y\n" + rows).problems[0]


def test_a_mark_called_n_is_not_the_size_of_the_class(tidy):
    tables = tidy({"g.csv": "course,A,B,C,S,N\nA 1,9,9,9,0,1\n"}, min_responses=5)
    assert not tables["classes"].too_small.any()
    assert tables["classes"].enrolled.isna().all()


@pytest.mark.parametrize(
    ("text", "grades", "gpa", "scale"),
    [
        ("course,EX,A,B,C,P,F\nA 1,4,2,1,1,1,1", "EX=10, A=9, B=8, C=7, P=5, F=0", 7.8, [0, 10]),
        ("course,grade,count\nA 1,1.0,5\nA 1,1.3,4\nA 1,5.0,1", "5-1", 1.52, [5, 1]),
        ("course,grade,count\nA 1,HD,5\nA 1,D,3\nA 1,P,2", "HD=7, D=6, P=4, F=0", 6.1, [0, 7]),
        ("course,grade,count\nA 1,A,5\nA 1,E,3\nA 1,F,2", "A=5, E=1, F=0", 2.8, [0, 5]),
        (
            "course,title,-3,00,02,7,12\nA 1,Ink,1,1,2,2,4",
            "12=12, 7=7, 02=2, 00=0, -3=-3",
            6.3,
            [-3, 12],
        ),
        ("course,title,Avg,<50,50-69,70-100\nA 1,Ink,71.5,1,3,6", "0-100", 71.5, [0, 100]),
        ("course,Average GPA,graded\nA 1,8.5,10", "0-10", 8.5, [0, 10]),
    ],
)
def test_grades_of_another_scale_are_asked_about_and_then_kept_on_it(
    read, text, grades, gpa, scale
):
    (reading,) = read("g.csv", text).readings
    assert [question.option for question in reading.questions] == ["grades"]
    (report,) = read("g.csv", text, grades=grades).records
    assert (report.graded, report.gpa, report.scales) == (10, pytest.approx(gpa), {"gpa": scale})


def test_a_second_f_beside_p_is_no_letter(read):
    (report,) = read("g.csv", "course,A,B,C,F,P,F\nA 1,5,3,1,1,0,7\n").records
    assert report.graded == 10


def test_years_alone_keep_classes_apart(read):
    found = read("g.csv", "course,year,A,B,C\nA 1,2022,5,3,1\nA 1,2023,5,3,1\n")
    assert [term_name(report.term) for report in found.records] == ["2022", "2023"]


def test_a_courses_total_beside_its_sections_is_not_counted_again(read):
    rows = "A 1,1,5,3,1\nA 1,2,6,3,2\nA 1,NULL,11,6,3\nA 2,1,5,3,1\nA 2,,20,9,1\n"
    found = read("g.csv", "course,section,A,B,C\n" + rows)
    assert [report.graded for report in found.records] == [9, 11, 9, 30]
