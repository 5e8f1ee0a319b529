"""/instructor and /instructors: figures about people, and never anything written about them."""

from db.answers import instructors, reviews, teams
from db.answers.courses import scales_of
from db.answers.instructors import Record
from db.answers.store import Answers
from db.errors import UserError
from db.output import counted
from db.schema.analytics import InstructorRating, InstructorWorkload
from db.schema.campus import Course
from db.schema.indexes import Person
from db.schema.keys import handle
from db.schema.scales import out_of
from db.schema.terms import term_name, term_span
from handlers.choosing.default_term import is_over
from handlers.core.command import Option, command
from handlers.core.context import Context
from handlers.core.options import COURSE, PAGE
from handlers.core.reply import Button, Field, Reply
from handlers.core.request import call
from handlers.language.people import find_person, suggest_people
from handlers.views import teachers
from handlers.views.charts.curves import bell
from handlers.views.charts.specs import Chart, Densities
from handlers.views.paging import page_buttons, page_of
from handlers.views.phrases import grade_figures, joined, listed, score
from handlers.views.reviews import ROBUST_NOTE, course_lines, teacher_lines
from handlers.views.small_classes import reason, why_no_figures
from handlers.views.teachers import side_by_side

NAME = Option(
    "name", "A full name or a surname", find_person, required=True, suggest=suggest_people
)
MOST_COURSES = 15
MOST_COURSE_BUTTONS, MOST_PERSON_BUTTONS = 4, 3
PAGE_SIZE = 12


@command("instructor", "An instructor's ratings, grades, courses and effect on workload", NAME)
def instructor(context: Context, name: Person) -> Reply:
    person, answers = name, context.answers
    overall = instructors.overall(answers, person.instructor_id)
    taught = instructors.by_course(answers, person.instructor_id)
    small = instructors.small_courses(answers, person.instructor_id)
    effect = answers.get(InstructorWorkload, person.instructor_id)
    coming = instructors.coming_courses(answers, person.instructor_id)
    teaches = "Last listed for" if all(is_over(each.term) for each in coming) else "Teaches next"
    fields = {
        "Rating": overall and _rating(answers, overall),
        "Workload": effect and f"{workload_verdict(effect)}\n{_comparison_note(effect)}",
        "Grades": overall and overall.gpa is not None and f"{grade_figures(overall, dated=False)}.",
        "In reviews here": course_lines(answers, person.instructor_id),
        teaches: listed([f"{each.code} ({term_name(each.term)})" for each in coming], 4),
    }
    labelled = [(record.code, record) for record in taught[:MOST_COURSES]]
    table, note = side_by_side("Course", labelled, scales_of(answers))
    codes = {c.course_id: c.code for c in taught} | {c.course_id: c.code for c in small}
    left_out = (
        f"{counted(sum(c.classes for c in small), 'class')} ({listed([c.code for c in small])})"
    )
    return Reply(
        person.label,
        joined(
            [
                overall and sample_size(overall),
                small and f"{left_out} had {reason(context)}.",
                not codes
                and "Only theses, independent study or classes without figures are known.",
                not person.identified
                and "No full name is given, so other courses of theirs may be listed apart.",
            ]
        ),
        [Field(name, text) for name, text in fields.items() if text],
        table,
        _chart(person, effect) if effect and _excludes_zero(effect) else None,
        footer=note,
        buttons=[Button(code, call("course", course=handle(key))) for key, code in codes.items()][
            :MOST_COURSE_BUTTONS
        ],
        share=call("instructor", name=person.handle),
    )


def sample_size(record: Record) -> str:
    """The classes, courses, responses and terms that a person's figures rest on."""
    responses = record.responded and counted(record.responded, "response")
    basis = joined([responses, term_span(record.first_term, record.last_term)], ", ")
    classes = f"{counted(record.classes, 'class')} of {counted(record.courses, 'course')}"
    return f"{joined([classes, basis and f'({basis})'])}."


def _rating(answers: Answers, record: Record) -> str:
    """What students gave. The pooled estimate only says how far that can be relied on."""
    given, pooled = record.instructor_rating, answers.get(InstructorRating, record.instructor_id)
    if given is None or not pooled:
        return ""
    scale = scales_of(answers)["instructor_rating"]
    mean, low, high = (score(each, scale) for each in (given, pooled.low, pooled.high))
    if pooled.low <= given <= pooled.high:
        return f"{mean}{out_of(scale)}. Over many classes, likely between {low} and {high}."
    return f"{mean}{out_of(scale)}. That rests on too little to expect the same again."


def _excludes_zero(effect: InstructorWorkload) -> bool:
    return not effect.low <= 0 <= effect.high


def workload_verdict(effect: InstructorWorkload) -> str:
    interval = f"likely between {effect.low:+z.0%} and {effect.high:+z.0%}"
    if not _excludes_zero(effect):
        return f"No detectable difference from what these courses usually take ({interval})."
    more = "more" if effect.effect > 0 else "less"
    return f"{abs(effect.effect):.0%} {more} work than these courses usually take ({interval})."


def _comparison_note(effect: InstructorWorkload) -> str:
    if effect.compared:
        return f"Others have also taught {effect.compared:.0f} of those courses."
    return "Nobody else has taught them, so course and instructor are hard to tell apart."


def _chart(person: Person, effect: InstructorWorkload) -> Chart:
    curve = bell(person.name, 100 * effect.low, 100 * effect.high)
    panel = Densities(
        "Where the effect on work likely lies", "% more work than usual", (curve,), mark=0
    )
    return Chart(f"The posterior of the workload effect. {workload_verdict(effect)}", (panel,))


@command("instructors", "Who teaches a course: rating, hours and GPA, side by side", COURSE, PAGE)
def course_instructors(context: Context, course: Course, page: int = 1) -> Reply:
    answers = context.answers
    if course.individual:
        raise UserError(f"{course.code} is individual study, so its figures are no one person's.")
    outlooks = teams.coming(answers, course.course_id)
    coming = teachers.forecasts(answers, outlooks)
    shown, has_more = page_of(teachers.coming_first(answers, course.course_id), page, PAGE_SIZE)
    reviewed = teacher_lines(answers, course)
    if not reviewed and reviews.figures(answers, course.course_id):
        reviewed = "Too few name any one instructor to show theirs apart."
    if not shown and not coming and not reviewed:
        reason = why_no_figures(context, course, otherwise="Its reports name nobody.")
        raise UserError(f"{course.code} has no instructors to show. {reason}")
    table, note = teachers.side_by_side("Instructor", shown, scales_of(answers, course.course_id))
    people = [
        Button(record.name, call("instructor", name=handle(record.instructor_id)))
        for _, record in shown[:MOST_PERSON_BUTTONS]
    ]
    fields = {teachers.classes_heading(outlooks): coming, "In reviews here": reviewed}
    here = call("instructors", course=handle(course.course_id))
    return Reply(
        f"{course.code}: instructors",
        fields=[Field(name, text) for name, text in fields.items() if text and page == 1],
        table=table,
        footer=joined(
            [
                teachers.star_note(shown),
                note,
                table and "These are past averages in this course. Small gaps may be chance.",
                reviewed and ROBUST_NOTE,
            ]
        ),
        buttons=[*people, *page_buttons(here, page, has_more)],
        replaces=page > 1,
        share=here,
    )
