"""Sections' times in words."""

from collections.abc import Sequence

from db.schema.campus import Meeting
from db.schema.meetings import COMPANIONS, when
from db.schema.text import counted
from handlers.phrases import joined, listed
from models.timetable.sections import Choice, Section

_MOST_TIMES_LISTED = 3


def times(sections: Sequence[Section]) -> str:
    return listed(_times(sections), 2 * _MOST_TIMES_LISTED) or "time unknown"


def summary(own: Sequence[Choice]) -> str:
    """A course's times; or, where those are many, how many there are to choose from."""
    sections = [section for choice in own for section in choice]
    if len(_times(sections)) > _MOST_TIMES_LISTED and len(sections) > 1:
        return counted(len(sections), "section")
    ways = (" or ".join(dict.fromkeys(times([section]) for section in choice)) for choice in own)
    return "; ".join(ways) or "time unknown"


def _times(sections: Sequence[Section]) -> list[str]:
    return list(dict.fromkeys(_meeting(row, s.role) for s in sections for row in s.meetings))


def _meeting(row: Meeting, role: str) -> str:
    """ "Mon Wed 9:00am–9:50am", and what sets it apart from a whole term's lecture."""
    kind = (role or row.kind in COMPANIONS) and row.kind
    return joined([kind, when(row.days, row.start, row.end), row.part and f"(part {row.part})"])
