"""/instructors: those who teach one course, side by side."""

from db.answers import teams
from db.answers.scales import scales_of
from db.errors import UserError
from db.schema.campus import Course
from db.schema.spelling import handle
from handlers import teachers
from handlers.command import command
from handlers.context import Context
from handlers.options import COURSE, PAGE
from handlers.paging import page_buttons, page_of
from handlers.phrases import joined
from handlers.reply import Button, Field, Reply
from handlers.request import call
from handlers.small_classes import why_no_figures

PAGE_SIZE = 12
MOST_BUTTONS = 3


@command("instructors", "Who teaches a course: rating, hours and GPA, side by side", COURSE, PAGE)
def instructors(context: Context, course: Course, page: int = 1) -> Reply:
    answers = context.answers
    if course.individual:
        raise UserError(f"{course.code} is individual study, so its figures are no one person's.")
    coming = teachers.forecasts(teams.coming(answers, course.course_id))
    shown, has_more = page_of(teachers.coming_first(answers, course.course_id), page, PAGE_SIZE)
    if not shown and not coming:
        reason = why_no_figures(context, course, otherwise="Its reports name nobody.")
        raise UserError(f"{course.code} has no instructors to show. {reason}")
    table, note = teachers.side_by_side("Instructor", shown, scales_of(answers, course.course_id))
    people = [
        Button(record.name, call("instructor", name=handle(record.instructor_id)))
        for _, record in shown[:MOST_BUTTONS]
    ]
    here = call("instructors", course=handle(course.course_id))
    return Reply(
        f"{course.code}: instructors",
        fields=[Field("Coming classes", coming)] if coming and page == 1 else [],
        table=table,
        footer=joined(
            [
                teachers.star_note(shown),
                note,
                table and "These are past averages in this course. Small gaps may be chance.",
            ]
        ),
        buttons=[*people, *page_buttons(here, page, has_more)],
        replaces=page > 1,
        share=here,
    )
