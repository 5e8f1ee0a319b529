"""A plan that no timetable fits, as a reply: what is to blame, and the nearest that does."""

from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np

from db.schema.campus import Course
from db.schema.meetings import DAYS
from db.schema.terms import term_name
from handlers.choosing.plans import Condition, Conflict, Plan
from handlers.core.reply import Field, Reply
from handlers.views.meeting_times import describe_window, summary
from handlers.views.phrases import joined, listed
from handlers.views.sections import seats_note
from handlers.views.timetable import course_fields, grid, plan_title
from models.timetable.pins import By, Pin
from models.timetable.sections import Choice, unlinked
from models.timetable.slots import NEVER, Slot, Slots, overlaps, slots_of


def no_timetable(plan: Plan, conflict: Conflict) -> Reply:
    if not (nearest := conflict.nearest):
        lines = (f"{c.code}: {summary(plan.offered[c.course_id])}" for c in conflict.courses)
        text = f"No timetable fits. {_clash(plan, conflict.courses)}"
        return Reply(plan_title(plan), text, [Field("To blame", "\n".join(lines))])
    given_up = _in_words(conflict.given_up)
    return Reply(
        plan_title(plan),
        f"No timetable fits. {_unmet(plan, conflict)}\n"
        f"This is the nearest that does. It gives up {given_up}.",
        course_fields(plan, nearest),
        chart=grid(plan, nearest),
        footer=seats_note(chain(*nearest.sections.values())),
    )


def _unmet(plan: Plan, conflict: Conflict) -> str:
    first, *others = conflict.conditions
    if first.course and not others and (absent := _absent(plan, first.course, first.pins)):
        return absent
    names = listed([course.code for course in conflict.courses], 8)
    return f"With {_in_words(conflict.conditions)}, {names} cannot fit."


def _absent(plan: Plan, course: Course, pins: Sequence[Pin]) -> str:
    """For pins that no section meets: what the course has in their place."""
    offered, pin = plan.offered[course.course_id], pins[0]
    every = list(chain(*offered))
    if not pin.is_wanted or any(each.matches(section) for each in pins for section in every):
        return ""
    has = {
        By.TEACHER: [name for section in offered[0] for name in section.teachers],
        By.CLASS_NUMBER: [number for section in every for number in section.class_numbers],
        By.CAMPUS: [section.campus for section in every],
    }.get(pin.by, [section.name for section in every])
    catalog = joined(["The", term_name(plan.term), "catalog"])
    instead = listed(list(filter(None, dict.fromkeys(has))))
    lacks = f"{catalog} does not list {course.code} {' or '.join(map(_pin_text, pins))}."
    return joined([lacks, instead and f"It has {instead}."])


def _in_words(conditions: Sequence[Condition]) -> str:
    def words(condition: Condition) -> str:
        if condition.course and condition.pins[0].by == By.KEY:
            return f"the sections of {condition.course.code} that you kept"
        if condition.course:
            return f"“{condition.course.code} {' or '.join(map(_pin_text, condition.pins))}”"
        times = describe_window(condition.window)
        return f"your busy times ({times})" if condition.is_busy else f"“{times}”"

    return listed(list(dict.fromkeys(map(words, conditions))), 8)


def _pin_text(pin: Pin) -> str:
    kind, _, name = pin.value.partition(":")
    text = {
        By.TEACHER: f"with {pin.value}",
        By.CLASS_NUMBER: f"class number {pin.value}",
        By.CAMPUS: f"at {pin.value}",
    }.get(pin.by, f"{kind or 'section'} {name}")
    return text if pin.is_wanted else f"not {text}"


def _clash(plan: Plan, courses: Sequence[Course]) -> str:
    names, days = listed([course.code for course in courses], 8), _clashing_days(plan, courses)
    reasons = {
        1: f"{names}'s own sections clash.",
        2: f"{names} clash on {listed(days, 7)}." if days else f"{names} clash in every section.",
    }
    reason = reasons.get(
        len(courses), f"{names} cannot all fit, though any {len(courses) - 1} can."
    )
    tied = [
        f"Each {own[1][0].role} of {course.code} goes only with its own lecture."
        for course in courses
        if len(own := plan.offered[course.course_id]) > 1 and unlinked(own).any()
    ]
    return joined([reason, *tied])


def _clashing_days(plan: Plan, courses: Sequence[Course]) -> list[str]:
    """The days on which two courses overlap whichever sections are taken."""
    if len(courses) != 2:
        return []
    one, other = (np.array([NEVER, *_unavoidable(plan.offered[c.course_id])]) for c in courses)
    clashing, _ = overlaps(one, other).certain.nonzero()
    return [DAYS[day] for day in np.unique(Slots(*one[clashing].T).day)]


def _unavoidable(choices: list[Choice]) -> Iterator[Slot]:
    for choice in choices:
        each = ({slot for row in section.meetings for slot in slots_of(row)} for section in choice)
        yield from set.intersection(*each)
