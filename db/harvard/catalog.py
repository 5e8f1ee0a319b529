"""Harvard's course catalog, as published beside the Q summaries."""

from collections.abc import Iterable

from db.harvard import conventions
from db.schema.records import Listing
from db.sources import cells
from db.sources.format import Table, TableFormat
from db.sources.tables import Column

_COLLEGE = "Faculty of Arts & Sciences"
_DAY_COLUMNS = {
    f"lecture_{day.lower()}day": day[:3]
    for day in ("Mon", "Tues", "Wednes", "Thurs", "Fri", "Satur", "Sun")
}

COLUMNS = (
    Column("subject_catalog", parse=cells.line, required=True),
    Column("course_id", parse=lambda text: text.removesuffix(".0")),
    Column("title", "course_title", cells.line),
    Column("term", "year_term", cells.catalog_term),
    Column("instructors", parse=cells.people),
    Column("description"),
    Column("prerequisites", "course_requirements", cells.line),
    Column("subject_name", "department", cells.line),
    Column("division", "divisional_distribution", cells.line),
    Column("school", parse=cells.line),
    Column("start", "start_time", cells.clock),
    Column("end", "end_time", cells.clock),
    *(Column(name, parse=lambda text: text.casefold() == "true") for name in _DAY_COLUMNS),
)


def records(table: Table) -> Iterable[Listing]:
    for row in table.rows:
        # Some codes have a section after them: "MUSIC 300 005".
        subject, number, section = [*row.pop("subject_catalog").split(maxsplit=2), "", ""][:3]
        days = [day for name, day in _DAY_COLUMNS.items() if row.pop(name, False)]
        is_college = row.pop("school", _COLLEGE) == _COLLEGE
        yield Listing(
            [f"{subject} {number}".strip()],
            section=section,
            days=" ".join(days),
            graduate=None if is_college else True,
            conventions=conventions.NAME,
            **row,
        )


FORMAT = TableFormat(
    "a Harvard catalog",
    lambda _: COLUMNS,
    ["subject_catalog", "term"],
    records,
    rank=4,
    published=True,
)
