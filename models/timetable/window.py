"""When a student can be in class."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from db.schema.meetings import DAYS, MINUTES_A_DAY
from models.timetable.sections import Section
from models.timetable.slots import Slots, slots_of

Week = np.ndarray  # A set of minutes: whether each of a week's is in it, from Monday's first.


class Span(NamedTuple):
    """The same hours on each of some days."""

    days: tuple[str, ...] = DAYS
    start: int = 0  # Minutes after midnight.
    end: int = MINUTES_A_DAY  # Beyond that, it runs into the next day.


def minutes_of(spans: Iterable[Span]) -> Week:
    week = np.zeros(len(DAYS) * MINUTES_A_DAY, bool)
    for days, start, end in spans:
        for day in days:
            week[(DAYS.index(day) * MINUTES_A_DAY + np.arange(start, end)) % len(week)] = True
    return week


class TimeWindow(NamedTuple):
    days: tuple[str, ...] = DAYS
    after: int = 0  # The earliest start and the latest end, on each of those days.
    before: int = MINUTES_A_DAY
    busy: tuple[Span, ...] = ()  # Between those.

    @classmethod
    def avoiding(cls, busy: Week) -> TimeWindow:
        """The same minutes always give the same window. Some minute must be left."""
        by_day = busy.reshape(len(DAYS), MINUTES_A_DAY)
        open_days = {day: own for day, own in zip(DAYS, by_day, strict=True) if not own.all()}
        ever_free = np.flatnonzero(~by_day.all(axis=0))
        after, before = int(ever_free[0]), int(ever_free[-1]) + 1
        days_of: dict[tuple[int, int], list[str]] = {}
        for day, own in open_days.items():
            edges = np.flatnonzero(np.diff(own, prepend=False, append=False)).reshape(-1, 2)
            for start, end in edges.tolist():
                if end > after and start < before:
                    days_of.setdefault((start, end), []).append(day)
        spans = tuple(Span(tuple(days), *hours) for hours, days in days_of.items())
        return cls(tuple(open_days), after, before, spans)

    @property
    def closed(self) -> Week:
        return ~minutes_of([Span(self.days, self.after, self.before)]) | minutes_of(self.busy)

    def rules_out(self, slots: np.ndarray) -> np.ndarray:
        """For each row, which is a Slot, whether any of its minutes is closed."""
        each, closed_so_far = Slots(*slots.T), np.append(0, self.closed.cumsum())
        return closed_so_far[each.end] > closed_so_far[each.start]

    def possible(self, sections: list[Section]) -> list[Section]:
        """All but those that are known to meet at a closed time."""
        closed = self.closed
        return [
            section
            for section in sections
            if all(set(row.days.split()) <= set(self.days) for row in section.meetings)
            and not any(
                closed[slot.start : slot.end].any()
                for row in section.meetings
                for slot in slots_of(row)
            )
        ]


ANY_TIME = TimeWindow()
