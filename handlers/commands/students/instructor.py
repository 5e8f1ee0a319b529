"""/instructor: figures about a person, and never anything written about them."""

from db.answers import instructors
from db.answers.instructors import Record
from db.answers.scales import scales_of
from db.answers.store import Answers
from db.schema.analytics import InstructorRating, InstructorWorkload
from db.schema.scales import out_of
from db.schema.search import Person
from db.schema.spelling import handle
from db.schema.terms import term_name, term_span
from db.schema.text import counted
from handlers.charts.curves import bell
from handlers.charts.specs import Chart, Densities
from handlers.command import Option, command
from handlers.context import Context
from handlers.finding.people import find_person, suggest_people
from handlers.phrases import grade_figures, joined, listed, score
from handlers.reply import Button, Field, Reply
from handlers.request import call
from handlers.small_classes import reason
from handlers.teachers import side_by_side

NAME = Option(
    "name", "A full name or a surname", find_person, required=True, suggest=suggest_people
)
MOST_COURSES = 15
MOST_BUTTONS = 4


@command("instructor", "An instructor's ratings, grades, courses and effect on workload", NAME)
def instructor(context: Context, name: Person) -> Reply:
    person, answers = name, context.answers
    overall = instructors.overall(answers, person.instructor_id)
    taught = instructors.by_course(answers, person.instructor_id)
    small = instructors.small_courses(answers, person.instructor_id)
    effect = answers.get(InstructorWorkload, person.instructor_id)
    coming = instructors.coming_courses(answers, person.instructor_id)
    fields = {
        "Rating": overall and _rating(answers, overall),
        "Workload": effect and f"{workload_verdict(effect)}\n{_grounds(effect)}",
        "Grades": overall and overall.gpa is not None and f"{grade_figures(overall, dated=False)}.",
        "Teaches next": listed([f"{each.code} ({term_name(each.term)})" for each in coming], 4),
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
                overall and extent(overall),
                small and f"{left_out} had {reason(context)}.",
                not codes
                and "Only theses, independent study or classes without figures are known.",
                not person.identified
                and "No full name is given, so any other courses of theirs are listed apart.",
            ]
        ),
        [Field(name, text) for name, text in fields.items() if text],
        table,
        _chart(person, effect) if effect and _is_clear(effect) else None,
        footer=note,
        buttons=[Button(code, call("course", course=handle(key))) for key, code in codes.items()][
            :MOST_BUTTONS
        ],
        share=call("instructor", name=person.handle),
    )


def extent(record: Record) -> str:
    """What all of a person's figures rest on. It is said once."""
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


def _is_clear(effect: InstructorWorkload) -> bool:
    return not effect.low <= 0 <= effect.high


def workload_verdict(effect: InstructorWorkload) -> str:
    interval = f"likely between {effect.low:+z.0%} and {effect.high:+z.0%}"
    if not _is_clear(effect):
        return f"No detectable difference from what these courses usually take ({interval})."
    more = "more" if effect.effect > 0 else "less"
    return f"{abs(effect.effect):.0%} {more} work than these courses usually take ({interval})."


def _grounds(effect: InstructorWorkload) -> str:
    if effect.compared:
        return f"Others have also taught {effect.compared:.0f} of those courses."
    return "Nobody else has taught them, so course and instructor are hard to tell apart."


def _chart(person: Person, effect: InstructorWorkload) -> Chart:
    curve = bell(person.name, 100 * effect.low, 100 * effect.high)
    panel = Densities(
        "Where the effect on work likely lies", "% more work than usual", (curve,), mark=0
    )
    return Chart(f"The posterior of the workload effect. {workload_verdict(effect)}", (panel,))
