"""When a student can be in class."""

import json
from collections.abc import Iterable
from functools import lru_cache, reduce
from operator import or_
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
            for start, end in _runs(own):
                if end > after and start < before:
                    days_of.setdefault((start, end), []).append(day)
        spans = tuple(Span(tuple(days), *hours) for hours, days in days_of.items())
        return cls(tuple(open_days), after, before, spans)

    @property
    def closed(self) -> Week:
        return ~minutes_of([Span(self.days, self.after, self.before)]) | minutes_of(self.busy)

    def rules_out(self, slots: np.ndarray) -> np.ndarray:
        """For each row, which is a Slot, whether any of its minutes is closed."""
        each, closed_so_far = Slots(*slots.T), _closed_so_far(self)
        return closed_so_far[each.end] > closed_so_far[each.start]

    def minutes_lost(self, section: Section) -> int:
        """How many of its minutes in a week are known to be closed."""
        closed_so_far = _closed_so_far(self)
        return sum(
            sum(int(closed_so_far[slot.end] - closed_so_far[slot.start]) for slot in slots_of(row))
            or len(set(row.days.split()) - set(self.days))  # Its hours are unknown.
            for row in section.meetings
        )

    @property
    def parts(self) -> list[TimeWindow]:
        """One for each thing that it rules out, hours before whole days."""
        parts = [
            *(TimeWindow(busy=(span,)) for span in self.busy),
            TimeWindow(after=self.after),
            TimeWindow(before=self.before),
            *(
                TimeWindow(tuple(other for other in DAYS if other != day))
                for day in DAYS
                if day not in self.days
            ),
        ]
        return [part for part in parts if part != ANY_TIME]

    def encode(self) -> str:
        """As state.db holds it."""
        return json.dumps(_runs(self.closed))

    @classmethod
    def decode(cls, text: str) -> TimeWindow:
        return cls.avoiding(minutes_of(Span(DAYS[:1], *run) for run in json.loads(text)))


def within_all(windows: Iterable[TimeWindow]) -> TimeWindow:
    if not (limited := [window for window in windows if window != ANY_TIME]):
        return ANY_TIME
    closed = reduce(or_, (window.closed for window in limited))
    return TimeWindow(days=()) if closed.all() else TimeWindow.avoiding(closed)


@lru_cache(64)
def _closed_so_far(window: TimeWindow) -> np.ndarray:
    """At the start of each minute of the week."""
    return np.append(0, window.closed.cumsum())


def _runs(minutes: np.ndarray) -> list[list[int]]:
    """The start and the end of each."""
    return np.flatnonzero(np.diff(minutes, prepend=False, append=False)).reshape(-1, 2).tolist()


ANY_TIME = TimeWindow()
