"""A course's sections in one term, and whether they clash with another course's."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import product

from db.schema.campus import Meeting
from db.schema.meetings import COMPANIONS, DAYS
from db.schema.text import counted
from handlers.phrases import listed, meeting

Section = list[Meeting]  # A student who takes it goes to them all.

_MOST_TIMES_LISTED = 3


def choices(meetings: Sequence[Meeting]) -> list[list[Section]]:
    """A student takes one from each list: a main section, a lab, a discussion."""
    sections: dict[object, Section] = defaultdict(list)
    for index, row in enumerate(meetings):
        if not row.once:
            sections[(row.code, row.part, row.section) if row.section else index].append(row)
    by_role: dict[str, dict[frozenset, Section]] = defaultdict(dict)
    for section in sections.values():
        role = section[0].kind if all(row.kind in COMPANIONS for row in section) else ""
        # A cross-listed course has the same section under each of its codes.
        by_role[role][frozenset(map(_slot, section))] = section
    return [list(by_role[role].values()) for role in sorted(by_role)]


def summary(meetings: Sequence[Meeting]) -> str:
    """Its times; or, where those are many, how many there are to choose from."""
    sections = [section for own in choices(meetings) for section in own]
    times = list(dict.fromkeys(meeting(row) for section in sections for row in section))
    if len(times) > _MOST_TIMES_LISTED and len(sections) > 1:
        return counted(len(sections), "section")
    return listed(times, 2 * _MOST_TIMES_LISTED) or "time unknown"


def is_fully_timed(meetings: Sequence[Meeting]) -> bool:
    weekly = [row for row in meetings if not row.once]
    return bool(weekly) and all(row.days and None not in (row.start, row.end) for row in weekly)


def clash(first: Sequence[Meeting], second: Sequence[Meeting]) -> str:
    """What follows two codes, or nothing if no meetings of theirs overlap."""
    verdict = ""
    for own, other in product(choices(first), choices(second)):
        overlaps = [
            [(a, b) for a, b in product(one, two) if _shared_days(a, b)]
            for one, two in product(own, other)
        ]
        if all(any(_run_together(a, b) for a, b in pairs) for pairs in overlaps):
            shared = [{d for a, b in pairs for d in _shared_days(a, b)} for pairs in overlaps]
            always = [day for day in DAYS if all(day in days for days in shared)]
            return f"clash on {listed(always, len(DAYS))}" if always else "clash"
        if all(overlaps):
            verdict = "clash, unless their parts of the term differ in dates"
        elif any(overlaps):
            verdict = verdict or "clash in some of their sections"
    return verdict


def _slot(row: Meeting) -> tuple:
    return row.kind, row.days, row.start, row.end, row.part, row.first_day, row.instructors


def _shared_days(a: Meeting, b: Meeting) -> set[str]:
    if a.start is None or a.end is None or b.start is None or b.end is None:
        return set()
    if _are_dated(a, b) and (a.last_day < b.first_day or b.last_day < a.first_day):
        return set()
    is_same_time = a.start < b.end and b.start < a.end
    return set(a.days.split()) & set(b.days.split()) if is_same_time else set()


def _are_dated(*rows: Meeting) -> bool:
    return all(row.first_day and row.last_day for row in rows)


def _run_together(a: Meeting, b: Meeting) -> bool:
    """Without dates, two named parts of a term may or may not overlap."""
    return _are_dated(a, b) or not a.part or not b.part or a.part == b.part
