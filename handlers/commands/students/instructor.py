"""/instructor: figures about a person, and never anything written about them."""

from db.answers import instructors
from db.answers.scales import scales_of
from db.schema.analytics import (
    InstructorRating,
    InstructorWorkload,
)
from db.schema.scales import out_of
from db.schema.search import Person
from db.schema.spelling import handle
from db.schema.text import counted
from handlers.charts.curves import bell
from handlers.charts.specs import Chart, Densities
from handlers.command import Option, command
from handlers.context import Context
from handlers.finding.people import find_person, suggest_people
from handlers.phrases import figure, joined, listed, resting_on, score, short_term, table
from handlers.reply import Button, Field, Reply
from handlers.request import call
from handlers.small_classes import reason

NAME = Option(
    "name", "A full name or a surname", find_person, required=True, suggest=suggest_people
)
MOST_COURSES = 15
MOST_BUTTONS = 4


@command("instructor", "An instructor's ratings, courses and effect on workload", NAME)
def instructor(context: Context, name: Person) -> Reply:
    person, answers = name, context.answers
    taught = instructors.courses(answers, person.instructor_id)
    rating = answers.get(InstructorRating, person.instructor_id)
    effect = answers.get(InstructorWorkload, person.instructor_id)
    small = instructors.small_courses(answers, person.instructor_id)
    first = min((c.first_term for c in taught), default=0)
    last = max((c.last_term for c in taught), default=0)
    codes = {c.course_id: c.code for c in taught} | {c.course_id: c.code for c in small}
    left_out = sum(c.classes for c in small)
    which = f"{counted(left_out, 'class')} ({listed([c.code for c in small])})"
    classes = counted(sum(c.classes for c in taught) + left_out, "class")
    scale = scales_of(answers)["instructor_rating"]
    is_graded = all(c.responded is None for c in taught) and any(c.graded for c in taught)
    fields = []
    if rating:
        mean, low, high = (score(each, scale) for each in (rating.rating, rating.low, rating.high))
        estimate = f"{mean}{out_of(scale)}, likely between {low} and {high}"
        fields.append(Field("Rating", f"{estimate} ({resting_on(rating.responses, first, last)})."))
    if effect:
        fields.append(Field("Workload", f"{_verdict(effect)}\n{_grounds(effect, first, last)}"))
    counted_by = "grades" if is_graded else "responses"
    rows = [
        (
            c.code,
            short_term(c.last_term),
            score(c.rating, scale),
            figure(c.hours),
            figure(c.gpa, 2),
            figure(c.graded if is_graded else c.responded, 0),
        )
        for c in taught[:MOST_COURSES]
    ]
    return Reply(
        person.label,
        joined(
            [
                f"{classes} of {counted(len(codes), 'course')}.",
                small and f"{which} had {reason(context)}.",
                not person.identified
                and "No full name is given, so any other courses of theirs are listed apart.",
            ]
        ),
        fields,
        table(("Course", "Last", "Rating", "Hours", "GPA", "n"), rows),
        _chart(person, effect) if effect else None,
        footer=f"n is the number of {counted_by}, over all the terms that they taught it."
        if rows
        else "",
        buttons=[Button(code, call("course", course=handle(key))) for key, code in codes.items()][
            :MOST_BUTTONS
        ],
        share=call("instructor", name=person.handle),
    )


def _verdict(effect: InstructorWorkload) -> str:
    interval = f"likely between {effect.low:+z.0%} and {effect.high:+z.0%}"
    if effect.low <= 0 <= effect.high:
        return f"No detectable difference from what these courses usually take ({interval})."
    more = "more" if effect.effect > 0 else "less"
    return f"{abs(effect.effect):.0%} {more} work than these courses usually take ({interval})."


def _grounds(effect: InstructorWorkload, first: int, last: int) -> str:
    compared = (
        f"Others have also taught {effect.compared:.0f} of those courses."
        if effect.compared
        else "Nobody else has taught them, so course and instructor are hard to tell apart."
    )
    return (
        f"This rests on {counted(effect.classes, 'class')} of {counted(effect.courses, 'course')} "
        f"({resting_on(effect.responses, first, last)}). {compared}"
    )


def _chart(person: Person, effect: InstructorWorkload) -> Chart:
    curve = bell(person.name, 100 * effect.low, 100 * effect.high)
    panel = Densities(
        "Where the effect on work likely lies", "% more work than usual", (curve,), mark=0
    )
    return Chart(f"The posterior of the workload effect. {_verdict(effect)}", (panel,))
