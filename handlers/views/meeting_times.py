"""Sections' times in words."""

from collections.abc import Sequence
from datetime import date

from db.output import counted
from db.schema.campus import Meeting
from db.schema.meetings import COMPANIONS, DAYS, MINUTES_A_DAY, clock, when
from handlers.views.phrases import joined, listed
from models.timetable.sections import Choice, Section
from models.timetable.slots import WHOLE_TERM_DAYS, is_part
from models.timetable.window import Span, TimeWindow

_MOST_TIMES_LISTED = 3


def times(sections: Sequence[Section]) -> str:
    return listed(_times(sections), 2 * _MOST_TIMES_LISTED) or "time unknown"


def summary(own: Sequence[Choice], most: int = _MOST_TIMES_LISTED) -> str:
    """A course's times; or, where those are many, how many there are to choose from."""
    sections = [section for choice in own for section in choice]
    if len(_times(sections)) > most and len(sections) > 1:
        return counted(len(sections), "section")
    ways = (" or ".join(dict.fromkeys(times([section]) for section in choice)) for choice in own)
    return "; ".join(ways) or "time unknown"


def _times(sections: Sequence[Section]) -> list[str]:
    return list(
        dict.fromkeys(describe_meeting(row, s.role) for s in sections for row in s.meetings)
    )


def describe_meeting(row: Meeting, role: str) -> str:
    """ "Mon Wed 9:00am–9:50am", and what sets it apart from a whole term's lecture."""
    if row.kind == "online" and not row.days:
        return "online, time unknown"
    kind, weeks = (role or row.kind in COMPANIONS) and row.kind, weeks_text(row)
    return joined([kind, when(row.days, row.start, row.end), _part(row), weeks and f"({weeks})"])


def weeks_text(row: Meeting) -> str:
    if not row.weeks or "week" in row.weeks:
        return row.weeks
    return f"weeks {row.weeks}" if row.weeks[0].isdigit() else f"{row.weeks} weeks"


def _part(row: Meeting) -> str:
    if row.first_day and row.last_day:
        first, last = map(date.fromisoformat, (row.first_day, row.last_day))
        days = dict.fromkeys(f"{day:%b} {day.day}" for day in (first, last))
        return f"({' to '.join(days)})" if (last - first).days < WHOLE_TERM_DAYS else ""
    return f"(part {row.part})" if row.days and is_part(row.part) else ""


def describe_window(window: TimeWindow) -> str:
    """The grammar of conditions reads this back as the same window, so buttons can hold it."""
    avoided = [day for day in DAYS if day not in window.days]
    days = f"no {' '.join(avoided)}" if DAYS[-1] in window.days else f"{' '.join(window.days)} only"
    parts = [
        avoided and days,
        window.after and f"from {clock(window.after)}",
        window.before < MINUTES_A_DAY and f"ending by {clock(window.before)}",
        *(_nothing_in(span, window.days) for span in window.busy),
    ]
    return joined(parts, ", ")


def describe_busy(window: TimeWindow) -> str:
    """The times that it closes: "Tue Thu 1:00pm–5:00pm, all day Sat"."""
    shut = [day for day in DAYS if day not in window.days]
    parts = [
        *(f"{' '.join(span.days)} {_hours(span)}" for span in window.busy),
        window.after and f"before {clock(window.after)}",
        window.before < MINUTES_A_DAY and f"after {clock(window.before)}",
        shut and f"all day {' '.join(shut)}",
    ]
    return joined(parts, ", ")


def _nothing_in(span: Span, open_days: Sequence[str]) -> str:
    others = [day for day in open_days if day not in span.days]
    if len(others) < len(span.days) and DAYS[-1] in span.days:
        return joined([f"nothing {_hours(span)}", others and f"except {' '.join(others)}"])
    return f"nothing {' '.join(span.days)} {_hours(span)}"


def _hours(span: Span) -> str:
    if not span.start:
        return f"before {clock(span.end)}"
    if span.end == MINUTES_A_DAY:
        return f"after {clock(span.start)}"
    return f"{clock(span.start)}–{clock(span.end)}"
