"""Some courses in one term, with their sections and all that the student asks of those."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, reduce
from itertools import chain
from operator import or_
from typing import NamedTuple

from db.answers import courses as queries
from db.answers import instructors, teams
from db.schema.campus import Course
from handlers.choosing import default_term
from handlers.core.context import Context
from models.timetable import pins, relaxation
from models.timetable.pins import By, Pin
from models.timetable.planner import Planner, Timetable
from models.timetable.sections import UNLISTED, Choice, Section, choices
from models.timetable.window import ANY_TIME, TimeWindow, within_all

MOST_TIMETABLES = 10
# In the planner's costs, where a day on campus is 2.
RATING_COST = 4.0  # A point, on a scale from 1 to 5.
AWAY_COST = 20.0  # Of a section that is not on the main campus.
LOST_MINUTE_COST = 0.3  # Of one in a week that should be free, in the nearest timetable.
# A catalog that has under this share of a course's usual sections is taken to leave some out.
_SAMPLE_SHARE = 0.25
# Shrinks a rating, as if this many more students had given the mean of the course's instructors.
_PSEUDO_RESPONSES = 10


class Missing(NamedTuple):
    """A saved course that has left the data. It may come back with the next reload."""

    course_id: str
    code: str
    sections: str


class Condition(NamedTuple):
    """One thing that a student asks: some pins on a course, or some times to keep free."""

    ruled_out: list[tuple[str, Section]]  # Each with its course_id.
    course: Course | None = None
    pins: tuple[Pin, ...] = ()
    window: TimeWindow = ANY_TIME
    is_busy: bool = False  # The times are from their profile.


class Conflict(NamedTuple):
    courses: list[Course]  # The fewest that cannot fit.
    conditions: list[Condition]  # That stop them. None, if they clash whatever is asked.
    given_up: list[Condition]  # By the nearest timetable.
    nearest: Timetable | None


@dataclass(frozen=True)
class Plan:
    context: Context
    term: int
    courses: list[Course]
    pins: Mapping[str, Sequence[Pin]] = field(default_factory=dict)  # By course_id.
    window: TimeWindow = ANY_TIME
    busy: TimeWindow = ANY_TIME  # What the busy times of their profile leave.
    missing: Sequence[Missing] = ()

    @cached_property
    def offered(self) -> dict[str, list[Choice]]:
        """By course_id. A course that the term's catalog lacks has no choices."""
        answers, ids = self.context.answers, [course.course_id for course in self.courses]
        return {key: choices(queries.meetings(answers, key, self.term)) for key in ids}

    @cached_property
    def conditions(self) -> list[Condition]:
        """Those that rule something out, the hardest to give up first."""
        every = [
            *(self._free(part, is_busy=True) for part in self.busy.parts),
            *(
                self._pinned(course, group)
                for course in self.courses
                for group in pins.grouped(self.pins_on(course), self.offered[course.course_id])
            ),
            *(self._free(part, is_busy=False) for part in self.window.parts),
        ]
        return [condition for condition in every if condition.ruled_out]

    @cached_property
    def planner(self) -> Planner:
        return self._planner_for(self.conditions)

    def _planner_for(self, conditions: Iterable[Condition]) -> Planner:
        return Planner(self._possible, chain(*(each.ruled_out for each in conditions)))

    @cached_property
    def timetables(self) -> list[Timetable]:
        return self.planner.best(self._cost, MOST_TIMETABLES)

    @cached_property
    def conflict(self) -> Conflict:
        """For a plan with no timetable: why, and the nearest one that does fit."""
        planner, conditions = self.planner, self.conditions

        def to_blame(ruled_out: int) -> list[Course]:
            blamed = planner.smallest_conflict(ruled_out)
            return [course for course in self.courses if course.course_id in blamed]

        if not planner.would_have_room(0):
            return Conflict(to_blame(0), [], [], None)
        sets = [planner.set_of(condition.ruled_out) for condition in conditions]
        giving_up = relaxation.to_give_up(sets, planner.would_have_room)
        # Blame is for the first that is given up, so that the reason and the offer agree.
        at_odds = relaxation.at_odds(sets[: giving_up[0] + 1], planner.would_have_room)
        return Conflict(
            to_blame(reduce(or_, (sets[at] for at in at_odds))),
            [conditions[at] for at in at_odds],
            [conditions[at] for at in giving_up],
            self._nearest(giving_up),
        )

    def _nearest(self, giving_up: list[int]) -> Timetable:
        wanted = within_all(self.conditions[at].window for at in giving_up)
        kept = (each for at, each in enumerate(self.conditions) if at not in giving_up)

        def cost(section: Section) -> float:
            return self._cost(section) + LOST_MINUTE_COST * wanted.minutes_lost(section)

        return self._planner_for(kept).best(cost, 1)[0]

    def _cost(self, section: Section) -> float:
        """Its instructors are rated against the others of that course. An unknown one is level."""
        known = [self._ratings.get(key, 0) for key in _teachers([section])]
        is_away = section.site not in ("", self.context.answers.derived(queries.main_campus))
        return AWAY_COST * is_away - RATING_COST * (sum(known) / len(known) if known else 0)

    @cached_property
    def outlooks(self) -> dict[str, list[teams.TeamOutlook]]:
        """By course_id: the forecasts for those who teach it in this term."""
        coming = {key: teams.coming(self.context.answers, key) for key in self.offered}
        return {
            key: [team for team in own if team.term == self.term] for key, own in coming.items()
        }

    @property
    def untimed(self) -> list[Course]:
        """Those with a part for which no section's times are known."""

        def is_timed(own: list[Choice]) -> bool:
            return bool(own) and all(any(s.is_timed for s in choice) for choice in own)

        return [course for course in self.courses if not is_timed(self.offered[course.course_id])]

    def has(self, course: Course) -> bool:
        return any(course.course_id == own.course_id for own in self.courses)

    def pins_on(self, course: Course) -> list[Pin]:
        sections = list(chain(*self.offered[course.course_id]))
        return [_as_listed_now(pin, sections) for pin in self.pins.get(course.course_id, ())]

    @cached_property
    def _possible(self) -> dict[str, list[Choice]]:
        """With a stand-in for the sections that a catalog seems to leave out."""

        def is_sample(course_id: str, main: Choice) -> bool:
            usual = queries.usual_sections(self.context.answers, course_id)
            return all(s.is_timed for s in main) and len(main) <= _SAMPLE_SHARE * usual

        return {
            key: [[*own[0], UNLISTED], *own[1:]] if own and is_sample(key, own[0]) else own
            for key, own in self.offered.items()
        }

    def _free(self, window: TimeWindow, is_busy: bool) -> Condition:
        every = ((key, section) for key, own in self._possible.items() for section in chain(*own))
        ruled_out = [(key, section) for key, section in every if window.minutes_lost(section)]
        return Condition(ruled_out, window=window, is_busy=is_busy)

    def _pinned(self, course: Course, group: tuple[Pin, ...]) -> Condition:
        ruled_out = pins.ruled_out(group, self._possible[course.course_id])
        return Condition([(course.course_id, section) for section in ruled_out], course, group)

    @cached_property
    def _ratings(self) -> dict[tuple[str, str], float]:
        with_alternatives = [
            choice for own in self.offered.values() for choice in own if len(choice) > 1
        ]
        groups = [_teachers(choice) for choice in with_alternatives]
        rated = instructors.ratings(self.context.answers, {key for r in groups for _, key in r})
        ratings = {}
        for people in groups:
            known = {person: rated[person[1]] for person in people if person[1] in rated}
            for person, (rating, responses) in known.items():
                above_mean = rating - sum(each for each, _ in known.values()) / len(known)
                ratings[person] = above_mean * responses / (responses + _PSEUDO_RESPONSES)
        return ratings


def _as_listed_now(pin: Pin, sections: list[Section]) -> Pin:
    """A section that was kept may since have been found to be a lab, which changes its key."""
    if pin.by != By.KEY or any(map(pin.matches, sections)):
        return pin
    keys = {section.key for section in sections if f":{section.name}" == pin.value}
    return Pin(By.KEY, keys.pop()) if len(keys) == 1 else pin


def _teachers(sections: Sequence[Section]) -> set[tuple[str, str]]:
    """Pairs of a course_id and an instructor_id."""
    meetings = (row for section in sections for row in section.meetings)
    return {(row.course_id, key) for row in meetings for key in row.instructor_ids.splitlines()}


def likeliest_term(context: Context, courses: Sequence[Course]) -> int:
    """Of the catalogs that have most of these courses, one being planned for, or else the next."""
    offered = Counter(
        term for c in courses for term in queries.catalog_terms(context.answers, c.course_id)
    )
    preferred = [*default_term.planned_terms(context), *default_term.coming_terms(context)]
    candidates = [*preferred, *default_term.by_likelihood(context, offered)]
    return max(
        candidates,
        key=lambda term: (term in preferred and offered[term] > 0, offered[term]),
        default=0,
    )
