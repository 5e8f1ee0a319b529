"""The hours of the busiest week: in class, and outside it."""

import math
from statistics import NormalDist
from typing import NamedTuple

from db.answers import courses as queries
from db.answers.holdings import holdings
from db.schema.campus import Course
from db.schema.reviews import FromChat
from handlers.choosing.plans import Plan
from handlers.core.reply import Table
from handlers.views.figures import course_hours
from handlers.views.phrases import figure, is_too_wide, joined, likely_hours, listed, table
from handlers.views.plan_totals import teams_of
from models.timetable.sections import Section, is_timed
from models.timetable.slots import EVERY_WEEK, Slot, slots_of, weeks

_Z90 = NormalDist().inv_cdf(0.95)


class Outside(NamedTuple):
    hours: float
    low: float
    high: float
    term_sd: float  # Of log hours: the part of the uncertainty that all courses share.


class Load:
    def __init__(self, plan: Plan, taken: dict[str, list[Section]]) -> None:
        """`taken` has each course's sections, by course_id. A course may have none."""
        self._courses, self._has_hours = plan.courses, holdings(plan.context.answers).hours
        self._answers = plan.context.answers
        self._slots = {
            c: [
                slot
                for section in taken.get(c.course_id, [])
                for row in filter(is_timed, section.meetings)
                for slot in slots_of(row)
            ]
            for c in plan.courses
        }
        self._outside = {
            course: forecast
            for course in plan.courses
            if (forecast := _outside(plan, course, taken.get(course.course_id, [])))
        }

    def summary(self) -> str:
        # A class in every other week still has work in between.
        running = [
            (c, [s._replace(weeks=EVERY_WEEK) for s in own]) for c, own in self._slots.items()
        ]
        busiest = max(weeks(running), key=self._outside_hours)
        in_class = _class_hours([slot for slots in self._slots.values() for slot in slots])
        unknown = [course.code for course in self._courses if course not in self._outside]
        lines = []
        if in_class:
            least = "" if all(self._slots.values()) else "At least "
            lines.append(f"{least}{in_class:.1f} h a week in class.")
        if known := [self._outside[course] for course in busiest if course in self._outside]:
            hours, low, high = total(known)
            when = " in the busiest week" if len(known) < len(self._outside) else ""
            lines.append(
                f"{'At least' if unknown else 'About'} {hours:.0f} h a week outside class{when}, "
                f"{likely_hours(low, high, 0)}."
            )
        if reviewed := [
            course.code
            for course in self._outside
            if isinstance(queries.workload(self._answers, course.course_id), FromChat)
        ]:
            lines.append(f"For {listed(reviewed, 8)} that comes from reviews here.")
        if unknown and (self._has_hours or reviewed):
            lines.append(f"No outside hours are known for {listed(unknown, 8)}.")
        return joined(lines)

    @property
    def has_forecasts(self) -> bool:
        return bool(self._outside)

    def difference_note(self) -> str:
        """Why some courses' hours are not those on their cards."""
        differing = [
            course.code
            for course, outside in self._outside.items()
            if (usual := course_hours(self._answers, course))
            and figure(usual.value) != figure(outside.hours)
        ]
        if not differing:
            return ""
        codes = listed(differing, 8)
        return f"For {codes} they are for this term and its instructors, so the card differs."

    def table(self) -> Table | None:
        rows = []
        for course, slots in self._slots.items():
            outside = self._outside.get(course)
            likely = figure(None)
            if outside and not is_too_wide(outside.low, outside.high):
                likely = f"{outside.low:.1f}–{outside.high:.1f}"
            hours = figure(outside.hours if outside else None)
            rows.append((course.code, figure(_class_hours(slots) or None), hours, likely))
        has_figures = self._outside or any(self._slots.values())
        return table(("Hours", "Class", "Outside", "Likely"), rows) if has_figures else None

    def _outside_hours(self, courses: list[Course]) -> float:
        return sum(self._outside[course].hours for course in courses if course in self._outside)


def total(forecasts: list[Outside]) -> tuple[float, float, float]:
    """The sum and its 90% interval. Errors are independent, except for the term's shared drift."""
    hours = sum(each.hours for each in forecasts)
    shared = sum(each.hours * each.term_sd for each in forecasts)
    own = sum(
        each.hours**2 * max(0, (math.log(each.high / each.low) / (2 * _Z90)) ** 2 - each.term_sd**2)
        for each in forecasts
    )
    margin = math.exp(_Z90 * math.sqrt(own + shared**2) / hours)
    return hours, hours / margin, hours * margin


def _class_hours(slots: list[Slot]) -> float:
    each_week = weeks(
        [(slot.end - slot.start, [slot]) for slot in dict.fromkeys(slots) if slot.first < slot.last]
    )
    return max(map(sum, each_week)) / 60


def _outside(plan: Plan, course: Course, sections: list[Section]) -> Outside | None:
    """For the section's own instructors, where there is such a forecast."""
    answers = plan.context.answers
    if not (usual := queries.workload(answers, course.course_id)):
        return None
    for team in teams_of(plan, course, sections):
        if team.hours and team.hours_low and team.hours_high:
            return Outside(team.hours, team.hours_low, team.hours_high, usual.term_sd)
    if any(team.short for team in plan.outlooks[course.course_id]) and not usual.short:
        return None  # A full term's week says little of a summer's.
    return Outside(usual.hours_next, usual.hours_next_low, usual.hours_next_high, usual.term_sd)
