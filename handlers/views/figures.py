"""A course's one figure for hours and its one GPA. Every reply takes them from here.

The hours are the forecast for its next class, or else its last report, or else what its reviews
suggest. The GPA is the mean of all the grades that it has given. A reply that shows any other
figure says what that one is of.
"""

from collections.abc import Sequence
from typing import NamedTuple

from db.answers import courses, grades
from db.answers.store import Answers
from db.output import counted
from db.schema.campus import Course
from db.schema.reviews import FromChat
from db.schema.scales import Scale
from db.schema.standings import CourseTerm
from db.schema.terms import term_name, term_span
from handlers.views.phrases import gpa_text, joined, response_basis, reviews_here

WHY_HOURS_DIFFER = "The forecast also weighs other terms and who teaches."
WHY_GPA_DIFFERS = "A GPA forecast favours recent terms and those who teach next."


class Hours(NamedTuple):
    value: float
    text: str  # "about 9.5 h a week"
    basis: str  # "forecast from 189 responses, Spring 2022 to Fall 2024"
    is_forecast: bool
    is_from_reviews: bool = False


class Gpa(NamedTuple):
    value: float  # As stored. `scale` is the one to show it on.
    scale: Scale
    text: str  # "GPA 3.35"
    basis: str  # "2,140 grades, Fall 2019 to Spring 2023"


def course_hours(answers: Answers, course: Course, term: int | None = None) -> Hours | None:
    """The class's average hours a week outside class. With a `term`, only that term's report."""
    forecast = None if term else courses.workload(answers, course.course_id)
    if isinstance(forecast, FromChat):
        basis = f"from {reviews_here(forecast.responses)}"
        text = _hours_text(forecast.hours_next, is_short=False)
        return Hours(forecast.hours_next, text, basis, is_forecast=False, is_from_reviews=True)
    if forecast and course.running:
        basis = response_basis(forecast.responses, forecast.first_term, forecast.last_term)
        text = _hours_text(forecast.hours_next, forecast.short)
        return Hours(forecast.hours_next, text, f"forecast from {basis}", is_forecast=True)
    report = hours_report(courses.terms(answers, course.course_id), term)
    if not report or report.hours is None:
        return None
    text = _hours_text(report.hours, report.short)
    return Hours(report.hours, text, report_basis(report), is_forecast=False)


def course_gpa(answers: Answers, course: Course, term: int | None = None) -> Gpa | None:
    """Over all its terms, or only the one given."""
    pooled = course_grades(answers, course, term)
    if not pooled or pooled.gpa is None:
        return None
    count = pooled.graded and counted(pooled.graded, "grade")
    basis = joined([count, term_span(pooled.first_term, pooled.last_term)], ", ")
    text = f"GPA {gpa_text(pooled.gpa, pooled.scale)}"
    return Gpa(pooled.gpa, pooled.scale, text, basis or "all its classes")


def course_grades(
    answers: Answers, course: Course, term: int | None = None
) -> grades.PooledGrades | None:
    selection = grades.Selection(course.course_id, term=term or None)
    return grades.overall(answers, selection) if grades.by_term(answers, selection) else None


def hours_report(terms: Sequence[CourseTerm], term: int | None = None) -> CourseTerm | None:
    """That term's, or else the latest full term's that has hours."""
    reports = [row for row in terms if row.hours is not None and (not term or row.term == term)]
    return min(reports, key=lambda row: row.short, default=None)


def report_basis(report: CourseTerm) -> str:
    return joined([term_name(report.term), response_basis(report.responded, 0, 0)], ", ")


def period_note(hours: bool, gpa: bool) -> str:
    """For under a list of courses with one period's figures."""
    on_card = joined([hours and "the hours to expect", gpa and "the GPA of all terms"], " and ")
    return on_card and f"These figures are that period's own. A course's card has {on_card}."


def _hours_text(hours: float, is_short: bool) -> str:
    return f"about {hours:.1f} h a week{' in a short term' if is_short else ''}"
