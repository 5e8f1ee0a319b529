"""A plan as state.db holds it, and as a button does."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from pydantic import TypeAdapter

from db.answers import recommendations as stored
from db.errors import UserError
from db.schema.campus import Course
from db.schema.keys import handle
from db.schema.state import PlannedCourse, PlanTimes, Profile
from db.schema.terms import stored_term
from db.state import students
from handlers.choosing.default_term import planned_terms
from handlers.choosing.plans import Missing, Plan
from handlers.core.context import Context
from models.timetable.pins import Pin
from models.timetable.window import ANY_TIME, TimeWindow

_MISSING_AS_JSON = TypeAdapter(list[Missing])


def busy_times(context: Context) -> TimeWindow:
    """What those of their profile leave. A shared reply is made without them."""
    profile = context.state.get(Profile, context.asker.user) if context.is_personal else None
    return TimeWindow.decode(profile.busy) if profile and profile.busy else ANY_TIME


def saved_plan(context: Context, term: int) -> Plan:
    """Under today's ids. It has no courses if none is saved."""
    if not context.is_personal:
        return Plan(context, term, [])
    key = context.asker.user, stored_term(term)
    saved = students.planned_courses(context.state, *key)
    current = stored.current_ids(context.answers, [row.course_id for row in saved])
    rows = {current.get(row.course_id, row.course_id): row for row in saved}
    found, times = stored.courses_by_id(context.answers, rows), context.state.get(PlanTimes, *key)
    return Plan(
        context,
        term,
        [found[key] for key in rows if key in found],
        {key: list(map(Pin.decode, row.sections.splitlines())) for key, row in rows.items()},
        TimeWindow.decode(times.closed) if times else ANY_TIME,
        busy_times(context),
        [Missing(key, row.code, row.sections) for key, row in rows.items() if key not in found],
    )


def planned_before(plan: Plan) -> list[Course]:
    """The courses of their plans for earlier terms."""
    terms = [term for term in planned_terms(plan.context) if 0 < term < plan.term]
    every = (course for term in terms for course in saved_plan(plan.context, term).courses)
    return [course for course in every if not plan.has(course)]


def save(plan: Plan) -> None:
    asker, term = plan.context.asker, stored_term(plan.term)
    present = [
        (course.course_id, course.code, _encoded(plan.pins.get(course.course_id, ())))
        for course in plan.courses
    ]
    owner = asker.community, asker.user, term
    rows = [PlannedCourse(*owner, *each) for each in [*present, *plan.missing]]
    has_times = rows and plan.window != ANY_TIME
    times = [PlanTimes(*owner, plan.window.encode())] if has_times else []
    students.replace_plan(plan.context.state, asker.user, term, rows, times)


def _encoded(pins: Sequence[Pin]) -> str:
    return "\n".join(pin.encode() for pin in pins)


def as_arguments(plan: Plan) -> dict[str, str]:
    """Its courses and pins, tersely: a button on Discord holds only 100 characters.

    Each pin follows a digit, the position of its course.
    """
    pins = [
        f"{position}{pin.encode()}"
        for position, course in enumerate(plan.courses)
        for pin in plan.pins.get(course.course_id, ())
    ]
    return {
        "courses": ",".join(handle(course.course_id) for course in plan.courses),
        "pins": "\n".join(pins),
        "missing": _MISSING_AS_JSON.dump_json(list(plan.missing)).decode() if plan.missing else "",
    }


def with_arguments(plan: Plan, pins: str, missing: str = "") -> Plan:
    """`plan` has the courses of `as_arguments`."""
    decoded = defaultdict(list)
    try:
        for line in pins.splitlines():
            decoded[plan.courses[int(line[:1])].course_id].append(Pin.decode(line[1:]))
        lost = _MISSING_AS_JSON.validate_json(missing) if missing else plan.missing
    except ValueError, IndexError:
        raise UserError("That button is from another version of the bot.") from None
    return replace(plan, pins={**plan.pins, **decoded}, missing=lost)
