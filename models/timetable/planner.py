"""The best timetables for some courses, or the smallest set of them that cannot fit together.

    cost = DAY_COST x days on campus + IDLE_COST x hours between classes
           - RATING_COST x instructors' ratings + EXAM_COST x clashing exams
           + MISMATCH_COST x labs and the like that are numbered for another lecture

Whether any fits is settled exactly. The cheapest are found by a beam search, which keeps only
partial timetables that can be completed.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import combinations, islice
from typing import NamedTuple

import numpy as np

from db.schema.meetings import DAYS
from models.errors import ModelError
from models.timetable.backtracking import Backtracking, members
from models.timetable.sections import Choice, Section, lecture_of
from models.timetable.slots import MINUTES_A_DAY, Schedule, Slots

# So a point of rating, on a scale from 1 to 5, is worth two days off.
DAY_COST, IDLE_COST, RATING_COST, EXAM_COST = 2.0, 0.4, 4.0, 6.0
MISMATCH_COST = 30.0
UNKNOWN_COST = 100.0  # Of a section whose time is unknown.
BEAM_WIDTH = 40
MOST_SECTIONS = 5_000

Pairs = list[tuple[str, str]]


class Timetable(NamedTuple):
    sections: dict[str, list[Section]]  # By course.
    possible_clashes: Pairs  # Courses that meet at one time, in parts of the term that may overlap.
    exam_clashes: Pairs  # With an exam of the other, or with a class whose dates are known.
    mismatched: list[str]  # Courses whose sections are numbered as if they did not go together.


class _Partial(NamedTuple):
    picked: tuple[int, ...]
    allowed: int  # The set of those picked, and of those that may still be.


class Planner:
    """Takes each course's choices, by any name for it."""

    def __init__(self, courses: Mapping[str, Sequence[Choice]]) -> None:
        self._courses = courses
        self._sections: list[Section] = []
        self._owners: list[str] = []
        self._choices: list[int] = []  # Each is a set of sections, with a bit for each.
        for course, choice in ((name, each) for name, own in courses.items() for each in own):
            self._choices.append((1 << len(choice)) - 1 << len(self._sections))
            self._sections += choice
            self._owners += [course] * len(choice)
        if len(self._sections) > MOST_SECTIONS:
            raise ModelError(f"These courses have over {MOST_SECTIONS:,} sections. Plan fewer.")
        self.schedule = Schedule.of(section.meetings for section in self._sections)
        self._possible_clashes = self.schedule.clashes(self.schedule, include_possible=True)

        # Unknown times and possible clashes are allowed only if nothing fits without them.
        timed = sum(section.is_timed << at for at, section in enumerate(self._sections))
        self._allowed = sum(choice & timed or choice for choice in self._choices)
        self._search = Backtracking(self._choices, self._possible_clashes)
        if not self.has_room():
            self._allowed = sum(self._choices)
            clashes = self.schedule.clashes(self.schedule, include_possible=False)
            self._search = Backtracking(self._choices, clashes)

    def has_room(self, ruled_out: int = 0) -> bool:
        """Whether some timetable fits that has none of this set of sections."""
        return self._search.is_possible(self._allowed & ~ruled_out)

    def smallest_conflict(self) -> list[str]:
        """The smallest set of the courses for which no timetable fits. Empty if one does."""
        sizes = range(1, len(self._courses) + 1)
        for courses in (each for size in sizes for each in combinations(self._courses, size)):
            choices = [c for c in self._choices if self._owners[next(members(c))] in courses]
            if not Backtracking(choices, self._search.clashes).is_possible(self._allowed):
                return list(courses)
        return []

    def best(self, rating: Callable[[Section], float], most: int) -> list[Timetable]:
        """The cheapest first. `rating` is that of a section's instructors, above the usual."""
        if not self.has_room():
            return []
        own_cost = np.array(
            [(0 if s.is_timed else UNKNOWN_COST) - RATING_COST * rating(s) for s in self._sections]
        )
        beam = [_Partial((), self._allowed)]
        for choice in sorted(self._choices, key=int.bit_count):
            steps = [(partial, at) for partial in beam for at in members(choice & partial.allowed)]
            picked = np.array([(*partial.picked, at) for partial, at in steps])
            costs = own_cost[picked].sum(axis=1) + self._week_cost(picked)
            cheapest = (steps[at] for at in np.argsort(costs, kind="stable").tolist())
            longer = (self._extended(partial, at, choice) for partial, at in cheapest)
            possible = (each for each in longer if self._search.is_possible(each.allowed))
            beam = list(islice(possible, BEAM_WIDTH))
        return [self._timetable(sorted(partial.picked)) for partial in beam[:most]]

    def _extended(self, partial: _Partial, section: int, choice: int) -> _Partial:
        left = partial.allowed & ~(choice | self._search.clashes[section])
        return _Partial((*partial.picked, section), left | 1 << section)

    def _week_cost(self, picked: np.ndarray) -> np.ndarray:
        arrive, leave, busy = self._days
        on_campus = (leave[picked].max(axis=1) - arrive[picked].min(axis=1)).clip(min=0)
        idle_hours = (on_campus.sum(axis=1) - busy[picked].sum(axis=1)).clip(min=0) / 60
        pairs = picked[:, :, None], picked[:, None, :]
        of_pairs = (
            EXAM_COST / 2 * self._exam_clashes[pairs] + MISMATCH_COST * self._mismatched[pairs]
        )
        days = (on_campus > 0).sum(axis=1)
        return DAY_COST * days + IDLE_COST * idle_hours + of_pairs.sum(axis=(1, 2))

    @cached_property
    def _days(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Each section's first and last minute on each day, and its minutes in a week."""
        schedule = self.schedule
        held = Slots(*schedule.slots[schedule.held].T[:, :, None])
        meets = (held.day == np.arange(len(DAYS))) & (held.end > held.start)
        never = len(DAYS) * MINUTES_A_DAY
        return (
            np.minimum.reduceat(np.where(meets, held.start, never), schedule.starts),
            np.maximum.reduceat(np.where(meets, held.end, 0), schedule.starts),
            np.add.reduceat(np.ravel(held.end - held.start), schedule.starts),
        )

    @cached_property
    def _exam_clashes(self) -> np.ndarray:
        """[section, section]: whether one's exam clashes with the other's exam or dated class."""
        exams = Schedule.of(
            [*section.exams, *(row for row in section.meetings if row.first_day and row.last_day)]
            for section in self._sections
        )
        owners = np.array(self._owners)
        return exams.clash_matrix() & (owners[:, None] != owners)

    @cached_property
    def _mismatched(self) -> np.ndarray:
        """[main section, lab or the like]: whether that is numbered for another main section."""
        mismatched = np.zeros((len(self._sections),) * 2, bool)
        start = 0
        for main, *others in filter(None, self._courses.values()):
            beside = [section for choice in others for section in choice]
            for at, section in enumerate(beside, start + len(main)):
                if lecture := lecture_of(section, main):
                    mismatched[start : start + len(main), at] = [
                        each is not lecture for each in main
                    ]
            start += len(main) + len(beside)
        return mismatched

    def _timetable(self, picked: list[int]) -> Timetable:
        def courses_of(pairs: Iterable[tuple[int, int]]) -> Pairs:
            return list(dict.fromkeys((self._owners[a], self._owners[b]) for a, b in pairs))

        pairs = list(combinations(picked, 2))
        return Timetable(
            {
                course: [self._sections[at] for at in picked if self._owners[at] == course]
                for course in self._courses
            },
            possible_clashes=courses_of(
                (a, b) for a, b in pairs if self._possible_clashes[a] >> b & 1
            ),
            exam_clashes=courses_of(pair for pair in pairs if self._exam_clashes[pair]),
            mismatched=[
                one for one, _ in courses_of(pair for pair in pairs if self._mismatched[pair])
            ],
        )
