"""A timetable as an .ics file, in the campus's time zone and without its breaks."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

from icalendar import Calendar, Event

from db.schema.campus import Course, Meeting
from db.schema.keys import words
from db.schema.meetings import DAYS, PERHAPS_BESIDE
from db.schema.terms import academic_year, term_name
from db.settings import Settings
from handlers.choosing.plans import Plan
from handlers.core.reply import Attachment
from handlers.language.course_names import heading
from handlers.views.phrases import joined, listed
from models.timetable.planner import Timetable
from models.timetable.sections import Section
from models.timetable.slots import EVERY_WEEK, MOST_WEEKS, week_set

_LONGEST_TERM = timedelta(weeks=30)
_LONGEST_COURSE = timedelta(weeks=60)  # Dates further apart are a registrar's placeholder.


def calendar_file(plan: Plan, timetable: Timetable) -> Attachment | None:
    """None unless the dates of some weekly meeting are known."""
    dated = list(_dated(plan, timetable))
    if all(meeting.once for _, meeting in dated):
        return None
    settings = plan.context.campus.settings
    calendar = Calendar()
    calendar.add("prodid", "-//coursebot//timetable//EN")
    calendar.add("version", "2.0")
    seen = Counter[tuple[str, str]]()
    for course, meeting in dated:
        seen[course.course_id, meeting.kind] += 1
        if days := _days_held(meeting, settings):
            event = _event(course, meeting, days, settings)
            event.add("uid", _uid(meeting, seen[course.course_id, meeting.kind]))
            calendar.add_component(event)
    first = date.fromisoformat(min(meeting.first_day for _, meeting in dated))
    calendar.add_missing_timezones(first - _LONGEST_COURSE, first + 2 * _LONGEST_COURSE)
    name = joined(["timetable", *words(term_name(plan.term))], "-")
    return Attachment(f"{name}.ics", calendar.to_ical())


def calendar_note(plan: Plan, timetable: Timetable, file: Attachment | None) -> str:
    """What the file lacks."""
    taken = [s for own in timetable.sections.values() for s in own]
    if not file:
        is_timed = any(section.is_timed for section in taken)
        return "The catalog gives no dates, so there is no calendar file." if is_timed else ""
    undated = [c.code for c in plan.courses if not _are_dated(timetable.sections[c.course_id])]
    has_weeks = any(row.week_one for s in taken for row in s.meetings)
    notes = [
        undated and f"The calendar lacks dates or times for {listed(undated, 8)}.",
        has_weeks and "It counts every week from the term's first, so check those after a break.",
        not plan.context.campus.settings.timezone
        and "No time zone is set here, so check the calendar's hours once it is imported.",
    ]
    return joined(notes)


def _is_dated(meeting: Meeting) -> bool:
    has_dates = meeting.first_day and (meeting.once or (meeting.days and meeting.last_day))
    if not has_dates or meeting.start is None or meeting.end is None:
        return False
    first, last = _span(meeting)
    return last - first < _LONGEST_COURSE and bool(meeting.once or week_set(meeting.weeks))


def _are_dated(taken: Sequence[Section]) -> bool:
    return bool(taken) and all(s.meetings and all(map(_is_dated, s.meetings)) for s in taken)


def _dated(plan: Plan, timetable: Timetable) -> Iterator[tuple[Course, Meeting]]:
    for course in plan.courses:
        sections = timetable.sections[course.course_id]
        meetings = (row for section in sections for row in (*section.meetings, *section.exams))
        # A lecture and its lab may each list the course's exam.
        distinct = {
            (row.days, row.start, row.end, row.first_day, row.last_day, row.weeks): row
            for row in filter(_is_dated, meetings)
        }
        yield from ((course, row) for row in distinct.values())


def _span(meeting: Meeting) -> tuple[date, date]:
    first = date.fromisoformat(meeting.first_day)
    return first, first if meeting.once else date.fromisoformat(meeting.last_day)


def _weekly(meeting: Meeting, first: date, last: date) -> list[date]:
    every = (first + timedelta(days) for days in range((last - first).days + 1))
    return [day for day in every if DAYS[day.weekday()] in meeting.days]


def _days_held(meeting: Meeting, settings: Settings) -> list[date]:
    """What has a date of its own is held even in a break, as exams often are."""
    first, last = _span(meeting)
    if first == last:
        return [first] if meeting.once else _weekly(meeting, first, last)
    weeks = week_set(meeting.weeks) or EVERY_WEEK
    week_one = date.fromisoformat(meeting.week_one or meeting.first_day)
    return [
        day
        for day in _weekly(meeting, first, last)
        if weeks >> ((day - week_one).days // 7 + 1) % MOST_WEEKS & 1
        and not any(start <= day <= end for start, end in settings.breaks)
    ]


def _uid(meeting: Meeting, number: int) -> str:
    """It says nothing of time, room or section, so that a new import moves the old event."""
    first, last = _span(meeting)
    period = academic_year(meeting.term) if last - first > _LONGEST_TERM else meeting.term
    identity = f"{meeting.course_id} {period} {meeting.kind} {number}"
    return f"{hashlib.sha256(identity.encode()).hexdigest()[:24]}@coursebot"


def _event(course: Course, meeting: Meeting, days: list[date], settings: Settings) -> Event:
    zone = ZoneInfo(settings.timezone) if settings.timezone else None

    def at(day: date, minutes: int | None = meeting.start) -> datetime:
        return datetime(day.year, day.month, day.day, tzinfo=zone) + timedelta(minutes=minutes or 0)

    event, now = Event(), datetime.now(UTC).replace(second=0, microsecond=0)
    # A calendar takes an event in place of the one that it has only if these are later.
    event.add("dtstamp", now)
    event.add("sequence", int(now.timestamp()) // 60)
    kind = meeting.kind not in ("", PERHAPS_BESIDE) and f"({meeting.kind})"
    event.add("summary", joined([heading(course), kind]))
    event.add("dtstart", at(days[0]))
    event.add("dtend", at(days[0], meeting.end))
    if place := joined([meeting.room, meeting.campus], ", "):
        event.add("location", place)
    details = [
        meeting.section and f"Section {meeting.section}",
        meeting.class_number and f"Class number {meeting.class_number}",
        meeting.instructors,
    ]
    if any(details):
        event.add("description", joined(details, "\n"))
    if len(days) > 1:
        weekdays = [day[:2].upper() for day in meeting.days.split()]
        until = at(days[-1]).astimezone(UTC) if zone else at(days[-1])
        event.add("rrule", {"freq": "weekly", "byday": weekdays, "until": until})
        if skipped := sorted(set(_weekly(meeting, days[0], days[-1])) - set(days)):
            event.add("exdate", list(map(at, skipped)))
    return event
