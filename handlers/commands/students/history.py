"""The card's History button: a course term by term."""

from collections.abc import Callable

from db.answers import courses, grades
from db.answers.scales import scales_of
from db.errors import UserError
from db.schema.campus import Course
from db.schema.scales import Scale, out_of
from db.schema.spelling import handle
from db.schema.standings import CourseTerm
from db.schema.terms import term_name
from handlers.charts.specs import Chart, Line, Trend
from handlers.command import command
from handlers.context import Context
from handlers.options import COURSE
from handlers.phrases import figure, joined, listed, score, short_term, table
from handlers.reply import Field, Reply
from handlers.request import call
from handlers.small_classes import too_few, why_no_figures

MOST_TERMS = 12


@command("history", "A course's figures by term and instructor", COURSE, hidden=True)
def history(context: Context, course: Course) -> Reply:
    answers = context.answers
    evaluated = {row.term: row for row in courses.terms(answers, course.course_id)}
    graded = {
        row.last_term: row for row in grades.by_term(answers, grades.Selection(course.course_id))
    }
    listed_terms = sorted({*evaluated, *graded}, reverse=True)[:MOST_TERMS]
    if not listed_terms:
        raise UserError(f"{course.code} has no history to show. {why_no_figures(context, course)}")
    scales = scales_of(answers, course.course_id)
    rows = [_row(term, evaluated.get(term), graded.get(term), scales) for term in listed_terms]
    taught = joined((_taught(context, course, term, scales) for term in listed_terms), "\n")
    terms = [evaluated[term] for term in listed_terms if term in evaluated]
    is_rated = any(row.instructor_rating is not None for row in terms)
    with_ratings = is_rated and f"with their ratings{out_of(scales['instructor_rating'])}"
    panels = (
        *_trend(
            "Hours a week",
            "Hours",
            terms,
            {
                "Full terms": lambda t: None if t.short else t.hours,
                "Short terms": lambda t: t.hours if t.short else None,
            },
        ),
        *_trend(
            "Ratings",
            "From 1 to 5",
            terms,
            {"Overall": lambda t: t.rating, "Recommend": lambda t: t.recommend},
            (1, 5),
        ),
    )
    return Reply(
        f"{course.code}: history",
        fields=[Field(joined(["Instructors", with_ratings], ", "), taught)] if taught else [],
        table=table(("Term", "Hours", "Overall", "Rec.", "Responses", "GPA", "Grades"), rows),
        chart=Chart(f"Hours and ratings of {course.code} by term.", panels) if panels else None,
        footer=too_few(context, courses.small_classes(context.answers, course.course_id)),
        share=call("history", course=handle(course.course_id)),
    )


def _row(
    term: int, said: CourseTerm | None, graded: grades.PooledGrades | None, scales: dict[str, Scale]
) -> tuple[str, ...]:
    return (
        short_term(term),
        figure(said.hours if said else None),
        score(said.rating if said else None, scales["rating"]),
        score(said.recommend if said else None, scales["recommend"]),
        figure(said.responded if said else None, 0),
        figure(graded.gpa if graded else None, 2),
        figure(graded.graded if graded else None, 0),
    )


def _taught(context: Context, course: Course, term: int, scales: dict[str, Scale]) -> str:
    scale = scales["instructor_rating"]
    names = [
        joined([teacher.name, teacher.rating and f"({score(teacher.rating, scale)})"])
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
