"""A whole term's sections, and which courses fit within a time window and around a plan."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from db.schema.meetings import DAYS
from models.timetable.planner import Planner
from models.timetable.sections import Choice, Section, unlinked
from models.timetable.slots import Schedule
from models.timetable.window import TimeWindow


@dataclass(frozen=True)
class TermSchedule(Schedule):
    courses: np.ndarray  # Each choice's course, as its position in the catalog.
    choice_ends: np.ndarray  # Where each choice's sections end.
    is_timed: np.ndarray  # By section.
    days: np.ndarray  # By section, a bit for each. Zero unless those of all its meetings are known.
    inner_clashes: np.ndarray  # Pairs of one course's sections that can't be taken together.

    @classmethod
    def of_courses(cls, courses: Mapping[int, Sequence[Choice]]) -> TermSchedule:
        sections: list[Section] = []
        owners, ends, inner_clashes = [], [], [np.empty((0, 2), int)]
        for course, choices in courses.items():
            if len(choices) > 1:
                inner_clashes.append(len(sections) + _clashes_between(choices))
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
            inner_clashes=np.concatenate(inner_clashes),
        )

    def fitting(self, window: TimeWindow, plan: Planner) -> dict[int, list[int]]:
        """Each course that can be added to the plan, with a section from each choice that fits.

        The sections are given by their positions in their choices.
        """
        passes = (self.days > 0) & (self.days | _bits(window.days) == _bits(window.days))
        if window != TimeWindow(window.days) or len(plan.schedule.starts):
            passes &= self.is_timed & ~self.by_section(window.rules_out(self.slots))
        if not passes.any():
            return {}
        is_open, has_room = passes.tolist(), cache(plan.has_room)
        rules_out = self.clashes(plan.schedule, include_possible=True)

        def complete(choices: list[range], picked: list[int], ruled_out: int) -> list[int] | None:
            if len(picked) == len(choices):
                return [at - choice.start for at, choice in zip(picked, choices, strict=True)]
            for at in choices[len(picked)]:
                if (
                    is_open[at]
                    and has_room(now_out := ruled_out | rules_out[at])
                    and not (picked and any((own, at) in self._inner_clash_set for own in picked))
                    and (found := complete(choices, [*picked, at], now_out))
                ):
                    return found
            return None

        starts = np.append(0, self.choice_ends[:-1])
        firsts = np.minimum.reduceat(np.where(passes, np.arange(len(passes)), len(passes)), starts)
        is_possible = ~np.isin(self.courses, self.courses[firsts >= self.choice_ends], kind="table")
        # Most courses have one choice, and its first open section fits.
        first_fits = is_possible & (np.bincount(self.courses)[self.courses] == 1)
        if len(plan.schedule.starts):
            first_fits[first_fits] = [has_room(rules_out[at]) for at in firsts[first_fits].tolist()]
        positions = (firsts - starts)[first_fits, None]
        fitting = dict(zip(self.courses[first_fits].tolist(), positions.tolist(), strict=True))
        others = dict.fromkeys(self.courses[is_possible & ~first_fits].tolist())
        searched = ((course, complete(self._choices[course], [], 0)) for course in others)
        return fitting | {course: sections for course, sections in searched if sections}

    @cached_property
    def _choices(self) -> dict[int, list[range]]:
        by_course: dict[int, list[range]] = {}
        ends = self.choice_ends.tolist()
        for course, start, end in zip(self.courses.tolist(), [0, *ends], ends, strict=False):
            by_course.setdefault(course, []).append(range(start, end))
        return by_course

    @cached_property
    def _inner_clash_set(self) -> set[tuple[int, int]]:
        return set(map(tuple, self.inner_clashes.tolist()))


def _bits(days: Iterable[str]) -> int:
    return sum({1 << DAYS.index(day) for day in days})


def _day_bits(section: Section) -> int:
    days = [row.days for row in section.meetings]
    return _bits(" ".join(days).split()) if all(days) else 0


def _clashes_between(choices: Sequence[Choice]) -> np.ndarray:
    schedule = Schedule.of(section.meetings for choice in choices for section in choice)
    choice_of = np.repeat(range(len(choices)), [len(choice) for choice in choices])
    clashes, main = schedule.clash_matrix(), len(choices[0])
    clashes[:main, main:] |= unlinked(choices)
    return np.argwhere(clashes & (choice_of[:, None] < choice_of))
