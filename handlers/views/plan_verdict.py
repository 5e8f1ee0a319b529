"""Whether a timetable is sure to fit, and what a student should check before they register."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain

from db.schema.campus import Course
from db.schema.meetings import COMPANIONS, SMALL_GROUPS
from db.schema.terms import term_name
from handlers.choosing.plans import Plan
from handlers.choosing.recommender import catalog_of
from handlers.choosing.saved_plans import planned_before
from handlers.views.phrases import joined, listed
from handlers.views.requirements import plan_warnings
from models.timetable.pins import By
from models.timetable.planner import Timetable
from models.timetable.sections import UNLISTED, Section, is_timed


def verdict(plan: Plan, timetable: Timetable) -> str:
    codes = {course.course_id: course.code for course in plan.courses}
    doubts = list(filter(None, _doubts(plan, timetable, codes)))
    pending = [
        f"{codes[key]}'s {part}"
        for key, own in timetable.sections.items()
        if _is_placed(own)
        for part in _untimed_parts(own)
    ]
    waiting = f"{listed(pending, 8)} {'has' if len(pending) == 1 else 'have'} no time yet."
    if doubts:
        opening = ["Whether everything fits can't be known.", *doubts, pending and waiting]
    else:
        opening = [f"Everything fits so far, but {waiting}" if pending else "Everything fits."]
    return joined([*opening, *_warnings(plan, timetable, codes)])


def _is_placed(taken: list[Section]) -> bool:
    """Whether its main meeting has a time, whatever its lab or an online part may lack."""
    rows = taken[0].meetings if taken else ()
    main = [row for row in rows if row.kind not in (*COMPANIONS, *SMALL_GROUPS)] or rows
    return any(map(is_timed, main))


def _untimed_parts(taken: list[Section]) -> list[str]:
    rows = [row for section in taken for row in section.meetings]
    timed = {row.kind for row in rows if is_timed(row)}
    kinds = (row.kind for row in rows if not is_timed(row))
    return list(dict.fromkeys("other meeting" if k in (*timed, "") else k for k in kinds))


def _doubts(plan: Plan, timetable: Timetable, codes: dict[str, str]) -> Iterator[str]:
    taken = timetable.sections
    untimed = [codes[k] for k, own in taken.items() if UNLISTED not in own and not _is_placed(own)]
    if untimed:
        yield f"Times are unknown for {listed(untimed, 8)}."
    yield _unlisted(plan)
    for key, own in taken.items():
        if UNLISTED in own:
            yield f"The catalog has only a few of {codes[key]}'s sections, and those do not fit."
    for one, other in timetable.possible_clashes:
        yield (
            f"{codes[one]} and {codes[other]} meet at one time, in parts of the term whose dates "
            "are unknown."
        )


def _unlisted(plan: Plan) -> str:
    lacking = [course.code for course in plan.courses if not plan.offered[course.course_id]]
    if not (lacking and plan.term):
        return ""
    if plan.term not in catalog_of(plan.context.answers).terms:
        return f"No catalog for {term_name(plan.term)} has been added."
    return f"The {term_name(plan.term)} catalog does not list {listed(lacking, 8)}."


def _warnings(plan: Plan, timetable: Timetable, codes: dict[str, str]) -> Iterator[str]:
    for warning in plan_warnings(plan.context, plan.courses, planned_before(plan)):
        yield f"Warning: {warning}"
    yield from _campuses(timetable, codes)
    for one, other in timetable.exam_clashes:
        yield f"Warning: {codes[one]} and {codes[other]} clash at the time of an exam."
    for key, own in timetable.sections.items():
        if closed := [section for section in own if section.is_closed]:
            which = joined([codes[key], listed([s.name for s in closed if s.name])], " section ")
            yield f"Warning: {which} is closed."
    for key in timetable.mismatched:
        yield f"Warning: by their numbers, these sections of {codes[key]} may not go together."
    for course in plan.courses:
        yield from _about_its_catalog(plan, course)


def _about_its_catalog(plan: Plan, course: Course) -> Iterator[str]:
    offered = plan.offered[course.course_id]
    if any(len(own) > 1 and not (own[0].name or own[0].class_numbers) for own in offered):
        yield f"The catalog names no sections of {course.code}, so each row is an option."
    if doubtful := [section.name for section in chain(*offered) if section.is_doubtful]:
        yield (
            f"{course.code}'s {listed(doubtful, 3)} may be a lab or the like, to take beside a "
            "lecture. The catalog does not say."
        )
    kept = (pin for pin in plan.pins_on(course) if pin.by == By.KEY)
    if offered and not all(pin.can_apply_to(offered) for pin in kept):
        yield f"Warning: a section of {course.code} that you kept is no longer listed."


def _campuses(timetable: Timetable, codes: dict[str, str]) -> Iterator[str]:
    at: dict[str, dict[str, None]] = defaultdict(dict)
    for key, own in timetable.sections.items():
        for section in filter(lambda section: section.site, own):
            at[section.site][codes[key]] = None
    if len(at) > 1:
        places = "; ".join(f"{listed([*own], 8)} at {site}" for site, own in at.items())
        yield f"Warning: these are on different campuses, with no time allowed to travel: {places}."
