"""Who took or rated which course. Stars, comments and dates are each optional."""

from collections.abc import Iterable

from db import limits
from db.schema.records import Rating
from db.settings import Settings
from db.sources import cells
from db.sources.format import COMMENT, COURSE_TITLES, Table, TableFormat
from db.sources.tables import Column, Header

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
    """A date such as 01/02/2024 keeps its text: only the whole column shows what comes first."""
    readings = {cells.date(text, day_first=False)}
    if cells.day_and_month(text):
        readings.add(cells.date(text, day_first=True))
    if not cells.is_possible_date(min(readings)):
        raise ValueError("expected a date that is not in the future")
    return text if cells.day_and_month(text) else min(readings)


def records(table: Table) -> Iterable[Rating]:
    ratings = [Rating(**row) for row in table.rows]
    unread = {rating.date for rating in ratings if cells.day_and_month(rating.date)}
    day_first = _day_first(unread, table)
    iso = {text: cells.date(text, day_first) for text in unread}
    if future := [text for text in iso if not cells.is_possible_date(iso[text])]:
        table.refuse(f'date is "{min(future)}"; expected a date that is not in the future')
    for number, rating in enumerate(ratings):  # In place, as there can be millions.
        if rating.date in iso:
            ratings[number] = rating._replace(date=iso[rating.date])
    return ratings


def _day_first(dates: set[str], table: Table) -> bool:
    pairs = {text: pair for text in dates if (pair := cells.day_and_month(text))}
    day_first = any(first > 12 for first, _ in pairs.values())
    month_first = any(second > 12 for _, second in pairs.values())
    unclear = sorted(text for text, (first, second) in pairs.items() if first != second)
    if unclear and day_first == month_first:
        table.refuse(
            f'date is "{unclear[0]}", and the column does not show whether day or month comes '
            "first; write dates as 2026-09-30"
        )
    return day_first


def _is_a_survey(header: Header) -> bool:
    """Evaluations can come with a row for each student, whose id is then of no use."""
    return not {"recommend", "instructorrating", "hoursperweek", "hours"}.isdisjoint(header.keys)


FORMAT = TableFormat(
    "ratings",
    columns,
    ["user", "course"],
    records,
    rank=3,
    unless=_is_a_survey,
    most_rows=limits.RATING_ROWS,
)
