"""Seven campuses' files as they were published, against what pandas makes of the raw rows."""

import pandas as pd
import pytest

from db.ingest.entries import Entry
from db.ingest.hints import Hints
from db.ingest.recognition import read_path
from db.merge.tidy import tidy_tables
from db.schema.scales import POINTS
from db.schema.terms import term_name
from db.settings import Settings

LETTERS = ["A+", "A", "A-", "B+", "B", "B-", "C+", "C", "C-", "D+", "D", "D-", "F"]


@pytest.fixture
def campuses(shared_data):
    return shared_data / "campuses"


def tidy(*paths, scale=None, bad_rows=0):
    settings = Settings(min_responses=1)
    found = [read_path(path, settings, hints=Hints.of(scale=scale)) for path in paths]
    assert not [problem for each in found for problem in each.problems]
    assert sum(each.bad_rows for each in found) == bad_rows
    tables = tidy_tables([Entry(each.records) for each in found], settings)
    return {row.table.name: table for row, table in tables.items()}


def means(frame, by, value, weight):
    known = frame.dropna(subset=value)
    sums = known.assign(total=known[value] * known[weight]).groupby(by)[["total", weight]].sum()
    return (sums.total / sums[weight]).dropna()


def agreeing(ours, theirs):
    """The share of their figures that we have too."""
    return ((ours.reindex(theirs.index) - theirs).abs() < 0.006).mean()


def test_evaluations_with_shares_and_summer_codes(campuses):
    raw = pd.read_csv(campuses / "ucsd/data.csv")
    tables = tidy(campuses / "ucsd/data.csv")
    ours = tables["offerings"].assign(share=lambda o: (o.recommend - 1) / 4)
    # Co-teachers' rows repeat their class's figures.
    classes = raw.drop_duplicates(["course", "term", "evals", "time", "rcmnd_class"])
    for name, theirs in [("hours", "time"), ("share", "rcmnd_class")]:
        expected = means(classes, "course", theirs, "evals")
        assert agreeing(means(ours, "code", name, "responded"), expected) > 0.995
    assert len(tables["grades"]) == pytest.approx(classes.gpa_actual.count(), rel=0.005)
    assert len(tables["instructors"]) == pytest.approx(raw.instr.nunique(), rel=0.01)


def test_a_code_a_title_and_a_section_in_one_cell(campuses):
    raw = pd.read_csv(campuses / "ucsd/cape.csv")
    ours = tidy(campuses / "ucsd/cape.csv")["offerings"]
    raw["code"] = raw.Course.str.split(" - ").str[0].str.strip()
    co_taught = raw.code[raw.duplicated(["code", "Term"])]
    figures = ["Instructor", "Term", "Enroll", "Evals Made", "Study Hrs/wk"]
    filed_twice = raw.code[raw.duplicated(figures, keep=False)]
    raw = raw[~raw.code.isin([*co_taught, *filed_twice])]
    expected = means(raw, "code", "Study Hrs/wk", "Evals Made")
    assert agreeing(means(ours, "code", "hours", "responded"), expected) == 1


def test_packed_meetings_and_a_catalog_of_sequences(campuses):
    tables = tidy(campuses / "ucsd/courses.tsv", campuses / "ucsd/schedules/FA24.tsv")
    raw = pd.read_csv(campuses / "ucsd/schedules/FA24.tsv", sep="\t")
    parts = raw.assign(one=raw.meetings.str.split("|")).explode("one")
    weekly = parts[parts.one.str.match(r"(?!FI|MI)\w+,[A-Za-z]+,(?!0:00)")]
    ours = tables["schedule"].query("not once and days != ''").dropna(subset="start")
    days = weekly.assign(day=weekly.one.str.split(",").str[1].str.findall("[A-Z][a-z]?"))
    each_day = days.assign(one=days.one.str.replace(r",\w+,", ",", n=1, regex=True)).explode("day")
    assert ours.days.str.split().str.len().sum() == len(without_rooms(each_day))
    assert set(map(term_name, ours.term)) == {"Fall 2024"}
    assert {"chin186a", "chin186c", "hiea263"} <= set(tables["aliases"].key)


def without_rooms(meetings):
    slots = meetings.assign(one=meetings.one.str.rsplit(",", n=1).str[0])
    return slots.drop_duplicates(["sec_id", "one", "day"])


@pytest.mark.parametrize("name", ["fa2014", "fa2017", "sp2019", "fa2020", "fa2025", "wi2023_2024"])
def test_grades_under_changing_headers(campuses, name):
    path = campuses / f"illinois/gpa/{name}.csv"
    raw = pd.read_csv(path, encoding_errors="replace").rename(columns=str.strip)
    raw = raw.rename(columns={"Course Subject": "Subject", "Course Number": "Course"})
    counts = raw[LETTERS].apply(pd.to_numeric, errors="coerce")
    raw["graded"] = counts.sum(axis=1)
    raw["gpa"] = counts @ pd.Series(POINTS)[LETTERS] / raw.graded
    raw["code"] = raw.Subject + " " + raw.Course.astype(str)
    tables = tidy(path)
    ours = tables["grades"].merge(tables["classes"][["offering_id", "code"]])
    assert ours.graded.sum() == pytest.approx(raw.graded.sum(), rel=0.001)
    expected = means(raw, "code", "gpa", "graded")
    assert agreeing(means(ours, "code", "gpa", "graded"), expected) > 0.998


def test_sections_with_kinds_requirements_and_cross_listings(campuses):
    raw = pd.read_csv(campuses / "illinois/2026-su.csv")
    tables = tidy(campuses / "illinois/2026-su.csv")
    timed = raw[raw["Start Time"].str.contains(":")]
    slots = ["CRN", "Type", "Start Time", "End Time", "Days of Week"]
    assert tables["schedule"].start.count() == len(timed.drop_duplicates(slots))
    held = tables["aliases"].drop_duplicates("code").set_index("code").course_id
    assert held["AAS 201"] == held["PS 201"]
    course = tables["courses"].set_index("course_id").loc[held["AAS 201"]]
    assert course.title == "US Racial & Ethnic Politics"
    assert course.requirements == "Social & Beh Sci - Soc Sci; Cultural Studies - US Minority"


def test_co_teachers_rows_and_codes_of_digits(campuses):
    raw = pd.read_csv(campuses / "cmu/table.csv", dtype={"course id": str})
    key = ["course id", "year", "semester", "section"]
    classes = means(raw, key, "hrs", "responses")
    ours = tidy(campuses / "cmu/table.csv")["offerings"]
    assert len(ours) == pytest.approx(len(classes), rel=0.01)
    expected = classes.groupby("course id").mean()
    assert agreeing(ours.groupby("code").hours.mean(), expected) > 0.98


def test_repeated_headers_and_totals(campuses):
    ours = tidy(next(campuses.glob("cmu/Survey*")))["offerings"]
    assert ours.code.str.fullmatch(r"\d{5}").all()
    by_term = ours.groupby(ours.term.map(term_name))
    assert by_term.rating.count()[["Fall 2007", "Summer 2017"]].min() > 10
    assert ours.hours.median() > 8


def test_names_in_two_columns_and_a_workload_that_is_not_hours(campuses):
    raw = pd.read_csv(campuses / "toronto/raw-data.csv")
    raw["code"] = raw.Course.str.extract(r"([A-Z]{3}\d{3}[HY]\d?)")
    tables = tidy(campuses / "toronto/raw-data.csv", bad_rows=raw.code.isna().sum())
    assert len(set(tables["classes"].code) ^ set(raw.code.dropna())) < 0.005 * raw.code.nunique()
    assert tables["offerings"].hours.isna().all()
    assert "Maryam Faiz" in set(tables["instructors"].name)


def test_a_scale_to_six_is_asked_for(campuses):
    path = campuses / "minnesota/Spr15-Fa19.csv"
    assert "--scale 1-6" in read_path(path, Settings()).problems[0]
    raw = pd.read_csv(path, na_values="#DIV/0!", dtype={"CATALOG_NBR": str})
    raw = raw.assign(code=raw.SUBJECT + " " + raw.CATALOG_NBR, stored=1 + (raw.RECC - 1) * 0.8)
    ours = tidy(path, scale="1-6")["offerings"]
    expected = means(raw, "code", "stored", "RESP")
    assert agreeing(means(ours, "code", "recommend", "responded"), expected) > 0.995


def test_a_row_for_each_grade(campuses):
    raw = pd.read_csv(campuses / "minnesota/SUM2024_raw_data.csv")
    ours = tidy(campuses / "minnesota/SUM2024_raw_data.csv")["grades"]
    assert ours.graded.sum() == raw.GRADE_HDCNT[raw.CRSE_GRADE_OFF.isin(LETTERS)].sum()


def test_a_class_number_is_not_a_course(campuses):
    raw = pd.read_csv(campuses / "santa-clara/course_evals.csv")
    tables = tidy(campuses / "santa-clara/course_evals.csv")
    assert tables["classes"].code.nunique() == 3425
    assert len(tables["classes"]) == pytest.approx(len(raw), rel=0.005)


def test_a_count_of_reviews_is_no_comment(campuses):
    raw = pd.read_csv(campuses / "georgia-tech/OMSHub.csv")
    tables = tidy(campuses / "georgia-tech/OMSHub.csv")
    assert tables["comments"].empty
    assert tables["classes"].responded.sum() == raw.reviews.sum()


def test_equal_rows_with_no_term_are_all_kept(shared_data):
    path = shared_data / "registrars/texas-am/all_grds.csv"
    assert tidy(path)["grades"].graded.sum() == pd.read_csv(path)[list("ABCDF")].sum(axis=None)
