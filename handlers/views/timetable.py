"""A timetable as a reply: whether it fits, what to register for, its totals and its grid."""

from collections.abc import Iterator
from itertools import chain

from db.schema.campus import Course
from db.schema.meetings import PERHAPS_BESIDE
from db.schema.terms import term_name
from handlers.choosing.default_term import is_over
from handlers.choosing.plans import Plan
from handlers.core.reply import Field, Reply
from handlers.views.calendar import calendar_file, calendar_note
from handlers.views.charts.specs import Block, Chart, Week
from handlers.views.meeting_times import describe_window, times, weeks_text
from handlers.views.phrases import joined, listed
from handlers.views.plan_totals import credits_text, expected_gpa
from handlers.views.plan_verdict import verdict
from handlers.views.sections import drawback, has_other_campus, seats_note, section_lines
from handlers.views.weekly_hours import Load
from models.timetable.pins import By
from models.timetable.planner import Timetable
from models.timetable.sections import Section
from models.timetable.slots import slots_of

_FORECASTS = "Forecasts are of class averages. Your own hours and grades may differ more."


def plan_title(plan: Plan) -> str:
    return joined(
        [joined(["Plan", term_name(plan.term)], ", "), describe_window(plan.window)], ": "
    )


def week(plan: Plan, number: int = 1) -> Reply:
    """Shows one of the plan's timetables. They are numbered from the best."""
    timetable, count = plan.timetables[number - 1], len(plan.timetables)
    load, gpa = Load(plan, timetable.sections), expected_gpa(plan, timetable.sections)
    file = calendar_file(plan, timetable)
    text = [
        verdict(plan, timetable),
        _class_numbers(plan, timetable),
        joined([credits_text(*plan.courses), load.summary(), gpa]),
    ]
    footer = [
        is_over(plan.term) and f"It is too late to choose courses for {term_name(plan.term)}.",
        count > 1
        and f"Timetable {number} of {count}. Better-rated instructors and compact days come first.",
        seats_note(chain(*timetable.sections.values())),
        (load.has_forecasts or gpa) and _FORECASTS,
        load.difference_note(),
        calendar_note(plan, timetable, file),
    ]
    return Reply(
        plan_title(plan),
        joined(text, "\n"),
        course_fields(plan, timetable),
        load.table(),
        grid(plan, timetable),
        file,
        joined(footer),
    )


def _class_numbers(plan: Plan, timetable: Timetable) -> str:
    """In one line, to copy. Each is also beside its section."""
    numbers = [
        dict.fromkeys(number for section in own for number in section.class_numbers)
        for own in timetable.sections.values()
    ]
    every = list(chain(*numbers))
    if len(every) < 2:
        return ""
    lacking = [course.code for course, own in zip(plan.courses, numbers, strict=True) if not own]
    return joined(
        [f"Class numbers: {', '.join(every)}.", lacking and f"None is known for {listed(lacking)}."]
    )


def course_fields(plan: Plan, timetable: Timetable) -> list[Field]:
    return [_field(plan, c, timetable.sections[c.course_id]) for c in plan.courses]


def _field(plan: Plan, course: Course, taken: list[Section]) -> Field:
    offered = list(chain(*plan.offered[course.course_id]))
    names = [name for section in taken if (name := section.name)]
    pins = [pin for pin in plan.pins_on(course) if pin.is_wanted and any(map(pin.matches, taken))]
    marks = [
        pins and ("kept" if pins[0].by == By.KEY else "your choice"),
        *dict.fromkeys(map(drawback, taken)),
    ]
    heading = [
        course.code,
        names and len(offered) > 1 and f"section {' + '.join(names)}",
        any(marks) and f"({joined(marks, ', ')})",
    ]
    show_campus = has_other_campus(plan.context.answers, offered)
    lines = dict.fromkeys(line for s in taken for line in section_lines(s, show_campus))
    return Field(joined(heading), "\n".join(lines) or "Times unknown")


def grid(plan: Plan, timetable: Timetable) -> Chart | None:
    if not (blocks := tuple(_blocks(plan, timetable))):
        return None
    undrawn = []
    for course in plan.courses:
        taken = timetable.sections[course.course_id]
        if not any(block.label == course.code for block in blocks):
            undrawn.append(course.code)
        elif not all(section.is_timed for section in taken):
            undrawn.append(f"part of {course.code}")
    note = f"Not drawn, for want of a time: {listed(undrawn, 8)}." if undrawn else ""
    lines = (f"{c.code}: {times(timetable.sections[c.course_id])}." for c in plan.courses)
    return Chart(
        joined(["The week as a grid.", *lines, note]), (Week(plan_title(plan), blocks, note),)
    )


def _blocks(plan: Plan, timetable: Timetable) -> Iterator[Block]:
    for colour, course in enumerate(plan.courses):
        blocks = (
            Block(slot.day, *slot.minutes, course.code, detail, colour)
            for section in timetable.sections[course.course_id]
            for row in section.meetings
            if row.end is not None
            for detail in [weeks_text(row) or row.kind.removeprefix(PERHAPS_BESIDE)]
            for slot in slots_of(row)
        )
        yield from dict.fromkeys(blocks)
