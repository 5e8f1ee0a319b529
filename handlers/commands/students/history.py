"""The card's History button: a course term by term."""

from collections.abc import Callable

from db.answers import courses
from db.errors import UserError
from db.schema.campus import Course
from db.schema.spelling import handle
from db.schema.standings import CourseTerm
from db.schema.terms import term_name
from handlers.charts.specs import Chart, Line, Trend
from handlers.command import command
from handlers.context import Context
from handlers.options import COURSE
from handlers.phrases import figure, joined, listed, short_term
from handlers.reply import Field, Reply, Table
from handlers.request import call
from handlers.small_classes import too_few, why_no_figures

MOST_TERMS = 12


@command("history", "A course's figures by term and instructor", COURSE, hidden=True)
def history(context: Context, course: Course) -> Reply:
    terms = courses.terms(context.answers, course.course_id)[:MOST_TERMS]
    if not terms:
        raise UserError(f"{course.code} has no history to show. {why_no_figures(context, course)}")
    rows = [
        (
            short_term(t.term),
            figure(t.hours),
            figure(t.rating, 2),
            figure(t.recommend, 2),
            figure(t.responded, 0),
        )
        for t in terms
    ]
    taught = joined((_taught(context, course, t.term) for t in terms), "\n")
    panels = (
        *_trend("Hours a week", "Hours", terms, {"Hours": lambda t: t.hours}),
        *_trend(
            "Ratings",
            "Out of 5",
            terms,
            {"Overall": lambda t: t.rating, "Recommend": lambda t: t.recommend},
            (1, 5),
        ),
    )
    return Reply(
        f"{course.code}: history",
        fields=[Field("Instructors, with their ratings out of 5", taught)] if taught else [],
        table=Table(("Term", "Hours", "Overall", "Rec.", "Responses"), rows),
        chart=Chart(f"Hours and ratings of {course.code} by term.", panels) if panels else None,
        footer=too_few(context, courses.small_classes(context.answers, course.course_id)),
        share=call("history", course=handle(course.course_id)),
    )


def _taught(context: Context, course: Course, term: int) -> str:
    names = [
        joined([teacher.name, teacher.rating and f"({teacher.rating:.2f})"])
        for teacher in courses.teachers(context.answers, course.course_id, term)
    ]
    return joined([term_name(term), listed(names, 4)], ": ") if names else ""


def _trend(
    title: str,
    axis: str,
    terms: list[CourseTerm],
    measures: dict[str, Callable[[CourseTerm], float | None]],
    scale: tuple[int, int] | None = None,
) -> list[Trend]:
    oldest_first = terms[::-1]
    lines = []
    for label, measure in measures.items():
        points = {x: y for x, t in enumerate(oldest_first) if (y := measure(t)) is not None}
        if points:
            lines.append(Line(label, tuple(points), tuple(points.values())))
    periods = tuple(short_term(t.term) for t in oldest_first)
    return [Trend(title, axis, periods, tuple(lines), scale)] if lines else []
