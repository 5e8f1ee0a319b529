"""The card's History and Past sections buttons: a course by term, and a term by section."""

from collections.abc import Callable
from textwrap import shorten

from db.answers import courses, grades
from db.answers.courses import scales_of
from db.errors import UserError
from db.output import counted
from db.schema.campus import Course
from db.schema.keys import handle
from db.schema.scales import Scale, out_of
from db.schema.standings import CourseTerm
from db.schema.terms import term_name
from handlers.core.command import command
from handlers.core.context import Context
from handlers.core.options import COURSE, PAGE, TERM
from handlers.core.reply import Field, Reply
from handlers.core.request import call
from handlers.views.charts.specs import Bar, Bars, Chart, Line, Trend
from handlers.views.figures import course_gpa, course_hours
from handlers.views.paging import page_buttons, page_of
from handlers.views.phrases import (
    UNKNOWN,
    earlier_scales_note,
    figure,
    gpa_figure,
    gpa_note,
    joined,
    listed,
    score,
    short_term,
    table,
)
from handlers.views.small_classes import reason, too_few, why_no_figures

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
        _overall(context, course),
        fields=[Field(joined(["Instructors", with_ratings], ", "), taught)] if taught else [],
        table=table(("Term", "Hours", "Overall", "Rec.", "Responses", "GPA", "Grades"), rows),
        chart=Chart(f"Hours and ratings of {course.code} by term.", panels) if panels else None,
        footer=joined(
            [
                graded and gpa_note(grades.course_scale(answers, course.course_id)),
                earlier_scales_note(answers, course.course_id),
                too_few(context, courses.small_classes(answers, course.course_id)),
            ]
        ),
        share=call("history", course=handle(course.course_id)),
    )


def _overall(context: Context, course: Course) -> str:
    """The figures on its card, which are no single term's."""
    hours, gpa = course_hours(context.answers, course), course_gpa(context.answers, course)
    return joined(
        [
            hours and hours.is_forecast and f"From these, the forecast is {hours.text}.",
            gpa and f"Over all terms: {gpa.text}.",
        ]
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
        gpa_figure(graded.gpa, graded.scale) if graded else UNKNOWN,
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


PAGE_SIZE = 15


@command("past-sections", "The figures of a term's sections", COURSE, TERM, PAGE, hidden=True)
def past_sections(context: Context, course: Course, term: int = 0, page: int = 1) -> Reply:
    classes = courses.sections(context.answers, course.course_id, term)
    shown, has_more = page_of(classes, page, PAGE_SIZE)
    if not shown:
        raise UserError(f"{course.code} has no more sections with a report for that term.")
    scale = scales_of(context.answers, course.course_id)["rating"]
    gpa_scale = grades.course_scale(context.answers, course.course_id)
    rows = [
        (
            c.section or UNKNOWN,
            shorten(c.teachers or UNKNOWN, 20, placeholder="…"),
            figure(c.hours),
            score(c.rating, scale),
            gpa_figure(c.gpa, gpa_scale),
            figure(c.graded if c.responded is None else c.responded, 0),
        )
        for c in shown
    ]
    bars = tuple(
        Bar(joined([c.section, c.teachers]), c.hours) for c in shown if c.hours is not None
    )
    counted_by = (
        "grades"
        if all(c.responded is None for c in shown) and any(c.graded for c in shown)
        else "responses"
    )
    small = sum(c.too_small for c in shown)
    panel = Bars("Hours by section", "Hours a week", bars)
    here = call("past-sections", course=handle(course.course_id), term=term_name(term), page=page)
    return Reply(
        joined([f"{course.code}: {counted(len(classes), 'section')}", term_name(term)], ", "),
        table=table(("Sec.", "Taught by", "Hours", "Rating", "GPA", "n"), rows),
        chart=Chart(f"Hours in each section of {course.code}.", (panel,))
        if len(bars) > 1
        else None,
        footer=joined(
            [
                f"n is the number of {counted_by}. Small sections differ a good deal by chance.",
                any(c.gpa is not None for c in shown) and gpa_note(gpa_scale),
                small and f"{counted(small, 'section')} had {reason(context)}.",
            ]
        ),
        buttons=page_buttons(here, page, has_more),
        replaces=page > 1,
        share=here,
    )
