"""The card's Sections button: one term's classes side by side."""

from textwrap import shorten

from db.answers import courses
from db.answers.scales import scales_of
from db.errors import UserError
from db.schema.campus import Course
from db.schema.spelling import handle
from db.schema.terms import term_name
from db.schema.text import counted
from handlers.charts.specs import Bar, Bars, Chart
from handlers.command import command
from handlers.context import Context
from handlers.options import COURSE, PAGE, TERM
from handlers.paging import page_buttons, page_of
from handlers.phrases import UNKNOWN, figure, joined, score, table
from handlers.reply import Reply
from handlers.request import call
from handlers.small_classes import reason

PAGE_SIZE = 15


@command("sections", "The sections of a course in one term", COURSE, TERM, PAGE, hidden=True)
def sections(context: Context, course: Course, term: int = 0, page: int = 1) -> Reply:
    classes = courses.sections(context.answers, course.course_id, term)
    shown, has_more = page_of(classes, page, PAGE_SIZE)
    if not shown:
        raise UserError(f"{course.code} has no more sections with a report for that term.")
    scale = scales_of(context.answers, course.course_id)["rating"]
    rows = [
        (
            c.section or UNKNOWN,
            shorten(c.teachers or UNKNOWN, 20, placeholder="…"),
            figure(c.hours),
            score(c.rating, scale),
            figure(c.gpa, 2),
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
    here = call("sections", course=handle(course.course_id), term=term_name(term), page=page)
    return Reply(
        joined([f"{course.code}: {counted(len(classes), 'section')}", term_name(term)], ", "),
        table=table(("Sec.", "Taught by", "Hours", "Rating", "GPA", "n"), rows),
        chart=Chart(f"Hours in each section of {course.code}.", (panel,))
        if len(bars) > 1
        else None,
        footer=joined(
            [
                f"n is the number of {counted_by}. Small sections differ a good deal by chance.",
                small and f"{counted(small, 'section')} had {reason(context)}.",
            ]
        ),
        buttons=page_buttons(here, page, has_more),
        replaces=page > 1,
        share=here,
    )
