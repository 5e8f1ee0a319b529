"""All that a student needs to register for a section, in words."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date

from db.answers import courses
from db.answers.store import Answers
from db.output import counted
from db.schema.campus import Meeting
from db.schema.meetings import when
from handlers.views.meeting_times import describe_meeting
from handlers.views.phrases import first_words, joined, listed
from models.timetable.sections import Section

_MOST_MEETINGS, _MOST_EXAMS, _MOST_TEACHERS = 6, 4, 3
_RESTRICTION_WORDS = 12


def section_lines(section: Section, show_campus: bool) -> list[str]:
    """Who teaches it and its class number; each meeting with its room; then its exams."""
    numbers = [
        *section.class_numbers,
        *(f"{row.class_number} as {row.code}" for row in section.cross_listed if row.class_number),
    ]
    facts = [
        listed(section.teachers, _MOST_TEACHERS),
        numbers and f"class number {' or '.join(numbers)}",
        show_campus and section.campus,
        _seats(section),
    ]
    meetings = (
        joined([describe_meeting(row, section.role), row.room], ", ") for row in section.meetings
    )
    lines = [
        joined(facts, " · "),
        *_some(meetings, _MOST_MEETINGS),
        *_some(map(_exam, sorted(section.exams, key=lambda row: row.first_day)), _MOST_EXAMS),
    ]
    return [line[0].upper() + line[1:] for line in lines if line]


def has_other_campus(answers: Answers, sections: Iterable[Section]) -> bool:
    """Only then is a section's campus worth naming."""
    main = answers.derived(courses.main_campus)
    return any(section.campus not in ("", main) for section in sections)


def drawback(section: Section) -> str:
    """Why a student may be unable to register for it."""
    if section.is_closed:
        return "closed"
    return "restricted" if section.restrictions else ""


def seats_note(sections: Iterable[Section]) -> str:
    days = sorted({row.as_of for section in sections for row in section.meetings} - {""})
    if not days:
        return ""
    dated = " and ".join(dict.fromkeys(day_text(day) for day in (days[0], days[-1])))
    return f"Seats and closings are those of the catalog's file of {dated}, and are not live."


def day_text(iso: str) -> str:
    day = date.fromisoformat(iso)
    return f"{day.day} {day:%b %Y}"


def dated_time(row: Meeting) -> str:
    """Of an exam, or another meeting that happens once."""
    if not row.first_day:
        return when(row.days, row.start, row.end)
    day = f"{date.fromisoformat(row.first_day):%a} {day_text(row.first_day)}"
    return f"{day}, {when('', row.start, row.end)}"


def _exam(row: Meeting) -> str:
    return joined([f"{row.kind or 'once'} {dated_time(row)}", row.room], ", ")


def _seats(section: Section) -> str:
    free = min((row.seats for row in section.meetings if row.seats is not None), default=None)
    room = max((row.capacity or 0 for row in section.meetings), default=0)
    restrictions = first_words(section.restrictions, _RESTRICTION_WORDS).rstrip(".")
    if restrictions and "restricted" not in restrictions.casefold():
        restrictions = f"restricted: {restrictions}"
    seats = None
    if free is not None:
        seats = f"{free:,} of {room:,} seats free" if room else f"{counted(free, 'seat')} free"
    return joined([section.is_closed and "closed", seats, restrictions], ", ")


def _some(lines: Iterable[str], most: int) -> Iterator[str]:
    distinct: Sequence[str] = list(dict.fromkeys(lines))
    yield from distinct[:most]
    if len(distinct) > most:
        yield f"and {len(distinct) - most} more"
