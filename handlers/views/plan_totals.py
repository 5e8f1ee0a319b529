"""A plan's credits and its expected GPA."""

from collections.abc import Mapping, Sequence

import numpy as np

from db.answers import teams
from db.answers.grades import campus_scale
from db.schema.analytics import CourseGpa
from db.schema.campus import Course
from handlers.choosing.plans import Plan
from handlers.views.phrases import gpa_forecast, joined, listed
from models.catalog.attributes import credit_values
from models.timetable.sections import Section


def credits_text(*courses: Course) -> str:
    """Their total, which is a range where some can be taken for more or fewer."""
    known = [values for course in courses if (values := credit_values(course.credits))]
    if not known:
        return ""
    least, most = sum(map(min, known)), sum(map(max, known))
    total = f"{least:g} to {most:g}" if most > least else f"{least:g}"
    unknown = [course.code for course in courses if not credit_values(course.credits)]
    besides = unknown and f", besides those of {listed(unknown, 8)}, which are unknown"
    return f"{total} credit{'' if most == 1 else 's'}{besides or ''}."


def expected_gpa(plan: Plan, taken: Mapping[str, Sequence[Section]]) -> str:
    """The mean of the classes' forecasts, by credits where all have some.

    Its interval is the mean of theirs. That is wide enough however their errors go together.
    """
    forecasts = {
        course: forecast
        for course in plan.courses
        if (forecast := _gpa(plan, course, taken[course.course_id]))
    }
    if not forecasts:
        return ""
    credits = [max(credit_values(course.credits), default=0) for course in forecasts]
    weights = credits if all(credits) else None
    median, low, high = np.average(list(forecasts.values()), axis=0, weights=weights)
    figure = gpa_forecast(median, low, high, campus_scale(plan.context.answers))
    unknown = [course.code for course in plan.courses if course not in forecasts]
    return joined([f"Expected {figure}.", unknown and f"That leaves out {listed(unknown, 8)}."])


def teams_of(plan: Plan, course: Course, sections: Sequence[Section]) -> list[teams.TeamOutlook]:
    """The forecasts for these sections' own instructors."""
    named = [{*row.instructors.split("; ")} for section in sections for row in section.meetings]
    coming = plan.outlooks[course.course_id]
    return [t for t in coming if len(coming) == 1 or {*t.instructors.split("; ")} in named]


def _gpa(plan: Plan, course: Course, sections: Sequence[Section]) -> tuple[float, ...] | None:
    for team in teams_of(plan, course, sections):
        if team.gpa is not None and team.gpa_low is not None and team.gpa_high is not None:
            return team.gpa, team.gpa_low, team.gpa_high
    usual = plan.context.answers.get(CourseGpa, course.course_id)
    return (usual.median, usual.low, usual.high) if usual and usual.classes else None
