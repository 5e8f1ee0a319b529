"""The gate and merging, for grades on any scale."""

import json
import random
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from db.ingest.entries import Entry
from db.merge import matching
from db.merge.class_index import ClassIndex
from db.merge.classes import ReportedClass
from db.merge.tidy import tidy_tables
from db.schema.campus import Class, EarlierGrades, Grades, Teaching
from db.schema.records import Report
from db.schema.scales import Scale, a_share, own_gpa, stored_gpa
from db.settings import Settings
from tests.graded_campus import AUSTRALIAN, DANISH, GERMAN, MARKS, TERMS, graded

BANDS = {"90-100": 95, "70-89": 80, "50-69": 60, "<50": 25}


def merged(*files, note=lambda _: None):
    return tidy_tables([Entry(records) for records in files], Settings(), note)


def gpas(grades):
    return [own_gpa(row.gpa, Scale(row.worst, row.best)) for row in grades.itertuples()]


def mean_only(points, gpa, **more):
    return graded(points, dict.fromkeys(points, 5), gpa=gpa, **more)._replace(
        grades=None, points=None
    )


@given(st.sampled_from([(5, 1), (0, 10), (-3, 12), (0, 100), (0, 4.3)]), st.integers(0, 10**4))
def test_a_stored_gpa_gives_back_the_source_s(ends, part):
    scale = Scale(*ends)
    gpa = round(scale.worst + part / 10**4 * (scale.best - scale.worst), 6)
    assert stored_gpa(gpa, scale) == pytest.approx(4 * part / 10**4)
    assert own_gpa(stored_gpa(gpa, scale), scale) == gpa


@pytest.mark.parametrize(
    ("points", "gpa", "is_shown"),
    [
        *[(GERMAN, 1, False), (GERMAN, 5, False), (GERMAN, 4, True)],
        *[(MARKS, 100, False), (DANISH, -3, False), (DANISH, 4, True), (DANISH, 0, True)],
    ],
)
def test_a_mean_at_either_end_of_its_scale_is_each_student_s_grade(points, gpa, is_shown):
    assert gpas(merged([mean_only(points, gpa)])[Grades]) == ([gpa] if is_shown else [])


def test_a_grade_that_nobody_got_does_not_make_a_class_mixed():
    assert merged([graded(GERMAN, {"2.0": 20, "5.0": 0})])[Grades].empty


@pytest.mark.parametrize(("shares", "is_shown"), [((50, 50, 0), False), ((45, 35, 20), True)])
def test_shares_count_as_the_smallest_class_that_could_have_them(shares, is_shown):
    report = graded(DANISH, dict(zip(DANISH, shares, strict=False)), graded=None)
    assert len(merged([report])[Grades]) == is_shown


def test_a_unanimous_class_is_pooled_on_its_own_scale():
    unanimous = graded(AUSTRALIAN, {"D": 10}, section="1")
    mixed = graded(AUSTRALIAN, {"HD": 5, "P": 15}, section="2")
    grades = merged([unanimous, mixed])[Grades]
    assert gpas(grades) == [pytest.approx((60 + 35 + 60) / 30)]
    assert json.loads(grades.letters.item()) == {"HD": 5, "D": 10, "P": 15}
    assert grades.a_share.isna().all()

    other = graded(DANISH, {"12": 5, "4": 15}, section="2")
    assert gpas(merged([unanimous], [other])[Grades]) == [6]


@pytest.mark.parametrize(("gap", "keeps_letters"), [(1, True), (2, False)])
def test_a_later_mean_corrects_the_marks_only_if_it_differs_for_its_scale(gap, keeps_letters):
    marks = graded(MARKS, {"60": 5, "80": 5}, section="1")
    grades = merged([marks], [mean_only(MARKS, 70 + gap, section="1")])[Grades]
    assert gpas(grades) == [70 if keeps_letters else 70 + gap]


def test_an_equal_number_on_another_scale_is_not_the_same_mean():
    letters = graded(AUSTRALIAN, {"HD": 5, "CR": 5}, section="1")
    grades = merged([letters], [mean_only(DANISH, 6, section="1")])[Grades]
    assert (grades.best.item(), grades.letters.isna().item()) == (12, True)


@pytest.mark.parametrize(("second_mean", "classes"), [(71.5, 1), (73.0, 2)])
def test_rows_that_differ_only_by_teacher_are_one_class(second_mean, classes):
    bands = dict(zip(BANDS, (5, 15, 10, 2), strict=True))
    rows = [
        graded(BANDS, bands, instructors=[name], gpa=gpa, scales={"gpa": [0, 100]})
        for name, gpa in {"Ida Marsh": 71.5, "Bo Flint": second_mean}.items()
    ]
    tables = merged(rows)
    assert (len(tables[Class]), len(tables[Teaching])) == (classes, 2)
    assert set(gpas(tables[Grades])) == {71.5, second_mean}


def test_a_share_of_as_needs_a_to_be_the_best_grade():
    assert a_share({"A": 1, "E": 3}, {"A": 5, "B": 4, "E": 1, "F": 0}) == 0.25
    assert a_share({"A": 1, "P": 3}, {"EX": 10, "A": 9, "P": 5, "F": 0}) is None


def test_scales_are_kept_apart_and_the_admin_is_told():
    notes = []
    german = [graded(GERMAN, {"1.0": 5, "2.0": 5}, code) for code in ("GEO 101", "GEO 102")]
    danish = [
        graded(DANISH, {"12": 5, "4": 5}, code, term)
        for code, term in {"GEO 101": TERMS[0], "LAW 101": TERMS[-1]}.items()
    ]
    tables = merged(german, danish, note=notes.append)
    assert gpas(tables[Grades]) == [1.5, 1.5, 8]
    assert tables[Grades].comparable.tolist() == [True, True, False]
    assert tables[EarlierGrades].course_id.tolist() == ["GEO 101"]
    assert "from 5 to 1, but not those of 1 course, such as LAW 101 (-3 to 12)" in notes[0]
    assert "since left, as in GEO 101 (-3 to 12)" in notes[1]


def test_a_campus_has_the_scale_of_the_courses_that_still_run():
    retired = [graded(DANISH, {"12": 5, "4": 5}, f"OLD {n}", 20054) for n in (101, 102, 103)]
    running = [graded(GERMAN, {"1.0": 5, "2.0": 5}, f"GEO {n}") for n in (101, 102)]
    assert set(merged(retired, running)[Grades].query("comparable").best) == {1}


def maybe(*values):
    return st.sampled_from([None, *values])


REPORTS = st.builds(
    lambda **figures: Report("table", ["GEO 101"], **figures),
    **{name: maybe(3, 4) for name in ("responded", "rating", "graded", "gpa")},
    grades=maybe({"A": 2, "B": 1}, {"B": 1, "A": 2}, {"B": 3}),
)


@given(st.lists(REPORTS, max_size=25))
def test_the_index_misses_no_class_whose_figures_agree(reports):
    index = ClassIndex()
    for report in reports:
        found = index.agreeing(report)
        assert found == [each for each in index.classes if each in found]
        for each in index.classes:
            assert each in found or matching._equal_figures(report, each.reports[0]) < 0
        index.add(ReportedClass.of(report, "GEO 101"))


def test_an_undated_file_is_not_compared_row_by_row():
    rng = random.Random(0)
    rows = [
        graded(GERMAN, {grade: rng.randint(1, 30) for grade in GERMAN}, term=0) for _ in range(300)
    ]
    with mock.patch.object(matching, "_may_be", wraps=matching._may_be) as compared:
        assert len(merged(rows)[Grades]) == len(rows)
    assert compared.call_count < len(rows)
