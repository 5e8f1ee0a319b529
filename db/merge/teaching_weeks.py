"""Where each term's week 1 is, so that odd, even and numbered weeks have dates."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date, timedelta

from db.schema.campus import Meeting
from db.schema.meetings import ALTERNATE_WEEKS, DAYS


def with_weeks_dated(meetings: Sequence[Meeting]) -> Sequence[Meeting]:
    by_term = defaultdict(list)
    for row in meetings:
        if row.first_day and not row.once:
            by_term[row.term].append(row)
    mondays = {term: _week_one(own) for term, own in by_term.items() if any(r.weeks for r in own)}
    return [
        _dated(row, mondays[row.term]) if row.weeks and row.first_day and not row.once else row
        for row in meetings
    ]


def _week_one(rows: Sequence[Meeting]) -> date:
    """Its Monday: that of the week in which most classes begin."""
    openings = Counter(_monday(date.fromisoformat(row.first_day)) for row in rows)
    monday = min(openings, key=lambda day: (-openings[day], day))
    numbers = [int(number) for row in rows for number in re.findall(r"\d+", row.weeks)]
    last = max(date.fromisoformat(row.last_day or row.first_day) for row in rows)
    # Weeks 18 to 30 do not fit these dates, so they are counted from the start of the year.
    if numbers and max(numbers) > (last - monday).days // 7 + 1:
        return min(openings) - timedelta(weeks=min(numbers) - 1)
    return monday


def _dated(row: Meeting, week_one: date) -> Meeting:
    """One that meets every other week from its first day has the odd weeks, or the even."""
    weeks = row.weeks
    if weeks == ALTERNATE_WEEKS and row.days:
        first = min(_on_or_after(date.fromisoformat(row.first_day), row.days.split()))
        weeks = "even" if (first - week_one).days // 7 % 2 else "odd"
    return replace(row, weeks=weeks, week_one=week_one.isoformat())


def _monday(day: date) -> date:
    return day - timedelta(day.weekday())


def _on_or_after(start: date, days: Iterable[str]) -> list[date]:
    return [start + timedelta((DAYS.index(day) - start.weekday()) % 7) for day in days]
