"""Any catalog: a campus's, with terms and meeting times, or a MOOC site's list of titles."""

from collections.abc import Iterable
from dataclasses import replace

from db.schema.records import Listing
from db.schema.text import fold
from db.sources import cells
from db.sources.format import ABOUT_A_CLASS, TERM, Table, TableFormat
from db.sources.tables import Column


def _is_graduate(career: str) -> bool:
    if fold(career).startswith(("undergrad", "ug")):
        return False
    if fold(career).startswith(("grad", "postgrad", "pg")):
        return True
    raise ValueError("expected undergraduate or graduate")


COLUMNS = (
    *(replace(TERM, parse=cells.catalog_term) if c is TERM else c for c in ABOUT_A_CLASS),
    Column("description", "course description, desc, summary, about"),
    Column("prerequisites", "prerequisite, prereqs, prereq, requirements", cells.line),
    Column("career", "academic career", _is_graduate),
    Column("days", "weekdays, meeting days", cells.days),
    Column("start", "start time, begin time", cells.clock),
    Column("end", "end time", cells.clock),
)


def records(table: Table) -> Iterable[Listing]:
    for row in table.rows:
        yield Listing(row.pop("course"), graduate=row.pop("career", None), **row)


FORMAT = TableFormat(
    "a catalog",
    lambda _: COLUMNS,
    ["course", "title|description|prerequisites|days|instructors"],
    records,
)
