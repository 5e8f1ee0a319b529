"""Some courses in one term, with their sections, and a student's saved one."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from pydantic import TypeAdapter, ValidationError

from db.answers import courses as queries
from db.answers import instructors
from db.answers import recommendations as stored
from db.errors import UserError
from db.schema.campus import Course
from db.schema.keys import handle
from db.schema.state import PlannedCourse
from db.schema.terms import stored_term
from db.state import students
from handlers.choosing import default_term
from handlers.core.context import Context
from models.timetable.planner import Planner, Timetable
from models.timetable.sections import UNLISTED, Choice, Section, choices
from models.timetable.window import ANY_TIME, TimeWindow

MOST_TIMETABLES = 10
# A catalog that has under this share of a course's usual sections is taken to leave some out.
_SAMPLE_SHARE = 0.25
# Shrinks a rating, as if this many more students had given the mean of the course's instructors.
_PSEUDO_RESPONSES = 10


class Missing(NamedTuple):
    """A saved course that has left the data. It may come back with the next reload."""

    course_id: str
    code: str
    sections: str


_MISSING_AS_JSON = TypeAdapter(list[Missing])


@dataclass(frozen=True)
class Plan:
    context: Context
    term: int
    courses: list[Course]
    kept: Mapping[str, Sequence[str]] = field(default_factory=dict)  # Sections' keys, by course_id.
    missing: Sequence[Missing] = ()
    window: TimeWindow = ANY_TIME  # It is not saved.

    @cached_property
    def offered(self) -> dict[str, list[Choice]]:
        """By course_id. A course that the term's catalog lacks has no choices."""
        answers, ids = self.context.answers, [course.course_id for course in self.courses]
        return {key: choices(queries.meetings(answers, key, self.term)) for key in ids}

    @cached_property
    def planner(self) -> Planner:
        return Planner(self._in_window)

    @property
    def shut_out(self) -> list[Course]:
        """Those with a part of which no section is within the window."""
        return [course for course in self.courses if not all(self._in_window[course.course_id])]

    @cached_property
    def timetables(self) -> list[Timetable]:
        return [] if self.shut_out else self.planner.best(self.rating, MOST_TIMETABLES)

    @property
    def untimed(self) -> list[Course]:
        """Those with a part for which no section's times are known."""

        def is_timed(own: list[Choice]) -> bool:
            return bool(own) and all(any(s.is_timed for s in choice) for choice in own)

        return [course for course in self.courses if not is_timed(self.offered[course.course_id])]

    def rating(self, section: Section) -> float:
        """Of its instructors, above the others who teach that course. An unknown one's is zero."""
        known = [self._ratings.get(key, 0) for key in _teachers([section])]
        return sum(known) / len(known) if known else 0

    def has(self, course: Course) -> bool:
        return any(course.course_id == own.course_id for own in self.courses)

    def is_kept(self, course_id: str) -> bool:
        sections = (section for choice in self.offered[course_id] for section in choice)
        return any(section.key in self.kept.get(course_id, ()) for section in sections)

    @cached_property
    def _in_window(self) -> dict[str, list[Choice]]:
        return {
            key: list(map(self.window.possible, self._open_choices(key))) for key in self.offered
        }

    def _open_choices(self, course_id: str) -> list[Choice]:
        own, kept = self.offered[course_id], self.kept.get(course_id, ())
        if self.is_kept(course_id):
            return [[s for s in choice if s.key in kept] or choice for choice in own]
        if own and all(section.is_timed for section in own[0]):
            usual = queries.usual_sections(self.context.answers, course_id)
            if len(own[0]) <= _SAMPLE_SHARE * usual:
                return [[*own[0], UNLISTED], *own[1:]]
        return own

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


def saved_plan(context: Context, term: int) -> Plan:
    """Under today's ids. It has no courses if none is saved."""
    rows = _saved_rows(context, term)
    found = stored.courses_by_id(context.answers, rows)
    return Plan(
        context,
        term,
        [found[key] for key in rows if key in found],
        {key: row.sections.splitlines() for key, row in rows.items()},
        [Missing(key, row.code, row.sections) for key, row in rows.items() if key not in found],
    )


def save(plan: Plan) -> None:
    asker, term = plan.context.asker, stored_term(plan.term)
    present = [
        (course.course_id, course.code, "\n".join(plan.kept.get(course.course_id, ())))
        for course in plan.courses
    ]
    rows = [
        PlannedCourse(asker.community, asker.user, term, *each)
        for each in [*present, *plan.missing]
    ]
    students.replace_plan(plan.context.state, asker.user, term, rows)


def _saved_rows(context: Context, term: int) -> dict[str, PlannedCourse]:
    rows = (
        students.planned_courses(context.state, context.asker.user, stored_term(term))
        if context.is_personal
        else []
    )
    current = stored.current_ids(context.answers, [row.course_id for row in rows])
    return {current.get(row.course_id, row.course_id): row for row in rows}


def undo_arguments(plan: Plan) -> dict[str, str]:
    """A whole plan as the arguments of an Undo button, so that a cleared one need not be stored.

    Sections go by their handles, as Discord's buttons hold only 100 characters.
    """
    kept = [_handle(key, section) for key in plan.offered for section in plan.kept.get(key, ())]
    return {
        "courses": ",".join(handle(course.course_id) for course in plan.courses),
        "kept": "".join(kept),
        "missing": _MISSING_AS_JSON.dump_json(list(plan.missing)).decode() if plan.missing else "",
    }


def from_undo_arguments(plan: Plan, kept: str, missing: str) -> Plan:
    """`plan` has just the courses."""
    sections: dict[str, list[str]] = {}
    for course_id, own in plan.offered.items():
        for section in chain(*own):
            if _handle(course_id, section.key) in kept:
                sections.setdefault(course_id, []).append(section.key)
    try:
        return replace(plan, kept=sections, missing=_MISSING_AS_JSON.validate_json(missing or "[]"))
    except ValidationError:
        raise UserError("That button is from another version of the bot.") from None


def _handle(course_id: str, section: str) -> str:
    return handle(f"{course_id} {section}")
