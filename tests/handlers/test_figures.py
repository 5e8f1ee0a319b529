"""A course has one figure for hours and one GPA, and a reply that shows another says why."""

import re
from dataclasses import replace

import pytest

from db.answers.store import Answers
from db.schema.campus import Course
from db.schema.scales import FOUR_POINT
from handlers.views.card import Card
from handlers.views.figures import WHY_HOURS_DIFFER, course_gpa, course_hours
from handlers.views.phrases import gpa_forecast, hours_forecast
from tests.support import asker_of, text_of


@pytest.fixture(scope="module")
def ask(demo_folder):
    return asker_of(demo_folder)


@pytest.fixture(scope="module")
def figures(demo_folder):
    """Hours and GPA by code, as they are shown."""
    answers = Answers(demo_folder.answers)
    return {
        course.code: (f"{hours.value:.1f}", f"{gpa.value:.2f}")
        for course in answers.select(Course)
        if (hours := course_hours(answers, course)) and (gpa := course_gpa(answers, course))
    }


def rows_of(reply):
    return {row[0]: dict(zip(reply.table.header, row, strict=True)) for row in reply.table.rows}


def test_every_reply_about_one_course_agrees(ask, figures):
    assert len(figures) > 10
    for code, (hours, gpa) in figures.items():
        card = ask(f"/course {code}")
        assert card.text.startswith(f"About {hours} h")
        assert re.findall(r"GPA ([\d.]+)", text_of(card)) == [gpa]
        reported = dict(card.fields)["Hours"]
        assert reported.startswith(hours) != (WHY_HOURS_DIFFER in reported)

        assert ask(f"/grades {code}").text.startswith(f"GPA {gpa}")
        assert dict(ask(f"/details {code}").fields)["Grades"].startswith(f"GPA {gpa}")
        history = ask(f"/history {code}")
        assert f"GPA {gpa}" in history.text and f"{hours}" in text_of(history)

        other = next(each for each in figures if each != code)
        compared = rows_of(ask(f"/compare {code}, {other}"))[code]
        assert (compared["Hours"], compared["GPA"]) == (hours, gpa)


@pytest.mark.parametrize("line", ["/gems", "/gems retired:yes page:2", "/recommend"])
def test_lists_agree(ask, figures, line):
    entries = re.findall(
        r"(?m)^\d+\. ([^:]+):.*?\s+.*?([\d.]+) h.*?GPA ([\d.]+)", text_of(ask(line))
    )
    shown = {code: (hours, gpa) for code, hours, gpa in entries if code in figures}
    assert shown and shown == {code: figures[code] for code in shown}


def test_a_plan_agrees_or_says_why_not(ask, figures):
    checked = 0
    for code, (hours, _) in figures.items():
        reply = ask(f"/timetable {code}")
        if reply.table and (planned := rows_of(reply)[code].get("Outside")):
            assert (planned == hours) != (f"For {code} they are for this term" in reply.footer)
            checked += 1
    assert checked > 5


@pytest.mark.parametrize("line", ["/department CS", "/gems 2024-25"])
def test_a_periods_figures_are_said_to_be_its_own(ask, line):
    assert "that period's own" in ask(line).footer


def test_an_interval_too_wide_to_help_is_left_out():
    assert hours_forecast(9, 7, 12) == "about 9.0 h a week, likely between 7.0 and 12.0"
    assert hours_forecast(5, 2, 11) == "about 5.0 h a week, a rough guess"
    assert gpa_forecast(3.4, 3.1, 3.7, FOUR_POINT).endswith("likely between 3.10 and 3.70")
    assert gpa_forecast(3.4, 2.3, 3.8, FOUR_POINT) == "GPA about 3.40, a rough guess"


@pytest.mark.parametrize(("rating", "is_shown"), [(4.5, False), (3.2, True)])
def test_a_low_mood_is_not_shown_beside_a_high_rating(ask, monkeypatch, rating, is_shown):
    report, polarity = Card.report.func, Card.polarity.func
    rated = property(lambda card: replace(report(card), rating=3, recommend=rating))
    low = property(lambda card: replace(polarity(card), shift_low=-0.3, shift_high=-0.1))
    monkeypatch.setattr(Card, "report", rated)
    monkeypatch.setattr(Card, "polarity", low)
    assert ("Mood" in dict(ask("/course CS124").fields)) == is_shown
    assert "less positive" in text_of(ask("/details CS124"))
