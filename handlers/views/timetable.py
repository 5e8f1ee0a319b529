"""A plan as a reply: whether it fits, a timetable or the courses to blame, and the hours."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from db.schema.campus import Course
from db.schema.meetings import DAYS
from db.schema.terms import term_name
from handlers.choosing.default_term import is_over
from handlers.choosing.plans import Plan
from handlers.choosing.recommender import catalog_of, course_ids
from handlers.core.reply import Field, Reply
from handlers.views import meeting_times
from handlers.views.calendar import calendar_file, is_dated
from handlers.views.charts.specs import Block, Chart, Week
from handlers.views.phrases import joined, listed
from handlers.views.weekly_hours import Load
from models.catalog.progress import Progress
from models.timetable.planner import Timetable
from models.timetable.sections import UNLISTED, Choice, Section
from models.timetable.slots import NEVER, Slot, Slots, overlaps, slots_of
from models.timetable.window import ANY_TIME

_FORECASTS = "Outside hours are forecast class averages. Yours may differ more."


def week(plan: Plan, number: int = 1) -> Reply:
    """Shows one of the plan's timetables. They are numbered from the best."""
    title = joined(["Plan", term_name(plan.term)], ", ")
    title = joined([title, meeting_times.describe_window(plan.window)], ": ")
    if not plan.timetables:
        return _no_fit(plan, title)
    timetable = plan.timetables[number - 1]
    load = Load(plan, timetable.sections)
    verdict = joined([_verdict(plan, timetable), *_warnings(plan, timetable)])
    lines = [_line(plan, course, timetable.sections[course.course_id]) for course in plan.courses]
    count = len(plan.timetables)
    blocks = tuple(_blocks(plan, timetable))
    file = calendar_file(plan, timetable)
    undated = [
        course.code
        for course in plan.courses
        if not _are_dated(timetable.sections[course.course_id])
    ]
    return Reply(
        title,
        joined([verdict, load.summary()], "\n"),
        [Field(f"Timetable {number} of {count}" if count > 1 else "Timetable", "\n".join(lines))],
        load.table(),
        Chart(f"The week as a grid. {' '.join(lines)}", (Week(title, blocks),)) if blocks else None,
        file,
        footer=joined(
            [
                is_over(plan.term)
                and f"It is too late to choose courses for {term_name(plan.term)}.",
                count > 1 and "Better-rated instructors and compact days come first.",
                load.has_forecasts and _FORECASTS,
                load.difference_note(),
                blocks and not file and "The catalog gives no dates, so there is no calendar file.",
                file and undated and f"The calendar lacks dates or times for {listed(undated, 8)}.",
            ]
        ),
    )


def to_blame(plan: Plan) -> list[Course]:
    if plan.shut_out:
        return plan.shut_out
    blamed = plan.planner.smallest_conflict()
    return [course for course in plan.courses if course.course_id in blamed]


def _no_fit(plan: Plan, title: str) -> Reply:
    blamed = to_blame(plan)
    names, days = listed([course.code for course in blamed], 8), _clashing_days(plan, blamed)
    reasons = {
        1: f"{names}'s own sections clash.",
        2: f"{names} clash on {listed(days, 7)}." if days else f"{names} clash in every section.",
    }
    reason = reasons.get(len(blamed), f"{names} cannot all fit, though any {len(blamed) - 1} can.")
    is_kept = any(plan.is_kept(course.course_id) for course in blamed)
    limits = meeting_times.describe_window(plan.window)
    fits_otherwise = limits and replace(plan, courses=blamed, window=ANY_TIME).planner.has_room()
    causes = [
        (plan.shut_out or fits_otherwise) and f"your times ({limits})",
        is_kept and "the sections that you kept",
    ]
    if any(causes):
        reason = f"With {joined(causes, ' and ')}, {names} cannot fit."
    lines = (
        f"{course.code}: {meeting_times.summary(plan.offered[course.course_id])}"
        for course in blamed
    )
    return Reply(title, f"No timetable fits. {reason}", [Field("To blame", "\n".join(lines))])


def _clashing_days(plan: Plan, courses: Sequence[Course]) -> list[str]:
    """The days on which two courses overlap whichever sections are taken."""
    if len(courses) != 2:
        return []
    one, other = (np.array([NEVER, *_unavoidable(plan.offered[c.course_id])]) for c in courses)
    clashing, _ = overlaps(one, other).certain.nonzero()
    return [DAYS[day] for day in np.unique(Slots(*one[clashing].T).day)]


def _unavoidable(choices: list[Choice]) -> Iterator[Slot]:
    for choice in choices:
        yield from set.intersection(*({*_slots(section)} for section in choice))


def _verdict(plan: Plan, timetable: Timetable) -> str:
    codes = {course.course_id: course.code for course in plan.courses}
    taken = timetable.sections
    untimed = [
        codes[key]
        for key, own in taken.items()
        if UNLISTED not in own and not (own and all(section.is_timed for section in own))
    ]
    doubts = [
        untimed and f"Times are unknown for {listed(untimed, 8)}.",
        _unlisted(plan),
        *(
            f"The catalog has only a few of {codes[key]}'s sections, and those do not fit."
            for key, own in taken.items()
            if UNLISTED in own
        ),
        *(
            f"{codes[one]} and {codes[other]} meet at one time, in parts of the term whose dates "
            "are unknown."
            for one, other in timetable.possible_clashes
        ),
    ]
    if not any(doubts):
        return "Everything fits."
    return joined(["Whether everything fits can't be known.", *doubts])


def _unlisted(plan: Plan) -> str:
    lacking = [course.code for course in plan.courses if not plan.offered[course.course_id]]
    if not (lacking and plan.term):
        return ""
    if plan.term not in catalog_of(plan.context.answers).terms:
        return f"No catalog for {term_name(plan.term)} has been added."
    return f"The {term_name(plan.term)} catalog does not list {listed(lacking, 8)}."


def _taken_too_soon(plan: Plan) -> Iterator[str]:
    """By the catalog alone, as a shared plan must not give away what its owner has taken."""
    answers = plan.context.answers
    ids = course_ids(answers)
    codes = {ids.positions[course.course_id]: course.code for course in plan.courses}
    newcomer = Progress(catalog_of(answers), ids.history([]))
    for position, code in codes.items():
        for first, *alternatives in newcomer.unmet(position):
            if first in codes and not alternatives:
                yield f"Warning: {code} seems to need {codes[first]} first."


def _warnings(plan: Plan, timetable: Timetable) -> Iterator[str]:
    codes = {course.course_id: course.code for course in plan.courses}
    yield from _taken_too_soon(plan)
    for one, other in timetable.exam_clashes:
        yield f"Warning: {codes[one]} and {codes[other]} clash at the time of an exam."
    for key in timetable.mismatched:
        yield f"Warning: by their numbers, these sections of {codes[key]} may not go together."
    for key, own in plan.offered.items():
        if any(len(choice) > 1 and not choice[0].name for choice in own):
            yield f"The catalog names no sections of {codes[key]}, so each row is an option."


def _line(plan: Plan, course: Course, taken: list[Section]) -> str:
    if not taken:
        return f"{course.code}: times unknown"
    names = [name for section in taken if (name := section.name)]
    is_a_choice = any(len(choice) > 1 for choice in plan.offered[course.course_id])
    people = (name for s in taken for row in s.meetings for name in row.instructors.split("; "))
    label = joined(
        [
            course.code,
            is_a_choice and names and f"section {' + '.join(names)}",
            is_a_choice and plan.is_kept(course.course_id) and "(kept)",
        ]
    )
    who = listed(list(filter(None, dict.fromkeys(people))), 2)
    return f"{label}: {joined([meeting_times.times(taken), who], '; ')}"


def _are_dated(taken: list[Section]) -> bool:
    return bool(taken) and all(s.meetings and all(map(is_dated, s.meetings)) for s in taken)


def _slots(section: Section) -> Iterator[Slot]:
    return (slot for row in section.meetings for slot in slots_of(row))


def _blocks(plan: Plan, timetable: Timetable) -> Iterator[Block]:
    for colour, course in enumerate(plan.courses):
        blocks = (
            Block(slot.day, *slot.minutes, course.code, row.kind, colour)
            for section in timetable.sections[course.course_id]
            for row in section.meetings
            if row.end is not None
            for slot in slots_of(row)
        )
        yield from dict.fromkeys(blocks)
