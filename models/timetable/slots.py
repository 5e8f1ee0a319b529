"""When meetings overlap, worked out for many at once.

A slot is one meeting on one day of the week, between two dates. Where a catalog gives no dates but
names a part of the term, two slots are apart if their parts are steps of one series, such as
"Spring 1" and "Spring 2". Of any other two parts, it is not known whether they overlap.
Two slots are also apart if they share no teaching week, as odd and even ones do not.
"""

import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from db.schema.campus import Meeting
from db.schema.meetings import DAYS, MINUTES_A_DAY

EARLIEST, LATEST = date.min.toordinal(), date.max.toordinal()
WHOLE_TERM_DAYS = 63  # At least.

# A set of teaching weeks has a bit for each, the lowest for week 0.
MOST_WEEKS = 62
EVERY_WEEK = (1 << MOST_WEEKS) - 1
EVEN_WEEKS = sum(1 << week for week in range(0, MOST_WEEKS, 2))
ODD_WEEKS = EVERY_WEEK & ~EVEN_WEEKS
_UNNUMBERED = (EVERY_WEEK, ODD_WEEKS, EVEN_WEEKS)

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
    weeks: int = EVERY_WEEK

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
    """Many slots, as an array for each field."""

    start: np.ndarray
    end: np.ndarray
    first: np.ndarray
    last: np.ndarray
    series: np.ndarray
    step: np.ndarray
    weeks: np.ndarray

    @property
    def day(self) -> np.ndarray:
        return self.start // MINUTES_A_DAY


class Overlaps(NamedTuple):
    certain: np.ndarray
    possible: np.ndarray


def slots_of(meeting: Meeting) -> Iterator[Slot]:
    """None if its time is unknown. With no end, a meeting still takes up its first minute."""
    if meeting.start is None:
        return
    first = date.fromisoformat(meeting.first_day).toordinal() if meeting.first_day else EARLIEST
    last = date.fromisoformat(meeting.last_day).toordinal() if meeting.last_day else LATEST
    days = [DAYS.index(day) for day in meeting.days.split()]
    if meeting.once:
        days, last = [_weekday(first)] if meeting.first_day else [], first
    part = (0, 0) if first != EARLIEST and last != LATEST else _part(meeting.part)
    weeks = EVERY_WEEK if meeting.once else week_set(meeting.weeks)
    if not weeks:  # It is then a part of the term like no other.
        part, weeks = (_series(f"{meeting.code} {meeting.section}"), 0), EVERY_WEEK
    limits = (*part, weeks)
    for day in days:
        # Narrow the dates to this weekday: ranges that share only a Friday share no Monday.
        since = first + (day - _weekday(first)) % 7
        until = last - (_weekday(last) - day) % 7
        if since <= until:
            midnight = day * MINUTES_A_DAY
            end = meeting.end or meeting.start + 1
            yield Slot(
                midnight + meeting.start, midnight + min(end, MINUTES_A_DAY), since, until, *limits
            )
            if end > MINUTES_A_DAY:
                next_day = (day + 1) % len(DAYS) * MINUTES_A_DAY
                yield Slot(next_day, next_day + end - MINUTES_A_DAY, since + 1, until + 1, *limits)


def overlaps(one: np.ndarray, other: np.ndarray) -> Overlaps:
    """Each argument has a Slot in each row. The results have a row for each of `one`."""
    a, b = Slots(*one.T[:, :, None]), Slots(*other.T[:, None, :])
    at_once = (a.start < b.end) & (b.start < a.end) & (a.first <= b.last) & (b.first <= a.last)
    certain = possible = at_once
    if a.series.any() and b.series.any():
        one_series, one_step = a.series == b.series, a.step == b.step
        either_is_whole = (a.series == 0) | (b.series == 0)
        certain = at_once & (either_is_whole | (one_series & one_step))
        possible = at_once & (~one_series | one_step)
    if (a.weeks != EVERY_WEEK).any() or (b.weeks != EVERY_WEEK).any():
        in_one_week = (a.weeks & b.weeks) != 0
        certain = certain & in_one_week & ~_may_miss(a, b) & ~_may_miss(b, a)
        possible = possible & in_one_week
    return Overlaps(certain, possible)


def _may_miss(a: Slots, b: Slots) -> np.ndarray:
    """`a` has numbered weeks, and `b` runs for part of the term. No catalog dates such numbers."""
    is_shorter = np.where(
        a.first == EARLIEST, b.last - b.first < WHOLE_TERM_DAYS, b.last - b.first < a.last - a.first
    )
    return ~np.isin(a.weeks, _UNNUMBERED) & (b.weeks == EVERY_WEEK) & (is_shorter | (b.series != 0))


@lru_cache(256)
def week_set(written: str) -> int | None:
    """Of "odd", "even" or "1-6, 8". None for other words, which leave its weeks unknown."""
    if written in ("", "odd", "even"):
        return {"": EVERY_WEEK, "odd": ODD_WEEKS, "even": EVEN_WEEKS}[written]
    runs = [(int(a), int(b or a)) for a, b in re.findall(r"(\d+)(?:-(\d+))?", written)]
    if re.search(r"[^\d, -]", written) or not all(a <= b < MOST_WEEKS for a, b in runs):
        return None
    return sum({1 << week for first, last in runs for week in range(first, last + 1)})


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
    return _series(" ".join(pieces)), step


def _series(name: str) -> int:
    return zlib.crc32(name.encode()) >> 2 | 1


@dataclass(frozen=True)
class Schedule:
    """Sections are known by their positions. A set of them is an int, with a bit for each."""

    slots: np.ndarray  # Each different Slot, once.
    held: np.ndarray  # The rows of `slots` that each section holds, one section after another.
    starts: np.ndarray  # Each section's first index in `held`. All hold NEVER, so none is empty.

    @classmethod
    def of(cls, sections: Iterable[Sequence[Meeting]]) -> Schedule:
        rows: dict[Slot, int] = {NEVER: 0}
        held, starts = list[int](), []
        for meetings in sections:
            starts.append(len(held))
            held += [0, *(rows.setdefault(s, len(rows)) for m in meetings for s in slots_of(m))]
        return cls(np.array(list(rows), np.int64), np.array(held, np.int32), np.array(starts, int))

    def by_section(self, by_slot: np.ndarray) -> np.ndarray:
        """For each section, the union of its slots' rows."""
        return np.bitwise_or.reduceat(by_slot[self.held], self.starts)

    def clash_matrix(self) -> np.ndarray:
        """[section, section]: whether they may overlap."""
        return self.by_section(self.by_section(overlaps(self.slots, self.slots).possible).T)

    def clashes(self, other: Schedule, *, include_possible: bool) -> list[int]:
        """For each section, the set of `other`'s that overlap it, or also those that may."""
        if not len(other.starts):
            return [0] * len(self.starts)
        found = overlaps(other.slots, self.slots)
        by_own_slot = other.by_section(found.possible if include_possible else found.certain).T
        sets = self.by_section(np.packbits(by_own_slot, axis=1, bitorder="little"))
        joined, width = sets.tobytes(), sets.shape[1]
        starts = (section * width for section in range(len(sets)))
        return [int.from_bytes(joined[at : at + width], "little") for at in starts]


def weeks[T](spans: Sequence[tuple[T, Sequence[Slot]]]) -> list[list[T]]:
    """Each set of things that run in one week. A thing with no slots runs all term."""
    slots = [slot for _, own in spans for slot in own]
    mondays = {slot.first - slot.day for slot in slots} or {0}
    parts = {(slot.series, slot.step) for slot in slots if slot.series} or {(0, 0)}

    # One week stands for all those that have the same slots.
    sets = {slot.weeks for slot in slots}
    numbers = {tuple(each >> n & 1 for each in sets): n for n in range(MOST_WEEKS)}.values()

    def runs(slot: Slot, monday: int, number: int, series: int, step: int) -> bool:
        is_in_part = (slot.series != series or slot.step == step) and bool(slot.weeks >> number & 1)
        return is_in_part and slot.first <= monday + slot.day <= slot.last

    return [
        [thing for thing, own in spans if not own or any(runs(s, monday, n, *part) for s in own)]
        for monday, n, part in product(sorted(mondays), numbers, sorted(parts))
    ]
