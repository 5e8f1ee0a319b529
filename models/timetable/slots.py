"""When meetings overlap, worked out for many at once.

A slot is one meeting on one day of the week, between two dates. Where a catalog gives no dates but
names a part of the term, two slots are apart if their parts are steps of one series, such as
"Spring 1" and "Spring 2". Of any other two parts, it is not known whether they overlap.
"""

import re
import zlib
from collections.abc import Iterator
from datetime import date
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from db.schema.campus import Meeting
from db.schema.meetings import DAYS, MINUTES_A_DAY

EARLIEST, LATEST = date.min.toordinal(), date.max.toordinal()

_STEPS = ["1 1st first i a", "2 2nd second ii b", "3 3rd third iii c", "4 4th fourth iv d"]
_STEP_OF = {word: step for step, words in enumerate(_STEPS, 1) for word in words.split()}
_WHOLE_TERM = re.compile(r"(?i)\b(?:full|whole|entire|regular|standard|normal)\b")


class Slot(NamedTuple):
    start: int  # Minutes since the start of Monday.
    end: int
    first: int = EARLIEST  # The ordinals of the first and last dates on which it meets.
    last: int = LATEST
    series: int = 0  # Of the parts of a term. Zero for the whole term, or where dates are known.
    step: int = 0

    @property
    def day(self) -> int:
        return self.start // MINUTES_A_DAY

    @property
    def minutes(self) -> tuple[int, int]:
        """Its start and end, after its day's midnight."""
        midnight = self.day * MINUTES_A_DAY
        return self.start - midnight, self.end - midnight


NEVER = Slot(0, 0)


class Slots(NamedTuple):
    """Many, as an array for each field."""

    start: np.ndarray
    end: np.ndarray
    first: np.ndarray
    last: np.ndarray
    series: np.ndarray
    step: np.ndarray

    @property
    def day(self) -> np.ndarray:
        return self.start // MINUTES_A_DAY


class Overlaps(NamedTuple):
    certain: np.ndarray
    possible: np.ndarray


def slots_of(meeting: Meeting) -> Iterator[Slot]:
    """As many as are known. With no end, a meeting still takes up its first minute."""
    if meeting.start is None:
        return
    first = date.fromisoformat(meeting.first_day).toordinal() if meeting.first_day else EARLIEST
    last = date.fromisoformat(meeting.last_day).toordinal() if meeting.last_day else LATEST
    days = [DAYS.index(day) for day in meeting.days.split()]
    if meeting.once:
        days, last = [_weekday(first)] if meeting.first_day else [], first
    part = (0, 0) if first != EARLIEST and last != LATEST else _part(meeting.part)
    for day in days:
        # Narrow the dates to this weekday: ranges that share only a Friday share no Monday.
        since = first + (day - _weekday(first)) % 7
        until = last - (_weekday(last) - day) % 7
        if since <= until:
            midnight = day * MINUTES_A_DAY
            end = meeting.end or meeting.start + 1
            yield Slot(
                midnight + meeting.start, midnight + min(end, MINUTES_A_DAY), since, until, *part
            )
            if end > MINUTES_A_DAY:
                next_day = (day + 1) % len(DAYS) * MINUTES_A_DAY
                yield Slot(next_day, next_day + end - MINUTES_A_DAY, since + 1, until + 1, *part)


def overlaps(one: np.ndarray, other: np.ndarray) -> Overlaps:
    """Each argument has a Slot in each row. The results have a row for each of `one`."""
    a, b = Slots(*one.T[:, :, None]), Slots(*other.T[:, None, :])
    at_once = (a.start < b.end) & (b.start < a.end) & (a.first <= b.last) & (b.first <= a.last)
    if not (a.series.any() and b.series.any()):
        return Overlaps(at_once, at_once)
    one_series, one_step = a.series == b.series, a.step == b.step
    either_is_whole = (a.series == 0) | (b.series == 0)
    return Overlaps(
        at_once & (either_is_whole | (one_series & one_step)), at_once & (~one_series | one_step)
    )


def is_part(name: str) -> bool:
    """Whether it names less than the whole term."""
    return bool(name) and not _WHOLE_TERM.search(name)


def _weekday(ordinal: int) -> int:
    return (ordinal - 1) % 7


@lru_cache(256)
def _part(name: str) -> tuple[int, int]:
    """Its series and its step in that."""
    if not is_part(name):
        return 0, 0
    pieces = re.findall(r"[0-9]+(?:st|nd|rd|th)?|[^\W\d]+", name.casefold())
    steps = [index for index, piece in enumerate(pieces) if piece in _STEP_OF]
    step = 0
    # A bare number is a registrar's code: at many campuses, part 1 is the whole term.
    if steps and not name.isdigit():
        step, pieces[steps[-1]] = _STEP_OF[pieces[steps[-1]]], "#"
    return zlib.crc32(" ".join(pieces).encode()) >> 2 | 1, step
