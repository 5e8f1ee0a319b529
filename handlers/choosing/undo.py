"""A whole plan as the arguments of an Undo button, so that a cleared one need not be stored."""

from collections.abc import Iterator
from dataclasses import replace

from pydantic import TypeAdapter, ValidationError

from db.errors import UserError
from db.schema.keys import handle
from handlers.choosing.plans import Missing, Plan

_MISSING = TypeAdapter(list[Missing])


def arguments(plan: Plan) -> dict[str, str]:
    """Sections go by their handles, as Discord's buttons hold only 100 characters."""
    kept = [_handle(key, section) for key in plan.offered for section in plan.kept.get(key, ())]
    return {
        "courses": ",".join(handle(course.course_id) for course in plan.courses),
        "kept": "".join(kept),
        "missing": _MISSING.dump_json(list(plan.missing)).decode() if plan.missing else "",
    }


def restored(bare: Plan, kept: str, missing: str) -> Plan:
    """`bare` has just the courses."""
    sections: dict[str, list[str]] = {}
    for course_id, section in _sections(bare):
        if _handle(course_id, section) in kept:
            sections.setdefault(course_id, []).append(section)
    try:
        return replace(bare, kept=sections, missing=_MISSING.validate_json(missing or "[]"))
    except ValidationError:
        raise UserError("That button is from another version of the bot.") from None


def _sections(plan: Plan) -> Iterator[tuple[str, str]]:
    for course_id, choices in plan.offered.items():
        yield from ((course_id, section.key) for choice in choices for section in choice)


def _handle(course_id: str, section: str) -> str:
    return handle(f"{course_id} {section}")
