"""The options that several commands share."""

import re
from typing import NamedTuple

from db.answers import standings
from db.answers.holdings import calendar_of
from db.errors import UserError
from db.ingest import cells
from db.ingest.term_names import NUMBERED_WORDS, SEASON_WORDS, parse_term
from db.schema.standings import Scope
from db.schema.terms import SEASONS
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
        year_name = calendar_of(context.answers).year_name
        known = ", ".join(map(year_name, filter(None, years))) or "no stated year"
        raise UserError(f"There are no reports for {year_name(wanted)}. They cover {known}.")
    return years[0] if wanted is None else wanted


def find_term(context: Context, text: str) -> int:
    return calendar_of(context.answers).meant(parse_term(text))


_YEARS = r"(?:19|20)\d\d(?:[-–/](?:\d\d){1,2})?"
_NUMBERED = rf"(?:{NUMBERED_WORDS}|[stq][1-4]|(?:first|second|third|1st|2nd|3rd) (?:se|tri)mester)"
NUMBERED_TERM = rf"{_NUMBERED},? (?:ay ?)?{_YEARS}|(?:ay ?)?{_YEARS},? ?{_NUMBERED}"
# A term whose words show that it is one.
NAMED_TERM = (
    rf"({SEASON_WORDS}) ?'?(20)?\d\d|20\d\d ?({SEASON_WORDS})|(?<=\s)(fa|sp|su|wi)\d\d"
    rf"|{NUMBERED_TERM}|full year {_YEARS}"
)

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
    find_term,
    # A year alone is a term only after a code's number, as in MATH 2020 it is that number.
    pattern=rf"{NAMED_TERM}|(?:(?<=\d )|(?<=\d[a-z] )){_YEARS}",
)
PAGE = Option("page", "Which page", lambda _, text: max(1, cells.count(text)), hidden=True)
