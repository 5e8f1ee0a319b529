"""A whole term's sections, and which courses can be taken within some hours and around a plan."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from db.schema.meetings import DAYS
from models.timetable.planner import Planner
from models.timetable.sections import Choice, Section
from models.timetable.slots import MINUTES_A_DAY, Schedule, Slots


class Hours(NamedTuple):
    """When a student is willing to be in class."""

    days: tuple[str, ...] = DAYS
    after: int = 0  # Minutes after midnight.
    before: int = MINUTES_A_DAY


@dataclass(frozen=True)
class TermSchedule(Schedule):
    courses: np.ndarray  # Each choice's course, as its position in the catalog.
    choice_ends: np.ndarray  # Where each choice's sections end.
    is_timed: np.ndarray  # By section.
    days: np.ndarray  # By section, a bit for each. Zero unless those of all its meetings are known.
    rivals: np.ndarray  # Pairs of one course's sections, from different choices, that may clash.

    @classmethod
    def of_courses(cls, courses: Mapping[int, Sequence[Choice]]) -> TermSchedule:
        sections: list[Section] = []
        owners, ends, rivals = [], [], [np.empty((0, 2), int)]
        for course, choices in courses.items():
            if len(choices) > 1:
                rivals.append(len(sections) + _rivals(choices))
            for choice in choices:
                sections += choice
                owners.append(course)
                ends.append(len(sections))
        return cls(
            **vars(Schedule.of(section.meetings for section in sections)),
            courses=np.array(owners, int),
            choice_ends=np.array(ends, int),
            is_timed=np.array([section.is_timed for section in sections], bool),
            days=np.array([_day_bits(section) for section in sections], np.uint8),
            rivals=np.concatenate(rivals),
        )

    def fitting(self, hours: Hours, plan: Planner) -> dict[int, list[int]]:
        """Each course that can be added to the plan, with one way: a section from each choice.

        The sections are given by their positions in their choices.
        """
        passes = (self.days > 0) & (self.days | _bits(hours.days) == _bits(hours.days))
        if hours != Hours(hours.days) or len(plan.schedule.starts):
            passes &= self.is_timed & ~self.holding(_outside(self.slots, hours))
        if not passes.any():
            return {}
        is_open, has_room = passes.tolist(), cache(plan.has_room)
        rules_out = self.clashes(plan.schedule, or_doubts=True)

        def complete(choices: list[range], picked: list[int], ruled_out: int) -> list[int] | None:
            if len(picked) == len(choices):
                return [at - choice.start for at, choice in zip(picked, choices, strict=True)]
            for at in choices[len(picked)]:
                if (
                    is_open[at]
                    and has_room(now_out := ruled_out | rules_out[at])
                    and not (picked and any((own, at) in self._rivals for own in picked))
                    and (found := complete(choices, [*picked, at], now_out))
                ):
                    return found
            return None

        starts = np.append(0, self.choice_ends[:-1])
        firsts = np.minimum.reduceat(np.where(passes, np.arange(len(passes)), len(passes)), starts)
        is_possible = ~np.isin(self.courses, self.courses[firsts >= self.choice_ends], kind="table")
        # Most courses have one choice, and its first open section fits.
        is_settled = is_possible & (np.bincount(self.courses)[self.courses] == 1)
        if len(plan.schedule.starts):
            is_settled[is_settled] = [has_room(rules_out[at]) for at in firsts[is_settled].tolist()]
        positions = (firsts - starts)[is_settled, None]
        ways = dict(zip(self.courses[is_settled].tolist(), positions.tolist(), strict=True))
        others = dict.fromkeys(self.courses[is_possible & ~is_settled].tolist())
        searched = ((course, complete(self._choices[course], [], 0)) for course in others)
        return ways | {course: way for course, way in searched if way}

    @cached_property
    def _choices(self) -> dict[int, list[range]]:
        by_course: dict[int, list[range]] = {}
        ends = self.choice_ends.tolist()
        for course, start, end in zip(self.courses.tolist(), [0, *ends], ends, strict=False):
            by_course.setdefault(course, []).append(range(start, end))
        return by_course

    @cached_property
    def _rivals(self) -> set[tuple[int, int]]:
        return set(map(tuple, self.rivals.tolist()))


def _bits(days: Iterable[str]) -> int:
    return sum({1 << DAYS.index(day) for day in days})


def _day_bits(section: Section) -> int:
    days = [row.days for row in section.meetings]
    return _bits(" ".join(days).split()) if all(days) else 0


def _outside(slots: np.ndarray, hours: Hours) -> np.ndarray:
    each = Slots(*slots.T)
    midnight = each.day * MINUTES_A_DAY
    is_within = (each.start >= midnight + hours.after) & (each.end <= midnight + hours.before)
    return (each.end > each.start) & ~is_within


def _rivals(choices: Sequence[Choice]) -> np.ndarray:
    schedule = Schedule.of(section.meetings for choice in choices for section in choice)
    choice_of = np.repeat(range(len(choices)), [len(choice) for choice in choices])
    return np.argwhere(schedule.clash_matrix() & (choice_of[:, None] < choice_of))
