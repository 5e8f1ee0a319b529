"""Who took or rated which course. Stars, comments and dates are each optional."""

from collections.abc import Iterable

from db import limits
from db.errors import SourceError
from db.ingest import cells
from db.ingest.columns import Column, Match
from db.ingest.fields import scores
from db.ingest.fields.classes import COMMENT
from db.ingest.tables import SourceTable, TableFormat
from db.schema.records import Rating
from db.schema.scales import STORED, Scale
from db.settings import Settings

USER = Column(
    "user",
    "user id, username, student id, student, learner, reviewer",
    cells.identifier,
    True,
    private=True,
)
COURSE = Column(
    "course",
    "course code, code, course number, catalog number, class, course id, item, item id, "
    "course name",
    cells.identifier,
    required=True,
)
COLUMNS = [
    USER,
    COURSE,
    Column("rating", "stars, star rating, score", cells.number),
    COMMENT,
    Column("date", "timestamp, time, created at, created, review date"),
]
HALF_STARS = Scale(0.5, 5)
_MOST_OFF_SCALE = 0.01


def records(table: SourceTable, settings: Settings) -> Iterable[Rating]:
    scale = Scale(*settings.stars_scale)
    onto = HALF_STARS if scale == HALF_STARS else STORED
    stars = cells.score(scale, onto, "set stars_scale in the config")
    fields = {name: table.values(name, "") for name in ("user", "course", "comment")}
    fields["rating"] = table.values("rating", parse=stars)
    # Many stars off the scale mean that it is the wrong one for the others too.
    off_scale = {n: problem for n, problem in table.problems.items() if "stars_scale" in problem}
    if len(off_scale) > _MOST_OFF_SCALE * len(table):
        raise SourceError(f"{table.name} row {min(off_scale)}: {off_scale[min(off_scale)]}")
    return table.records(Rating, {**fields, "date": _dates(table)})


def _dates(table: SourceTable) -> list[str]:
    """A date such as 01/02/2024 waits: only the whole column shows what comes first."""
    too_late, waiting = cells.first_impossible_day(), {}

    def parse(text: str) -> str:
        earliest, pair = cells.date(text, day_first=False), cells.day_and_month(text)
        if pair:
            earliest = min(earliest, cells.date(text, day_first=True))
        if earliest >= too_late:
            raise ValueError("expected a date that is not in the future")
        if pair:
            waiting[text] = pair
        return text if pair else earliest

    dates = table.values("date", "", parse)
    day_first = _day_first(waiting, table)
    iso = {text: cells.date(text, day_first) for text in waiting}
    if future := [text for text in iso if iso[text] >= too_late]:
        table.refuse(f'date is "{min(future)}"; expected a date that is not in the future')
    return [iso.get(date, date) for date in dates]


def _day_first(pairs: dict[str, tuple[int, int]], table: SourceTable) -> bool:
    day_first = any(first > 12 for first, _ in pairs.values())
    month_first = any(second > 12 for _, second in pairs.values())
    unclear = sorted(text for text, (first, second) in pairs.items() if first != second)
    if unclear and day_first == month_first:
        table.refuse(
            f'date is "{unclear[0]}", and the column does not show whether day or month comes '
            "first; write dates as 2026-09-30"
        )
    return day_first


def _is_a_survey(match: Match) -> bool:
    """Evaluations can come with a row for each student, whose id is then of no use."""
    asked = [c for c in scores.COLUMNS if c.name in ("recommend", "instructor_rating", "hours")]
    found = match.header.match(asked).positions.values()
    return not {index for index in found if match.header.samples[index]} <= {
        *match.positions.values()
    }


FORMAT = TableFormat(
    "ratings",
    COLUMNS,
    ["user", "course"],
    records,
    rank=4,
    unless=_is_a_survey,
    most_rows=limits.RATING_ROWS,
)
