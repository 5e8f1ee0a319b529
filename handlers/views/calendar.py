"""A timetable as an .ics file. Its times have no zone, so a calendar shows them as they are."""

import hashlib
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from icalendar import Calendar, Event

from db.schema.campus import Course, Meeting
from db.schema.keys import words
from db.schema.meetings import DAYS
from db.schema.terms import term_name
from handlers.choosing.plans import Plan
from handlers.core.reply import Attachment
from handlers.language.course_names import heading
from handlers.views.phrases import joined
from models.timetable.planner import Timetable
from models.timetable.slots import slots_of


def is_dated(meeting: Meeting) -> bool:
    has_dates = meeting.first_day and (meeting.once or meeting.last_day)
    return bool(has_dates) and meeting.end is not None and any(slots_of(meeting))


def calendar_file(plan: Plan, timetable: Timetable) -> Attachment | None:
    """None unless the dates of some weekly meeting are known."""
    dated = list(_dated(plan, timetable))
    if all(meeting.once for _, meeting in dated):
        return None
    calendar = Calendar()
    calendar.add("prodid", "-//coursebot//timetable//EN")
    calendar.add("version", "2.0")
    for course, meeting in dated:
        calendar.add_component(_event(course, meeting))
    name = joined(["timetable", *words(term_name(plan.term))], "-")
    return Attachment(f"{name}.ics", calendar.to_ical())


def _dated(plan: Plan, timetable: Timetable) -> Iterator[tuple[Course, Meeting]]:
    for course in plan.courses:
        sections = timetable.sections[course.course_id]
        meetings = (row for section in sections for row in (*section.meetings, *section.exams))
        # A cross-listed course has each meeting under each of its codes.
        distinct = {(*slots_of(row), row.once): row for row in filter(is_dated, meetings)}
        yield from ((course, row) for row in distinct.values())


def _event(course: Course, meeting: Meeting) -> Event:
    # What runs past midnight is a slot of the next day, but the same event.
    slots = [slot for slot in slots_of(meeting) if slot.minutes[0] == meeting.start]
    first_day = datetime.fromordinal(min(slot.first for slot in slots))
    event = Event()
    # The same on every download, so that importing it again adds nothing twice.
    identity = repr((course.course_id, meeting.term, slots)).encode()
    event.add("uid", f"{hashlib.sha256(identity).hexdigest()[:24]}@coursebot")
    event.add("dtstamp", first_day.replace(tzinfo=UTC))
    event.add("summary", joined([heading(course), meeting.kind and f"({meeting.kind})"]))
    event.add("dtstart", first_day + timedelta(minutes=meeting.start or 0))
    event.add("dtend", first_day + timedelta(minutes=meeting.end or 0))
    if details := joined(
        [meeting.section and f"Section {meeting.section}", meeting.instructors], "\n"
    ):
        event.add("description", details)
    if not meeting.once:
        until = datetime.fromisoformat(meeting.last_day).replace(hour=23, minute=59)
        days = [DAYS[slot.day][:2].upper() for slot in slots]
        event.add("rrule", {"freq": "weekly", "byday": days, "until": until})
    return event
