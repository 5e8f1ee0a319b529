"""A course's one figure for hours and its one GPA. Every reply takes them from here.

Each is the forecast for the next class. Where there is none, or a past term is asked for, it is
what was reported. A reply that shows any other figure dates it, and adds `WHY_APART`.
"""

from collections.abc import Sequence
from typing import NamedTuple

from db.answers import courses, grades
from db.answers.store import Answers
from db.output import counted
from db.schema.analytics import CourseGpa
from db.schema.campus import Course
from db.schema.scales import Scale
from db.schema.standings import CourseTerm
from db.schema.terms import term_name, term_span
from handlers.views.phrases import gpa_text, joined, response_basis

WHY_APART = "A forecast weighs every term and who teaches next, so past figures differ from it."


class Hours(NamedTuple):
    value: float
    text: str  # "about 9.5 h a week"
    basis: str  # "forecast from 189 responses, Spring 2022 to Fall 2024"
    is_forecast: bool


class Gpa(NamedTuple):
    value: float  # As stored. `scale` is the one to show it on.
    scale: Scale
    text: str  # "GPA about 3.35"
    basis: str  # "forecast from 2,140 grades, Fall 2019 to Spring 2023"
    is_forecast: bool


def course_hours(answers: Answers, course: Course, term: int | None = None) -> Hours | None:
    """The class's average hours a week outside class. With a `term`, only that term's report."""
    if not term and course.running and (forecast := courses.workload(answers, course.course_id)):
        basis = response_basis(forecast.responses, forecast.first_term, forecast.last_term)
        text = _hours_text(forecast.hours_next, forecast.short)
        return Hours(forecast.hours_next, text, f"forecast from {basis}", is_forecast=True)
    report = hours_report(courses.terms(answers, course.course_id), term)
    if not report or report.hours is None:
        return None
    text = _hours_text(report.hours, report.short)
    return Hours(report.hours, text, report_basis(report), is_forecast=False)


def course_gpa(answers: Answers, course: Course, term: int | None = None) -> Gpa | None:
    """The class's mean grade. With a `term`, only that term's."""
    selection = grades.Selection(course.course_id, term=term or None)
    known = [row for row in grades.by_term(answers, selection) if row.gpa is not None]
    last = min(known, key=lambda row: row.short, default=None)
    if not last or last.gpa is None:
        return None
    forecast = not term and course.running and answers.get(CourseGpa, course.course_id)
    if forecast and forecast.classes:
        scale = grades.campus_scale(answers)
        text = f"GPA about {gpa_text(forecast.median, scale)}"
        basis = f"forecast from {_grade_basis(known)}"
        return Gpa(forecast.median, scale, text, basis, is_forecast=True)
    text = f"GPA {gpa_text(last.gpa, last.scale)}"
    return Gpa(last.gpa, last.scale, text, _grade_basis([last]), is_forecast=False)


def hours_report(terms: Sequence[CourseTerm], term: int | None = None) -> CourseTerm | None:
    """That term's, or else the latest full term's that has hours."""
    reports = [row for row in terms if row.hours is not None and (not term or row.term == term)]
    return min(reports, key=lambda row: row.short, default=None)


def report_basis(report: CourseTerm) -> str:
    return joined([term_name(report.term), response_basis(report.responded, 0, 0)], ", ")


def next_time(*figures: Hours | Gpa | None) -> str:
    """The forecasts among them, for a reply about past terms."""
    forecasts = joined((each.text for each in figures if each and each.is_forecast), ", ")
    return forecasts and f"Next time: {forecasts}. {WHY_APART}"


def _hours_text(hours: float, is_short: bool) -> str:
    return f"about {hours:.1f} h a week{' in a short term' if is_short else ''}"


def _grade_basis(latest_first: Sequence[grades.PooledGrades]) -> str:
    graded = sum(row.graded or 0 for row in latest_first)
    span = term_span(latest_first[-1].first_term, latest_first[0].last_term)
    return joined([graded and counted(graded, "grade"), span], ", ") or "its classes' grades"
