"""The best timetables for some courses, or the smallest set of them that cannot fit together.

    cost = DAY_COST x days on campus + IDLE_COST x hours between classes
           + EXAM_COST x clashing exams
           + MISMATCH_COST x labs and the like that are numbered for another lecture
           + TRAVEL_COST x pairs of sections on different campuses
           + each section's own cost: see `_own_cost`, and the caller's

Whether any fits is settled exactly. The cheapest are found by a beam search, which keeps only
partial timetables that can be completed.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain, combinations, islice
from typing import NamedTuple

import numpy as np

from db.schema.meetings import DAYS
from models.errors import ModelError
from models.timetable.backtracking import Backtracking, members
from models.timetable.sections import Choice, Section, lecture_of, unlinked
from models.timetable.slots import MINUTES_A_DAY, Schedule, Slots

DAY_COST, IDLE_COST, EXAM_COST = 2.0, 0.4, 6.0
# Each of these outweighs any gain in days or teachers, as the student may be unable to register.
RESTRICTED_COST, CLOSED_COST, MISMATCH_COST, DOUBTFUL_COST, TRAVEL_COST = 30, 45, 60, 60, 70
UNKNOWN_COST = 100  # Of a section whose time is unknown.
BEAM_WIDTH = 40
MOST_SECTIONS = 5_000

Pairs = list[tuple[str, str]]
RuledOut = Iterable[tuple[str, Section]]  # Each with its course.


class Timetable(NamedTuple):
    sections: dict[str, list[Section]]  # By course.
    possible_clashes: Pairs  # Courses that meet at one time, in parts of the term that may overlap.
    exam_clashes: Pairs  # With an exam of the other, or with a class whose dates are known.
    mismatched: list[str]  # Courses whose sections are numbered as if they did not go together.


class _Partial(NamedTuple):
    picked: tuple[int, ...]
    allowed: int  # The set of those picked, and of those that may still be.


class Planner:
    """Takes each course's choices, by any name for it. A set of sections has a bit for each."""

    def __init__(self, courses: Mapping[str, Sequence[Choice]], ruled_out: RuledOut = ()) -> None:
        self._courses = courses
        self._sections: list[Section] = []
        self._owners: list[str] = []
        self._choices: list[int] = []
        for course, choice in ((name, each) for name, own in courses.items() for each in own):
            self._choices.append((1 << len(choice)) - 1 << len(self._sections))
            self._sections += choice
            self._owners += [course] * len(choice)
        if len(self._sections) > MOST_SECTIONS:
            raise ModelError(f"These courses have over {MOST_SECTIONS:,} sections. Plan fewer.")
        self.schedule = Schedule.of(section.meetings for section in self._sections)
        self._possible_clashes = self.schedule.clashes(self.schedule, include_possible=True)

        # Unknown times and possible clashes are allowed only if nothing fits without them.
        left = sum(self._choices) & ~self.set_of(ruled_out)
        timed = sum(section.is_timed << at for at, section in enumerate(self._sections))
        self._allowed = sum(choice & left & timed or choice & left for choice in self._choices)
        self._search = Backtracking(self._choices, self._with_links(self._possible_clashes))
        if not self.has_room():
            self._allowed, self._search = left, self._lenient_search

    def set_of(self, sections: RuledOut) -> int:
        wanted = {(course, id(section)) for course, section in sections}
        every = enumerate(zip(self._owners, map(id, self._sections), strict=True))
        return sum(1 << at for at, each in every if each in wanted)

    def has_room(self, ruled_out: int = 0) -> bool:
        """Whether some timetable fits that also has none of this set of sections."""
        return self._search.is_possible(self._allowed & ~ruled_out)

    def would_have_room(self, ruled_out: int) -> bool:
        """If this set were ruled out, in place of what was."""
        return self._lenient_search.is_possible(sum(self._choices) & ~ruled_out)

    def smallest_conflict(self, ruled_out: int = 0) -> list[str]:
        """The fewest courses for which `would_have_room` is false. Empty if it is true of all."""
        sizes, clashes = range(1, len(self._courses) + 1), self._lenient_search.clashes
        for courses in (each for size in sizes for each in combinations(self._courses, size)):
            choices = [c for c in self._choices if self._owners[next(members(c))] in courses]
            if not Backtracking(choices, clashes).is_possible(sum(choices) & ~ruled_out):
                return list(courses)
        return []

    def best(self, cost: Callable[[Section], float], most: int) -> list[Timetable]:
        """The cheapest first. No two differ only in which of two like sections they take."""
        if not self.has_room():
            return []
        own_cost = np.array([_own_cost(section) + cost(section) for section in self._sections])
        beam = [_Partial((), self._allowed)]
        for choice in sorted(self._choices, key=self._main_and_small_first):
            steps = [(partial, at) for partial in beam for at in members(choice & partial.allowed)]
            picked = np.array([(*partial.picked, at) for partial, at in steps])
            costs = own_cost[picked].sum(axis=1) + self._week_cost(picked)
            cheapest = (steps[at] for at in np.argsort(costs, kind="stable").tolist())
            longer = (self._extended(partial, at, choice) for partial, at in cheapest)
            beam = list(islice(self._possible_and_unlike(longer), BEAM_WIDTH))
        return [self._timetable(sorted(partial.picked)) for partial in beam[:most]]

    @cached_property
    def _lenient_search(self) -> Backtracking:
        certain = self.schedule.clashes(self.schedule, include_possible=False)
        return Backtracking(self._choices, self._with_links(certain))

    def _with_links(self, clashes: list[int]) -> list[int]:
        """A lab that is tied to one lecture rules out the others, just as a clash would."""
        clashes = clashes.copy()
        for start, course in self._with_companions():
            for main, other in np.argwhere(unlinked(course)).tolist():
                main, other = start + main, start + len(course[0]) + other
                clashes[main] |= 1 << other
                clashes[other] |= 1 << main
        return clashes

    def _with_companions(self) -> Iterator[tuple[int, Sequence[Choice]]]:
        """The courses that have several choices, each with the position of its first section."""
        for name, course in self._courses.items():
            if len(course) > 1:
                yield self._owners.index(name), course

    def _main_and_small_first(self, choice: int) -> tuple[bool, int]:
        return bool(self._sections[next(members(choice))].role), choice.bit_count()

    def _extended(self, partial: _Partial, section: int, choice: int) -> _Partial:
        left = partial.allowed & ~(choice | self._search.clashes[section])
        return _Partial((*partial.picked, section), left | 1 << section)

    def _possible_and_unlike(self, partials: Iterable[_Partial]) -> Iterator[_Partial]:
        seen = set()
        for partial in partials:
            look = tuple(self._looks[at] for at in partial.picked)
            if look not in seen and self._search.is_possible(partial.allowed):
                seen.add(look)
                yield partial

    @cached_property
    def _looks(self) -> list[int]:
        """The same for like sections. Lectures never are, if labs may go with only one."""
        first: dict[object, int] = {}
        looks = [first.setdefault((s.pattern, s.campus), at) for at, s in enumerate(self._sections)]
        for start, (main, *_) in self._with_companions():
            looks[start : start + len(main)] = range(start, start + len(main))
        return looks

    def _week_cost(self, picked: np.ndarray) -> np.ndarray:
        arrive, leave, busy = self._days
        on_campus = (leave[picked].max(axis=1) - arrive[picked].min(axis=1)).clip(min=0)
        idle_hours = (on_campus.sum(axis=1) - busy[picked].sum(axis=1)).clip(min=0) / 60
        of_pairs = self._pair_costs[picked[:, :, None], picked[:, None, :]]
        days = (on_campus > 0).sum(axis=1)
        return DAY_COST * days + IDLE_COST * idle_hours + of_pairs.sum(axis=(1, 2))

    @cached_property
    def _pair_costs(self) -> np.ndarray:
        """[section, section]. Half of a cost that has no direction stands on each side."""
        sites = np.array([section.site for section in self._sections])
        travel = (sites[:, None] != sites) & (sites[:, None] != "") & (sites != "")
        costs = np.zeros(travel.shape, np.float32)
        costs[travel] += TRAVEL_COST / 2
        costs[self._exam_clashes] += EXAM_COST / 2
        costs[self._mismatched] += MISMATCH_COST
        return costs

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
        # Two classes that may overlap are told of as that, and not as exams.
        classes = self.schedule.clash_matrix()
        return exams.clash_matrix() & ~classes & (owners[:, None] != owners)

    @cached_property
    def _mismatched(self) -> np.ndarray:
        """[main section, lab or the like]: whether that is numbered for another main section."""
        mismatched = np.zeros((len(self._sections),) * 2, bool)
        for start, (main, *others) in self._with_companions():
            for at, section in enumerate(chain(*others), start + len(main)):
                if lecture := lecture_of(section, main):
                    mismatched[start : start + len(main), at] = [m is not lecture for m in main]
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


def _own_cost(section: Section) -> float:
    drawbacks = [
        (not section.is_timed, UNKNOWN_COST),
        (section.is_doubtful, DOUBTFUL_COST),
        (section.is_closed, CLOSED_COST),
        (section.restrictions, RESTRICTED_COST),
    ]
    return sum(cost for applies, cost in drawbacks if applies)
