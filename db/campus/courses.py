"""The tables of courses, their aliases and their departments."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from db.campus import harvard
from db.campus.departments import Departments
from db.campus.sightings import Rows, Sighting, first
from db.spelling import code_key, split_code
from db.terms import SEASONS, academic_year, season_of

# A catalog file holds a few strays from other terms. They do not make those terms catalogued.
_SMALLEST_CATALOG_SHARE = 0.1
_TWO_YEARS = 20


def course_tables(sightings: Sequence[Sighting], divisions: Mapping[str, str]) -> dict[str, Rows]:
    departments = Departments(sightings, divisions)
    running = _still_running(sightings)
    by_course = defaultdict(list)
    for sighting in sorted(sightings, key=_most_telling_first):
        by_course[sighting.course_id].append(sighting)
    courses = [
        _course(seen, departments) | {"running": int(course_id in running)}
        for course_id, seen in sorted(by_course.items())
    ]
    aliases = [alias for seen in by_course.values() for alias in _aliases(seen, departments)]
    return {
        "courses": courses,
        "aliases": aliases,
        "course_ids": [
            {"any_id": own, "course_id": course_id}
            for own, course_id in sorted({(s.own_id, s.course_id) for s in sightings})
        ],
        "departments": departments.rows({alias["department"] for alias in aliases}),
    }


def _most_telling_first(sighting: Sighting) -> tuple:
    """The latest term; then a code that stands alone, and of those the one for undergraduates."""
    is_graduate = _code_level(sighting.codes[0], sighting) == 2
    is_other = sighting.own_id != sighting.course_id
    return -sighting.term, len(sighting.codes), is_graduate, is_other, not sighting.is_listed


def _course(seen: list[Sighting], departments: Departments) -> dict[str, Any]:
    code = seen[0].codes[0]
    department = departments.of(code, seen)
    listed = [sighting for sighting in seen if sighting.is_listed]
    seasons = {season_of(sighting.term) for sighting in seen}
    own_division = first([s for s in seen if not s.is_harvard], "division")
    return {
        "course_id": seen[0].course_id,
        "code": code,
        "title": first(seen, "title") or "",
        "department": department,
        "division": departments.division(department) or own_division or "",
        "description": first(listed, "description") or "",
        "prerequisites": first(listed, "prerequisites") or _stated_prerequisites(listed),
        "level": _level(seen),
        "seasons": " ".join(season for season in reversed(SEASONS) if season in seasons),
    }


def _stated_prerequisites(listed: list[Sighting]) -> str:
    """Where a catalog has no such column, its description often ends with them."""
    stated = re.search(
        r"(?im)\bpre-?requisites?:\s*(.{3,300}?)(?:\.\s|\.?$)", first(listed, "description") or ""
    )
    return stated[1] if stated else ""


def _level(seen: list[Sighting]) -> int | None:
    """The lowest among its present codes: a course also listed for undergraduates is theirs."""
    present = [sighting for sighting in seen if sighting.term == seen[0].term]
    levels = [_code_level(code, sighting) for sighting in present for code in sighting.codes]
    return min((level for level in levels if level is not None), default=None)


def _code_level(code: str, sighting: Sighting) -> int | None:
    graduate = getattr(sighting.details, "graduate", None)
    subject, number = split_code(code)
    if graduate:
        return 2
    if subject and sighting.is_harvard:
        return harvard.level(subject, number)
    if not (subject and re.match(r"[0-9]{3}", number)):
        return None
    # Most campuses number from 100 or 1000, and start graduate courses at 500 or 5000.
    return 0 if number < "2" else 2 if number >= "5" and graduate is None else 1


def _aliases(seen: list[Sighting], departments: Departments) -> Rows:
    latest: dict[str, dict[str, Any]] = {}
    for sighting in seen:
        for code in sighting.codes:
            key = code_key(code)
            if key not in latest:
                latest[key] = {
                    "key": key,
                    "course_id": sighting.course_id,
                    "code": code,
                    "department": departments.of(code, [s for s in seen if code in s.codes]),
                    "last_term": sighting.term,
                }
    return list(latest.values())


def _still_running(sightings: Sequence[Sighting]) -> set[str]:
    """In the last full academic year's catalogs; failing those, in two years of any record."""
    sizes = Counter(s.term for s in sightings if s.is_listed and s.term)
    least = _SMALLEST_CATALOG_SHARE * max(sizes.values(), default=0)
    catalogued = {(academic_year(t), season_of(t)) for t, size in sizes.items() if size >= least}
    full = [year for year, _ in catalogued if {(year, "fall"), (year, "spring")} <= catalogued]
    reported = max((s.term for s in sightings if not s.is_listed), default=0)
    since = max(full) * 10 + len(SEASONS) if full else reported - _TWO_YEARS + 1
    dated = {s.course_id for s in sightings if s.term}
    return {
        s.course_id
        for s in sightings
        if s.term >= since or (not s.term and (s.is_listed or s.course_id not in dated))
    }
