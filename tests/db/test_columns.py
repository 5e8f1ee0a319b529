"""Telling what a column means, from its header and its values."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from db.errors import UserError
from db.ingest.headers import header_words
from db.schema.terms import term_name


def only(found):
    assert found.problems == []
    (record,) = found.records
    return record


@pytest.mark.parametrize(
    "header",
    [
        "SUBJ,CATALOG_NBR,CRSE_TITLE,INSTR_NAME,TERM_DESCR,NUM_RESP,HRS_PER_WK,OVERALL_AVG",
        "subjectCode,courseNumber,courseName,professor,semester,responseCount,avgHours,courseRating",
        "subject,coursenumber,coursetitle,instructorname,termname,numresponses,hoursperweek,overall",
        "Dept,Course #,Course,Instructor(s),Quarter,# Evals,Study Hrs/wk,Q3. Overall course",
        "Sbjct,Crse,Crse Title,Instructor Name,Term,# Resp,HrsPerWk,Course",
        "Prefix,No.,Description,Primary Instructor,Academic Period,Respondents,"
        "How many hours a week did you spend outside class?,Overall this was an excellent course",
    ],
)
def test_headers_are_known_however_they_are_cut_short(read, header):
    report = only(read("a.csv", f"{header}\nBIO,210,Cell Life,Ana Rook,Fall 2024,31,6.5,4.25\n"))
    assert (report.codes, report.title, report.term) == (("BIO 210",), "Cell Life", 20244)
    assert (report.instructors, report.responded) == (("Ana Rook",), 31)
    assert (report.hours, report.rating) == (6.5, 4.25)


@pytest.mark.parametrize(
    ("cell", "code", "title", "section"),
    [
        ("BIO 21 - Cells and Kin (A)", "BIO 21", "Cells and Kin", "A"),
        ("BIO 210: Cells - Part 2", "BIO 210", "Cells - Part 2", ""),
        ("BIO210 Cell Life", "BIO210", "Cell Life", ""),
        ("Cell Life (BIO 210)", "BIO 210", "Cell Life", ""),
        ("Cell Life BIO210H1-F-LEC0101", "BIO210H1", "Cell Life", "F LEC0101"),
        ("BIO-210-003", "BIO-210", "", "003"),
        ("BIO 210 A", "BIO 210", "", "A"),
        ("BIO SCI D103", "BIO SCI D103", "", ""),
        ("IN4MATX 113", "IN4MATX 113", "", ""),
        ("03121", "03121", "", ""),
        ("6.006", "6.006", "", ""),
    ],
)
def test_a_course_cell_is_taken_apart(read, cell, code, title, section):
    report = only(read("a.csv", f"course,responded,rating\n{cell},9,4.5\n"))
    assert (report.codes, report.title, report.section) == ((code,), title, section)


def test_a_slash_is_part_of_a_subject_that_never_appears_otherwise(read):
    rows = "CRM/LAW C7,4\nCRM/LAW C10,4\nCS/STAT 184,4\nCS 1,4\nHIST 160/260,4\n"
    assert [report.codes for report in read("a.csv", "course,rating\n" + rows).records] == [
        *[("CRM/LAW C7",), ("CRM/LAW C10",), ("CS 184", "STAT 184"), ("CS 1",)],
        ("HIST 160", "HIST 260"),
    ]


def test_a_number_that_is_none_makes_no_course(read):
    rows = "ART,225,4\nART,BA,4\nART,n/a,4\nART,about 3,4\nART,1,4\nART,2,4\n"
    found = read("a.csv", "subject,number,rating\n" + rows)
    assert [r.codes[0] for r in found.records] == ["ART 225", "ART BA", "ART 1", "ART 2"]
    assert found.bad_rows == 2


def test_numbers_without_a_subject_are_never_merged(read):
    text = "XYZ,title,number,rating\nBIO,Cells,225,4\nART,Clay,225,3\n"
    assert '--column "XYZ=subject"' in read("a.csv", text).problems[0]
    assert read("a.csv", text, column=["XYZ=subject"]).records[1].codes == ("ART 225",)


def test_a_subject_or_a_surname_is_not_taken_for_a_total(read):
    rows = "ALL,101,1,Overall,4\nALL,101,Total,,4\nALL,102,OVERALL,Rook,4\nALL,102,1,Mean,3\n"
    found = read("a.csv", "subject,number,section,instructor,rating\n" + rows)
    assert [report.instructors for report in found.records] == [("Overall",), ("Mean",)]


def test_an_id_that_does_not_stay_with_its_course_is_a_class_number(tidy):
    header = "course_id,course,title,term,rating\n"
    rows = ["7001,BIO 12,Cells,FA22,4\n", "7344,BIO 12,Cells,FA23,4\n", "7001,REL 9,Myths,FA24,4\n"]
    together = tidy({"a.csv": header + "".join(rows)})
    apart = tidy({f"{number}.csv": header + row for number, row in enumerate(rows)})
    for tables in (together, apart):
        assert tables["classes"].course_id.tolist() == ["BIO 12", "BIO 12", "REL 9"]


def test_an_id_that_stays_keeps_a_renumbered_course_whole(tidy):
    rows = "7,BIO 12,Cells,FA22,4\n7,BIO 12,Cells,FA23,4\n7,MCB 112,Cells,FA24,4\n"
    assert len(tidy({"a.csv": "course_id,course,title,term,rating\n" + rows})["courses"]) == 1


def test_a_count_of_reviews_is_no_comment(read):
    report = only(read("a.csv", "course,rating,reviews\nA 1,4.1,85\n"))
    assert (report.responded, report.comments) == (85, ())


def test_a_schedules_comments_are_no_students(read):
    listing = only(read("a.csv", "course,title,days,comments\nA 1,Art,MW,Bring an apron\n"))
    assert listing.days == "Mon Wed"


def test_a_repeated_header_may_name_other_columns(read):
    text = (
        "Term,Course,Teacher,Hours,Overall course\n,,,7,4.1\nFA24,A 1,Rook,9,4.5\n"
        "Term,Course,Teacher,Overall course,\nFA08,A 1,Rook,3.9,\n"
    )
    assert [(r.hours, r.rating) for r in read("a.csv", text).records] == [(9, 4.5), (None, 3.9)]


def test_a_row_of_units_is_passed_over(read):
    found = read("a.csv", "course,title,hours,rating\n,,(per week),1-5\nA 1,Art,9,4\n")
    assert (only(found).hours, found.bad_rows) == (9, 0)


def test_a_pivot_tables_blank_courses_are_those_above(read):
    rows = "ART,1,Clay,1,4\n,,,2,3\n,2,Ink,1,5\n,,,2,2\nBIO,1,Cells,1,4\n"
    found = read("a.csv", "subject,number,title,section,rating\n" + rows)
    assert [r.codes[0] for r in found.records] == ["ART 1", "ART 1", "ART 2", "ART 2", "BIO 1"]


@pytest.mark.parametrize("mark", ["TBD", "ARRANGED", "#DIV/0!", "N/A", "--", "0"])
def test_a_missing_score_costs_no_row(read, mark):
    found = read("a.csv", f"course,responded,rating\nA 1,9,{mark}\nA 2,9,4.5\n")
    assert [report.rating for report in found.records] == [None, 4.5]


@pytest.mark.parametrize(
    ("header", "cells", "options", "stored"),
    [
        ("Rcmnd Class", "90.0 %", {}, 4.6),
        ("rcmnd_class", "0.9", {}, 4.6),
        ("% would recommend", "90", {}, 4.6),
        ("Recommend (1-7)", "4", {}, 3),
        ("recommend", "4.5/10", {"scale": "0-10"}, 2.8),
        ("recommend", "5.5", {"scale": "1-6"}, 4.6),
        ("recommend", "2.5", {"scale": "0-5"}, 3),
        ("recommend", "2", {"scale": "5-1"}, 4),
        ("recommend", "90", {"scale": "1-6"}, 4.6),
        ("Q9", "4", {"column": ["Q9=recommend:1-7"]}, 3),
    ],
)
def test_each_score_is_read_on_its_own_scale(read, header, cells, options, stored):
    assert only(read("a.csv", f"course,{header}\nA 1,{cells}\n", **options)).recommend == stored


@pytest.mark.parametrize(
    ("scores", "example"),
    [
        ([4.5, 5.5, 5.9], "1-6"),
        ([0.5, 3.5, 4.9], "0-5"),
        ([2.5 + n / 25 for n in range(38)], "1-4"),
        ([1 + n / 25 for n in range(40)] + [4.5], "5-1"),
    ],
)
def test_scores_that_are_not_from_one_to_five_are_asked_about(read, scores, example):
    rows = "".join(f"A {number},9,{score:.2f}\n" for number, score in enumerate(scores))
    found = read("a.csv", "course,responded,rating\n" + rows)
    assert found.records == []
    assert found.problems[0].endswith(f"--scale {example}")


def test_a_stated_scale_that_the_scores_overrun_is_not_applied_to_the_rest(read):
    rows = "".join(f"A {n},9,{score}\n" for n, score in enumerate([4.1, 4.5, 4.9, 5.5, 5.9]))
    text = "course,responded,rating\n" + rows
    assert read("a.csv", text, scale="1-5").records == []
    assert read("a.csv", text, rating_scale=(1, 5)).records == []


def test_a_workload_score_is_not_hours_unless_the_admin_says(read):
    text = "course,Course Workload,rating\nA 1,3.9,4\n"
    assert only(read("a.csv", text)).hours is None
    assert only(read("a.csv", text, column=["course workload=hours"])).hours == 3.9


def test_opaque_figures_are_named_with_the_option_that_settles_them(read):
    problem = read("a.csv", "course,RESP,Q_A,Q_B\nA 1,9,4.5,4.1\n").problems[0]
    assert "“Q_A”, “Q_B”" in problem
    assert problem.endswith('--column "Q_A=rating"')


def test_two_questions_that_could_be_the_rating_are_not_chosen_between(read):
    text = "course,Overall the course was fun,Overall the course was fair\nA 1,4.5,3\n"
    assert "could both be rating" in read("a.csv", text).problems[0]
    assert only(read("a.csv", text, column=["Overall the course was fair=rating"])).rating == 3


def test_a_row_for_each_question_is_not_read_as_classes(read):
    rows = "".join(f"A {n},FA24,1,9,Q{q},4.{q}\n" for n in range(20) for q in range(4))
    found = read("a.csv", "course,term,section,responses,question,score\n" + rows)
    assert found.records == []
    assert "no column is known as hours, rating" in found.problems[0]


def test_an_unknown_field_is_refused_with_the_nearest(read):
    with pytest.raises(UserError, match="Did you mean recommend"):
        read("a.csv", "course,X\nA 1,4\n", column=["X=recomend"])


@pytest.mark.parametrize(
    ("name", "header", "cells", "given", "terms"),
    [
        ("a.csv", "term", ["J-Term 2026", "IAP 2025", "Maymester 2024"], None, "Wi26 Wi25 Su24"),
        ("a.csv", "term", ["S122", "Summer A 2023", "20244 (Autumn 2024)"], None, "Su22 Su23 Fa24"),
        ("a.csv", "Academic Year,Term", ["2019-20,Fall", "2019-20,Spring"], None, "Fa19 Sp20"),
        ("a.csv", "term", ["F23", "S24"], None, "Fa23 Sp24"),
        ("a.csv", "STRM,Term Desc", ["2248,2024 Fall"], None, "Fa24"),
        ("Grades Spring 2023.csv", "x", ["1"], None, "Sp23"),
        ("wi2023_2024.csv", "term", ["120240"], None, "Wi24"),
        ("2024-fall.csv", "term", ["202510"], None, "Fa24"),
        ("fa2024.csv", "x", ["1"], "Spring 2020", "Sp20"),
        ("a.csv", "term", ["202401", "202405", "202308"], None, "Sp24 Su24 Fa23"),
        ("a.csv", "term", ["1222", "1234", "1252"], "1222=Fall 2021, 1224=SP22", "Fa21 Sp23 Fa24"),
        ("a.csv", "year,term", ["2023,1", "2024,2"], "1=Fall, 2=Spring", "Fa23 Sp24"),
        ("a.csv", "term", ["FA24", ""], "Spring 2020", "Fa24 Sp20"),
        ("Spr15-Fa19.csv", "x", ["1"], None, ""),
        ("Fall 2015 to 2020.csv", "x", ["1"], None, ""),
        ("exported Jan 15 2025.csv", "x", ["1"], None, ""),
    ],
)
def test_terms_come_from_wherever_they_are_stated(read, name, header, cells, given, terms):
    text = f"course,n,rating,{header}\n" + "".join(f"A 1,9,4.5,{cell}\n" for cell in cells)
    names = [term_name(report.term) for report in read(name, text, term=given).records]
    assert " ".join(name[:2] + name[-2:] for name in names) == terms


@pytest.mark.parametrize(
    ("name", "header", "cells", "option"),
    [
        ("a.csv", "term", ["202410"], "--term"),
        ("fa2019.csv", "term", ["202410"], "--term"),
        ("fa2024.csv", "term", ["202410", "202420"], "202410=SEASON YEAR, 202420=SEASON YEAR"),
        ("a.csv", "year,term", ["2023,1", "2024,2"], "1=SEASON, 2=SEASON"),
        ("a.csv", "Academic Year,Term", ["2020,Spring"], "Academic Year=fall_year"),
    ],
)
def test_a_term_that_nothing_confirms_is_asked_for(read, name, header, cells, option):
    found = read(name, f"course,rating,{header}\n" + "".join(f"A 1,4.5,{c}\n" for c in cells))
    assert found.records == []
    assert option in found.problems[0]


@pytest.mark.parametrize(
    ("header", "cells", "names"),
    [
        ("instructor", ['"Serra Lobo, Ana Rita"'], ["Serra Lobo, Ana Rita"]),
        ("instructor", ['"Ana Rook, Li Wen"', "Bo Ek"], ["Ana Rook", "Li Wen", "Bo Ek"]),
        ("instructor", ['"Rook, Ana, Wen, Li"'], ["Rook, Ana", "Wen, Li"]),
        ("instructor", ['"Rook,Ana (P) & Wen, L.  (co-taught)"'], ["Rook, Ana", "Wen, L."]),
        ("instructor", ["ROOK A M", "WEN L"], ["ROOK, A M", "WEN, L"]),
        ("Last Name,First Name", ["Na,Li", "N/A,Corin", "Staff,"], ["Li Na"]),
        ("Instructor 1,Instructor 2", ["Ana Rook,Li Wen"], ["Ana Rook", "Li Wen"]),
        ("instructor", ["To Be Announced", "T.B.A.", "Instructor: TBA", '"Staff, TBA"'], []),
        ("instructor", ["Unknown Instructor", "Faculty Staff", "Staff; Bo Ek"], ["Bo Ek"]),
    ],
)
def test_names_are_read_by_the_whole_column(read, header, cells, names):
    text = f"course,rating,{header}\n" + "".join(f"A 1,4.5,{cell}\n" for cell in cells)
    assert [name for r in read("a.csv", text).records for name in r.instructors] == names


@given(st.lists(st.sampled_from(["course", "number", "section", "title", "term"]), min_size=1))
def test_a_headers_words_do_not_depend_on_how_they_are_joined(words):
    spellings = [" ".join(words), "_".join(words).upper(), "".join(map(str.title, words))]
    assert {header_words(text) for text in [*spellings, "".join(words)]} == {tuple(words)}


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("Section Name,Term,Faculty", "BIO*210*01,24/FA,Ana Rook"),
        ("Subject Name,Project Title,Instructor", "BIO 210 (01),Fall 2024 Evaluations,Ana Rook"),
        (
            "SSBSECT_SUBJ_CODE,SSBSECT_CRSE_NUMB,SSBSECT_SEQ_NUMB,Term,Instructor",
            "BIO,210,01,FA24,Ana Rook",
        ),
        (
            "Course,Sec,Term,Faculty",
            'BIO 210,01,2024 Fall (View Only),"Ana Rook (901) [Primary, 100%]"',
        ),
    ],
)
def test_what_a_system_adds_around_a_value_is_dropped(read, header, cells):
    report = only(read("a.csv", f"{header},Responses,rating\n{cells},24/52,4.5\n"))
    assert (report.codes, report.section, report.term) == (("BIO 210",), "01", 20244)
    assert (report.instructors, report.responded) == (("Ana Rook",), 24)


def test_numbered_questions_are_not_taken_for_a_gpa(read):
    assert read("a.csv", "course,N,Q1_AVG,Q2_AVG\nA 1,9,3.5,3.9\n").records == []


def test_the_admins_word_on_a_term_beats_its_usual_meaning(read):
    report = only(read("a.csv", "course,term,rating\nA 1,W24,4\n", term="W24=Fall 2024"))
    assert report.term == 20244
