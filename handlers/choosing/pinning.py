"""Putting a student's pins on a plan's courses."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from db.schema.campus import Course
from handlers.choosing.plans import Conflict, Plan
from handlers.core.command import Choice, Unclear
from models.timetable.pins import By, Pin
from models.timetable.planner import Timetable
from models.timetable.window import within_all


class TypedPin(NamedTuple):
    pin: Pin
    words: str  # All that was typed for it.
    course_id: str = ""  # Of the course that it was typed nearest to.
    is_apart: bool = False  # It had a clause of its own, so may be for another.


def pinned(plan: Plan, typed: Sequence[TypedPin]) -> tuple[Plan, list[str]]:
    """The plan with these pins, and the words of those that no course's catalog can apply."""
    new: dict[Course, list[Pin]] = defaultdict(list)
    unapplied = []
    for each in typed:
        courses = [
            course
            for course in _meant(plan, each)
            if each.pin.can_apply_to(plan.offered[course.course_id])
        ]
        for course in courses:
            new[course].append(_in_full(plan, course, each))
        if not courses:
            unapplied.append(each.words)
    pins = {course.course_id: _merged(plan, course, own) for course, own in new.items()}
    return replace(plan, pins={**plan.pins, **pins}), unapplied


def _meant(plan: Plan, typed: TypedPin) -> list[Course]:
    nearest = [course for course in plan.courses if course.course_id == typed.course_id]
    if not typed.is_apart:
        return nearest
    if typed.pin.by == By.CAMPUS:
        return plan.courses
    matching = [
        course
        for course in plan.courses
        if any(map(typed.pin.matches, chain(*plan.offered[course.course_id])))
    ]
    if typed.pin.by == By.SECTION:  # Any course may have a section 2.
        return nearest or (matching if len(matching) == 1 else [])
    return matching or nearest


def _in_full(plan: Plan, course: Course, typed: TypedPin) -> Pin:
    """A teacher goes by the catalog's whole name for them, and is never guessed."""
    pin = typed.pin
    if pin.by != By.TEACHER:
        return pin
    names = pin.teachers_among(list(chain(*plan.offered[course.course_id])))
    if len(names) > 1:
        question = f"Who do you mean by “{pin.value}”? {course.code} has {' and '.join(names)}."
        line = plan.context.call.arguments.get("courses", "")
        raise Unclear(question, [Choice(n, line.replace(pin.value, n, 1)) for n in names])
    return pin._replace(value=names[0]) if names else pin


def _merged(plan: Plan, course: Course, new: list[Pin]) -> list[Pin]:
    """A new lecture takes the place of the old one, and leaves a lab as it was."""
    offered = plan.offered[course.course_id]
    taken = {pin.choice_in(offered) for pin in new}
    is_chosen = any(pin.is_wanted for pin in new)
    old = [
        pin
        for pin in plan.pins_on(course)
        if pin.choice_in(offered) not in taken or not (pin.is_wanted or is_chosen)
    ]
    return list(dict.fromkeys([*old, *new]))


def keeping(plan: Plan, timetable: Timetable) -> Plan:
    """Held to that timetable's sections, in place of any other pins."""
    sections = timetable.sections.items()
    kept = {key: [Pin(By.KEY, s.key) for s in own if s.meetings] for key, own in sections}
    return replace(plan, pins=kept)


def settling_for(plan: Plan, conflict: Conflict) -> Plan:
    """Held to the nearest timetable, with only the times that it meets."""
    assert conflict.nearest
    given_up = [each.window for each in conflict.given_up]
    window = within_all(part for part in plan.window.parts if part not in given_up)
    return replace(keeping(plan, conflict.nearest), window=window)
