"""The options that several commands share."""

import re
from typing import NamedTuple

from db.answers import standings
from db.errors import UserError
from db.ingest import cells
from db.ingest.term_names import SEASON_WORDS, parse_term
from db.schema.standings import Scope
from db.schema.terms import SEASONS, year_name
from handlers.core.command import Option
from handlers.core.context import Context
from handlers.language.course_names import find_course, find_courses, suggest_courses
from handlers.language.subjects import find_department, suggest_departments


class Year(NamedTuple):
    first: int
    is_span: bool  # "2023-24". A bare "2024" opens an academic year, unless a season comes with it.


def _year(_: Context, text: str) -> Year:
    match = re.fullmatch(r"([0-9]{4})(?:[-–/]([0-9]{2}|[0-9]{4}))?", text)
    if not match or (match[2] and int(match[2]) % 100 != (int(match[1]) + 1) % 100):
        raise ValueError("expected an academic year, such as 2024-25")
    return Year(int(match[1]), bool(match[2]))


def reported_year(context: Context, scope: Scope, wanted: int | None) -> int:
    """The year asked for, or the latest, provided that it has reports."""
    years = standings.years(context.answers, scope)
    if not years:
        least = context.campus.settings.min_responses
        raise UserError(
            f"There are no evaluations or grades for that yet, or none from {least} students."
        )
    if wanted is not None and wanted not in years:
        known = ", ".join(map(year_name, filter(None, years))) or "no stated year"
        raise UserError(f"There are no reports for {year_name(wanted)}. They cover {known}.")
    return years[0] if wanted is None else wanted


COURSE = Option(
    "course",
    "A code such as CS124, or words from the title",
    find_course,
    required=True,
    suggest=suggest_courses,
)
COURSES = Option("courses", "Codes or titles, such as CS124, STAT 110", find_courses, required=True)
DEPARTMENT = Option(
    "department", "A subject, such as CS", find_department, suggest=suggest_departments
)
SEASON = Option("season", "Only courses that run in this season", choices=SEASONS)
MAX_HOURS = Option("max_hours", "The most hours a week", lambda _, text: cells.hours(text))
YEAR = Option(
    "year", "An academic year, such as 2024-25", _year, pattern=r"(19|20)\d\d([-–/]\d{2,4})?"
)
TERM = Option(
    "term",
    "A term, such as Spring 2024",
    lambda _, text: parse_term(text),
    pattern=rf"({SEASON_WORDS}) ?'?(20)?\d\d|20\d\d ?({SEASON_WORDS})|(?<=\s)(fa|sp|su|wi)\d\d",
)
PAGE = Option("page", "Which page", lambda _, text: max(1, cells.count(text)), hidden=True)
