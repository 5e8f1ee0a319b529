"""/compare: courses, or people, side by side."""

from collections import Counter
from dataclasses import replace

from db.answers import instructors
from db.answers.courses import scales_of
from db.errors import UserError
from db.schema.analytics import InstructorWorkload
from db.schema.campus import Course
from db.schema.indexes import Person
from db.schema.keys import handle
from db.schema.scales import FOUR_POINT
from handlers.commands.students.instructors import sample_size, workload_verdict
from handlers.core.command import command
from handlers.core.context import Context
from handlers.core.dispatch import failure
from handlers.core.options import COURSES
from handlers.core.reply import Button, Field, Reply
from handlers.core.request import call
from handlers.language.completion import complete_courses_or_people, without_titles
from handlers.language.course_names import find_courses, heading
from handlers.language.people import find_people
from handlers.views.card import Card
from handlers.views.charts.specs import Bar, Bars, Chart
from handlers.views.phrases import figure, gpa_column, joined, score, table
from handlers.views.small_classes import why_no_figures
from handlers.views.teachers import short_name, side_by_side

MOST_SHARED_COURSES = 4


def _courses_or_people(context: Context, text: str) -> list[Person] | list[Course]:
    return find_people(context, text) or find_courses(context, without_titles(context, text))


COMPARED = replace(
    COURSES,
    description="Courses or instructors, such as CS124, STAT 110",
    parse=_courses_or_people,
    suggest=complete_courses_or_people,
)


@command("compare", "Two or more courses, or instructors, side by side", COMPARED)
def compare(context: Context, courses: list[Course | Person]) -> Reply:
    named = [each for each in courses if isinstance(each, Course)]
    if len(courses) < 2:
        return failure(
            "Name at least two different courses or people.",
            [
                Button("Its instructors", call("instructors", course=handle(c.course_id)))
                for c in named
            ],
        )
    people = [each for each in courses if isinstance(each, Person)]
    return _people(context, people) if people else _courses(context, named)


def _courses(context: Context, courses: list[Course]) -> Reply:
    cards = [Card(context, course) for course in courses]
    scales = scales_of(context.answers)  # One for all, so that they can be compared.
    gpas, gpa_note = gpa_column(
        [(c.grades.gpa, c.grades.scale) if c.grades else (None, FOUR_POINT) for c in cards]
    )
    rows = [
        (
            card.course.code,
            figure(card.hours.value if card.hours else None),
            score(card.report.rating if card.report else None, scales["rating"]),
            score(card.report.recommend if card.report else None, scales["recommend"]),
            gpa,
            figure(card.gem.gem if card.gem else None, 0),
        )
        for card, gpa in zip(cards, gpas, strict=True)
    ]
    hours = [
        Bar(card.course.code, f.hours_next, f.hours_next_low, f.hours_next_high)
        for card in cards
        if (f := card.forecast)
    ]
    gems = {card.course.code: round(card.gem.gem) for card in cards if card.gem}
    best = [code for code, gem in gems.items() if gem == max(gems.values())]
    panel = Bars("Hours to expect", "Hours a week, with 90% intervals", tuple(hours))
    keys = ",".join(handle(course.course_id) for course in courses)
    return Reply(
        " vs ".join(course.code for course in courses),
        joined(
            [_lightest(hours), len(best) == 1 < len(gems) and f"{best[0]} has the highest GEM."]
        ),
        [Field(heading(card.course), _lines(card)) for card in cards],
        table(("Course", "Hours", "Overall", "Rec.", "GPA", "GEM"), rows),
        Chart("The hours to expect of each course.", (panel,)) if len(hours) > 1 else None,
        footer=joined([hours and "The table's hours are those to expect next time.", gpa_note]),
        buttons=[Button("Plan these", call("timetable", courses=keys))],
        share=call("compare", courses=keys),
    )


def _lightest(hours: list[Bar]) -> str:
    """Named only if each interval leaves out the other's forecast."""
    if len(hours) < 2:
        return ""
    first, second, *_ = sorted(hours, key=lambda bar: bar.value)
    if (first.high or 0) < second.value and first.value < (second.low or 0):
        return f"{first.label} should take the fewest hours."
    return f"{first.label} and {second.label} are too close in hours to call."


def _lines(card: Card) -> str:
    lines = [f"{name}: {text}" for name, text in card.rows().items()]
    is_unknown = not (card.known_terms or card.reviewed) and why_no_figures(
        card.context, card.course
    )
    return joined([is_unknown, *lines], "\n")


def _people(context: Context, people: list[Person]) -> Reply:
    answers, scales = context.answers, scales_of(context.answers)
    records = {person: instructors.overall(answers, person.instructor_id) for person in people}
    if not any(records.values()):
        raise UserError("None of them has a class with figures to show.")
    fields = []
    for person, record in records.items():
        effect = answers.get(InstructorWorkload, person.instructor_id)
        lines = [
            sample_size(record) if record else "No figures.",
            effect and f"Workload: {workload_verdict(effect)}",
        ]
        fields.append(Field(person.label, joined(lines, "\n")))

    # Courses differ more than people do, so the fair comparison is within one.
    taught = [r for person in people for r in instructors.by_course(answers, person.instructor_id)]
    teachers_of = Counter(record.course_id for record in taught)
    shared = [key for key, count in teachers_of.most_common(MOST_SHARED_COURSES) if count > 1]
    labelled = [(short_name(record.name), record) for record in records.values() if record]
    labelled += [
        (f"{record.code}: {short_name(record.name)}", record)
        for course_id in shared
        for record in taught
        if record.course_id == course_id and teachers_of.keys() != {course_id}
    ]
    rows, note = side_by_side("Instructor", labelled, scales)
    return Reply(
        " vs ".join(person.name for person in people),
        "" if shared else "They have taught different courses, which may explain any gap.",
        fields,
        rows,
        footer=note,
        buttons=[Button(person.name, call("instructor", name=person.handle)) for person in people],
        share=call("compare", courses=",".join(person.handle for person in people)),
    )
