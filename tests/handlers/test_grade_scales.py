"""Replies, charts and exports give grades on the campus's own scale."""

import re
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from db.schema.records import Listing, Report
from db.schema.scales import Scale
from handlers.views import distributions
from tests.graded_campus import (
    AUSTRALIAN,
    COMING,
    DANISH,
    GERMAN,
    MARKS,
    built_with,
    campus,
    graded,
)
from tests.support import asker_of, exported, text_of

RECORDS = campus(GERMAN)
ON_OTHER_SCALES = [
    graded(AUSTRALIAN, {"HD": 5, "D": 10, "P": 5}, "GEO 190", instructors=["Bo Flint"]),
    Listing(["GEO 190"], term=COMING, instructors=["Bo Flint"]),
    graded(MARKS, {"100": 2, "91": 2, "75": 4, "70": 2}, "LAW 101"),
    graded(DANISH, {"12": 5, "02": 5}, "ART 103", 20222),
]


@pytest.fixture
def folder(built_once):
    """A German campus, where 1 is best, with a few classes on other scales."""
    return built_once("german", built_with([*RECORDS, *ON_OTHER_SCALES]))


def gpas(prefix):
    return [r.gpa for r in RECORDS if isinstance(r, Report) and r.codes[0].startswith(prefix)]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("/course geo101", f"GPA {fmean(gpas('GEO 101')):.2f} where 1 is best (Spring 2023 to"),
        ("/course geo101 fall 2024", f"GPA {gpas('GEO 101')[-1]:.2f} where 1 is best (Fall 2024"),
        ("/course geo101", "Higher means better grades."),
        ("/grades geo101", f"GPA {fmean(gpas('GEO 101')):.2f} where 1 is best"),
        ("/history geo101", f"Sp 23 {gpas('GEO 101')[0]:.2f} 60"),
        ("/history geo101", "GPA runs from 5 (worst) to 1 (best)."),
        ("/sections geo101 fall 2024", f"Bo Flint {gpas('GEO 101')[-1]:.2f}"),
        ("/instructors geo101", f"Fa 24 {fmean(gpas('GEO 101')[1::2]):.2f} 120"),
        ("/instructor Marsh", f"GPA {fmean(gpas('GEO')[::2]):.2f} where 1 is best"),
        ("/compare geo101 geo105", f"GEO 105 {fmean(gpas('GEO 105')):.2f}"),
        ("/compare geo101 geo105", "GEO 101 has the highest GEM."),
        ("/department geo", f"On average GPA {fmean(gpas('GEO')[3::4]):.2f} (1 is best)"),
        ("/overview", f"On average GPA {fmean(gpas('')[3::4]):.2f} (1 is best)"),
        ("/gems", f"GPA {fmean(gpas('GEO 105')):.2f} (1 is best)"),
        ("/gems gpa under 2", "Not applied: “gpa under 2”"),
        ("/grades geo190", "GPA 5.75 out of 7"),
        ("/grades geo190", "HD 25% · D 50% · P 25%"),
        ("/grades law101", "90–100: 40% · 70–79: 60%"),
        ("/grades art103", f"GPA {fmean(gpas('ART 103')):.2f}"),
        ("/grades art103", "Left out: 1 class graded on an earlier scale."),
        ("/compare geo101 geo190", "GEO 190 5.75 (0 to 7)"),
        ("/department geo", "leave out the grades of 2 courses on another scale."),
    ],
)
def test_a_reply_follows_the_scale(folder, line, said):
    text = text_of(asker_of(folder)(line))
    assert said in text
    assert "A's" not in text


def test_one_person_has_no_gpa_across_scales(ask):
    reply = ask("/instructor Flint")
    assert "Grades" not in dict(reply.fields)
    assert "GEO 190 Fa 24 5.75 (0 to 7)" in text_of(reply)


@pytest.mark.parametrize("command", ["gems", "recommend"])
def test_easy_is_the_best_grades(ask, command):
    reply = ask(f"/{command} easy")
    limit = float(re.search(r"GPA ([\d.]+) or better", reply.title)[1])
    assert set(re.findall(r"[A-Z]{3} (\d{3})", text_of(reply))) == {"101", "102"}
    assert fmean(gpas("GEO 102")) < limit < fmean(gpas("GEO 103"))


def test_a_forecast_is_the_same_in_replies_and_exports(folder, ask):
    teams = {row["code"]: row for row in exported(folder, "forecasts")}
    low, gpa, high = (float(teams["GEO 101"][f"gpa{end}"]) for end in ("_low", "", "_high"))
    assert 1 < low < gpa < high < 2
    said = f"GPA about {gpa:.2f} (1 is best), likely between {low:.2f} and {high:.2f}."
    assert text_of(ask("/details geo101")).count(said) == 2
    assert f"Grades {gpa:.2f} +" in text_of(ask("/breakdown geo101"))
    (course,) = (row for row in exported(folder, "courses") if row["code"] == "GEO 101")
    assert [float(course[f"gpa_next{end}"]) for end in ("_low", "", "_high")] == [low, gpa, high]
    assert teams["GEO 190"]["gpa"] == ""


def test_each_exported_class_is_on_its_own_scale(folder):
    rows = {(row["code"], row["term"]): row for row in exported(folder, "offerings")}
    earlier, later = rows["ART 103", "Spring 2022"], rows["ART 103", "Fall 2024"]
    assert (float(earlier["gpa"]), earlier["gpa_scale"]) == (7, "from -3 to 12")
    assert float(later["gpa"]) == pytest.approx(gpas("ART 103")[-1], abs=1e-5)
    assert later["gpa_scale"] == "from 5 to 1"


def test_charts_have_the_best_grade_on_top(ask):
    bars, trend = ask("/grades geo103").chart.panels
    assert [bar.label for bar in bars.bars] == list(GERMAN)[: len(bars.bars)]
    assert trend.lines[0].y == pytest.approx(gpas("GEO 103"))
    assert trend.scale == (3, 1)
    curve = ask("/department geo").chart.panels[0].lines[0]
    assert fmean(curve.x, curve.y) == pytest.approx(fmean(gpas("GEO")[3::4]), abs=0.05)


@pytest.mark.parametrize(
    ("values", "first", "last"),
    [
        (range(100, -1, -1), "90–100", "0–9"),
        (range(20, -1, -1), "18–20", "0–1"),
        ([tenths / 10 for tenths in range(10, 51)], "1.0–1.4", "4.5–5.0"),
    ],
)
def test_many_marks_are_shown_in_round_ranges(values, first, last):
    points = {str(value): value for value in values}
    ranges = list(distributions.grouped(dict.fromkeys(points, 1 / len(points)), points))
    assert (ranges[0], ranges[-1]) == (first, last)


@given(st.dictionaries(st.sampled_from(list(MARKS)), st.integers(1, 9), min_size=1))
def test_a_range_holds_just_the_marks_that_it_names(counts):
    ranges = distributions.grouped(counts, MARKS)
    assert len(ranges) <= 10
    assert sum(ranges.values()) == sum(counts.values())
    for name, total in ranges.items():
        low, high = map(int, name.split("–"))
        assert total == sum(count for mark, count in counts.items() if low <= int(mark) <= high)


def test_only_a_letter_loses_its_sign():
    shares = {"90+": 0.5, "A-": 0.25, "A": 0.25}
    assert distributions.in_words(shares, Scale(0, 100)) == "90+: 50% · A: 50%"
