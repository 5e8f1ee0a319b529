"""Harvard's course catalog, as published beside the Q summaries."""

from collections.abc import Iterable

from db.ingest import cells
from db.ingest.columns import Column
from db.ingest.fields import offers, times
from db.ingest.fields.meetings import kind_of
from db.ingest.harvard import conventions
from db.ingest.tables import SourceTable, TableFormat, Values
from db.ingest.term_names import parse_term
from db.merge.courses import stated_prerequisites
from db.schema.records import Listing
from db.settings import Settings

_COLLEGE = "Faculty of Arts & Sciences"
_WHOLE_TERM = ("Full Term", "Dynamically Dated")
_DAY_COLUMNS = {
    f"lecture_{day.lower()}day": day[:3]
    for day in ("Mon", "Tues", "Wednes", "Thurs", "Fri", "Satur", "Sun")
}

COLUMNS = (
    Column("subject_catalog", parse=cells.line, required=True),
    Column("course_id", parse=lambda text: text.removesuffix(".0")),
    Column("title", "course_title", cells.line),
    Column("year_term", parse=lambda text: cells.check_term(parse_term(text), is_planned=True)),
    Column("instructors", parse=cells.people),
    Column("description"),
    Column("prerequisites", "course_requirements", cells.line),
    Column("notes"),
    Column("subject_name", "department", cells.line),
    Column("division", "divisional_distribution", cells.line),
    Column("school", parse=cells.line),
    Column("start", "start_time"),
    Column("end", "end_time"),
    *(Column(name, parse=lambda text: text.casefold() == "true") for name in _DAY_COLUMNS),
    Column("kind", "course_component", kind_of),
    Column("part", "term_type", lambda text: "" if text in _WHOLE_TERM else text),
    Column("first_day", "start_date", lambda text: cells.date(text, day_first=False)),
    Column("last_day", "end_date", lambda text: cells.date(text, day_first=False)),
    Column("credits", "units", offers.credits),
    Column("general_education", parse=offers.requirements),
    Column("quantitative_reasoning", parse=lambda text: not cells.is_no(text)),
    Column("consent", parse=cells.line),
)


def records(table: SourceTable, _: Settings) -> Iterable[Listing]:
    slots = times.read_slots(table, day_first=False)
    rows = list(table.rows)
    for row, (slot, *_others) in zip(rows, table.good(slots), strict=True):
        # Some codes have a section after them: "MUSIC 300 005".
        subject, number, section = [*row.pop("subject_catalog").split(maxsplit=2), "", ""][:3]
        days = [day for name, day in _DAY_COLUMNS.items() if row.pop(name, False)]
        is_college = row.pop("school", _COLLEGE) == _COLLEGE
        in_notes = stated_prerequisites(row.pop("notes", ""))
        row["prerequisites"] = row.get("prerequisites") or in_notes
        row |= {"start": slot.start, "end": slot.end}
        yield Listing(
            [f"{subject} {number}".strip()],
            term=row.pop("year_term", 0),
            section=section,
            days=" ".join(days),
            graduate=None if is_college else True,
            requirements=_requirements(row),
            restrictions=_restrictions(row),
            conventions=conventions.NAME,
            **row,
        )


def _requirements(row: Values) -> list[str]:
    quantitative = row.pop("quantitative_reasoning", False) and "Quantitative Reasoning with Data"
    met = [*row.pop("general_education", ()), quantitative, row.get("division")]
    return list(filter(None, met))


def _restrictions(row: Values) -> str:
    consent = row.pop("consent", "")
    needed = f"{consent} consent" if consent in ("Instructor", "Department") else ""
    stated = offers.stated_restriction(row.get("prerequisites", ""))
    return "; ".join(filter(None, [stated, needed]))


FORMAT = TableFormat(
    "a Harvard catalog", COLUMNS, ["subject_catalog", "year_term"], records, rank=5, published=True
)
