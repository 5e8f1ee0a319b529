"""The card's History button: a course term by term."""

from db.answers import courses
from db.errors import UserError
from db.rows import Row
from db.spelling import handle
from db.terms import term_name
from handlers.charts.specs import Chart, Line, Trend
from handlers.command import command
from handlers.context import Context
from handlers.options import COURSE
from handlers.phrases import figure, joined, listed, short_term
from handlers.reply import Field, Reply, Table
from handlers.request import call

MOST_TERMS = 12


@command("history", "A course's figures by term and instructor", COURSE, hidden=True)
def history(context: Context, course: Row) -> Reply:
    terms = courses.terms(context.answers, course.course_id)[:MOST_TERMS]
    if not terms:
        raise UserError(f"{course.code} has no evaluations yet.")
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
        *_trend("Hours a week", "Hours", terms, {"Hours": "hours"}),
        *_trend(
            "Ratings", "Out of 5", terms, {"Overall": "rating", "Recommend": "recommend"}, (1, 5)
        ),
    )
    return Reply(
        f"{course.code}: history",
        fields=[Field("Instructors, with their ratings out of 5", taught)] if taught else [],
        table=Table(("Term", "Hours", "Overall", "Rec.", "Responses"), rows),
        chart=Chart(f"Hours and ratings of {course.code} by term.", panels) if panels else None,
        share=call("history", course=handle(course.course_id)),
    )


def _taught(context: Context, course: Row, term: int) -> str:
    names = [
        joined([teacher.name, teacher.rating and f"({teacher.rating:.2f})"])
        for teacher in courses.teachers(context.answers, course.course_id, term)
    ]
    return joined([term_name(term), listed(names, 4)], ": ") if names else ""


def _trend(
    title: str,
    axis: str,
    terms: list[Row],
    measures: dict[str, str],
    scale: tuple[int, int] | None = None,
) -> list[Trend]:
    oldest_first = terms[::-1]
    lines = []
    for label, name in measures.items():
        points = {x: y for x, t in enumerate(oldest_first) if (y := getattr(t, name)) is not None}
        if points:
            lines.append(Line(label, tuple(points), tuple(points.values())))
    periods = tuple(short_term(t.term) for t in oldest_first)
    return [Trend(title, axis, periods, tuple(lines), scale)] if lines else []
