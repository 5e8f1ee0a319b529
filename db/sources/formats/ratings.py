"""Who took or rated which course. Stars, comments and dates are each optional."""

from collections.abc import Iterable
from functools import cache

from db.errors import SourceError
from db.settings import Settings
from db.sources import cells
from db.sources.format import COMMENT, COURSE_TITLES, TableFormat
from db.sources.records import Rating
from db.sources.tables import Column, Header, Values

USER = Column(
    "user", "user id, username, student id, student, learner, reviewer", cells.identifier, True
)
COURSE = Column("course", f"{COURSE_TITLES}, item, item id, course name", cells.identifier, True)
HALF_STARS = (0.5, 5)


def columns(settings: Settings) -> list[Column]:
    onto = HALF_STARS if settings.stars_scale == HALF_STARS else (1, 5)
    stars = cells.score(settings.stars_scale, onto, "stars_scale")
    return [
        USER,
        COURSE,
        Column("rating", "stars, star rating, score", stars),
        COMMENT,
        Column("date", "timestamp, time, created at, created, review date", _readable_date),
    ]


def _readable_date(text: str) -> str:
    """Checks the cell, but keeps its text: only the whole column shows whether days come first."""
    cells.date(text, day_first=False)
    return text


def records(rows: list[Values]) -> Iterable[Rating]:
    day_first = _day_first({row["date"] for row in rows if "date" in row})
    iso = cache(lambda text: text and cells.date(text, day_first))
    return (Rating(date=iso(row.pop("date", "")), **row) for row in rows)


def _day_first(dates: set[str]) -> bool:
    pairs = {text: pair for text in dates if (pair := cells.day_and_month(text))}
    day_first = any(first > 12 for first, _ in pairs.values())
    month_first = any(second > 12 for _, second in pairs.values())
    unclear = sorted(text for text, (first, second) in pairs.items() if first != second)
    if unclear and day_first == month_first:
        raise SourceError(
            f'date is "{unclear[0]}", and the column does not show whether day or month comes '
            "first; write dates as 2026-09-30"
        )
    return day_first


def _is_a_survey(header: Header) -> bool:
    """Evaluations can come with a row for each student, whose id is then of no use."""
    return not {"recommend", "instructorrating", "hoursperweek", "hours"}.isdisjoint(header.keys)


FORMAT = TableFormat("ratings", columns, ["user", "course"], records, rank=3, unless=_is_a_survey)
