"""Any catalog: a campus's, with sections and their meetings, or a MOOC site's list of titles."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from db.ingest import cells
from db.ingest.columns import WORDS, Column, like, mostly
from db.ingest.fields import codes, courses, offers, people, terms, times
from db.ingest.fields.times import kind_of, known_kind
from db.ingest.formats import grades
from db.ingest.preview import quoted
from db.ingest.tables import SourceTable, TableFormat
from db.schema.keys import code_key, fold
from db.schema.records import Listing
from db.settings import Settings

_FEWEST_FIGURES_TO_DOUBT = 3
# What a registrar's system calls a description is often a title.
_ARE_TITLES = mostly(lambda text: len(text) <= 60 and not text.endswith("."), 1)


def _is_graduate(career: str) -> bool:
    if fold(career).startswith(("undergrad", "ug")):
        return False
    if fold(career).startswith(("grad", "postgrad", "pg")):
        return True
    raise ValueError("expected undergraduate or graduate")


def _kinds_fit(values: Sequence[str]) -> float:
    """Kinds in words are better than their codes."""
    known = [text for text in values if known_kind(text)]
    return bool(known) and 1 + any(len(text) > 3 for text in known)


DESCRIPTION = Column(
    "description",
    "course description, catalog description, summary, about",
    extras="long full",
    question="^description ",
)
COLUMNS = (
    *courses.COLUMNS,
    *terms.COLUMNS,
    *people.COLUMNS,
    *times.COLUMNS,
    *offers.COLUMNS,
    DESCRIPTION,
    Column("prerequisites", "requirements, requisites", cells.title, extras="course text"),
    Column(
        "cross_listed",
        "cross listings, cross list, crosslist, same as",
        codes.codes_in,
        extras="as with",
    ),
    Column("career", "academic career", _is_graduate),
    Column(
        "kind",
        "component, type, schedule type, instruction type, activity, activity type, format, "
        "instructional method, instructional format",
        kind_of,
        fits=_kinds_fit,
        extras="course class section meeting main code description ssr",
    ),
    Column("part", "part term, session, session code, term part, ptrm", cells.line),
    Column(
        "status",
        "enrolled status, section status, class status",
        fits=lambda v: WORDS(v) * (1 + like(".{4,}")(v)),
    ),
)


def records(table: SourceTable, _: Settings) -> Iterable[Listing]:
    _ask_about_figures(table)
    _drop_cancelled(table)
    if (
        "title" not in table
        and "description" in table
        and _ARE_TITLES(list(table.distinct("description")))
    ):
        table.rename("description", courses.TITLE)
    fields: dict[str, Any] = courses.read_courses(table)
    if "cross_listed" in table:
        pairs = zip(fields["codes"], table.values("cross_listed", ()), strict=True)
        fields["codes"] = [_distinct([*own, *others]) for own, others in pairs]
    whens = terms.read_terms(table, is_planned=True)
    fields["term"] = [when and when.term for when in whens]
    fields["section"] = courses.sections_told_apart(table, fields)
    parts = zip(table.values("part", ""), whens, strict=True)
    fields |= offers.read_offers(table) | {
        "instructors": people.read_people(table),
        "description": table.read(cells.unescaped, "description"),
        "prerequisites": table.values("prerequisites", ""),
        "graduate": table.values("career"),
        "kind": table.values("kind", ""),
        "part": [part or (when and when.session) for part, when in parts],
    }
    slots = times.read_slots(table)
    rows = zip(table.records(Listing, fields), table.good(slots), strict=True)
    return (
        each
        for listing, own in rows
        for course in _courses(listing)
        for each in _meetings(course, own)
    )


def _ask_about_figures(table: SourceTable) -> None:
    """A title or a teacher is in grades and evaluations too, whose figures must not be lost."""
    is_plainly_one = not table.cells.keys().isdisjoint(
        ["days", "start", "meetings", "prerequisites"]
    )
    is_described = not like(".{0,60}")(list(table.distinct("description")))
    figures = table.match.unread_like(mostly(lambda text: cells.number(text.rstrip(" %"))))
    if len(figures) >= _FEWEST_FIGURES_TO_DOUBT and not (
        is_plainly_one or is_described or table.statement("title")
    ):
        doubt = (
            f"these hold figures, and none is known: {quoted(figures)}. Name one as hours, rating, "
            "recommend, instructor_rating, gpa or a letter; or, for a mere catalog, name the title"
        )
        table.ask(doubt, "column", "HEADER=field")
    if not is_plainly_one and (letters := table.match.unread_like(_are_grades)):
        table.ask(f"“{letters[0]}” seems to hold grades", "column", f"{letters[0]}=grade")


def _are_grades(values: Sequence[str]) -> float:
    """A status or a part of term may be A or B too."""
    return "F" in values and len(values) > 3 and grades.are_grades(values)


def _drop_cancelled(table: SourceTable) -> None:
    wanted = [not text.casefold().startswith(("cancel", "x")) for text in table.text("status")]
    if cancelled := wanted.count(False):
        table.keep(wanted)
        table.remarks.append(f"Cancelled sections left out: {cancelled:,}.")


def _courses(listing: Listing) -> Iterator[Listing]:
    if len(members := codes.sequence(listing.codes[0])) > 1:
        credits = re.split("[-–]", listing.credits)  # "4-4-2"
        each = credits if len(credits) == len(members) else [listing.credits] * len(members)
        for code, own in zip(members, each, strict=True):
            yield listing._replace(codes=(code,), credits=own)
    elif others := codes.also_listed_as(listing.description):
        yield listing._replace(codes=_distinct([*listing.codes, *others]))
    else:
        yield listing


def _distinct(spelled: list[str]) -> tuple[str, ...]:
    first: dict[str, str] = {}
    for code in spelled:
        first.setdefault(code_key(code), code)
    return tuple(first.values())


def _meetings(listing: Listing, slots: list[times.MeetingTime]) -> Iterator[Listing]:
    for slot in slots:
        yield listing._replace(
            kind=slot.kind or listing.kind,
            days=slot.days,
            start=slot.start,
            end=slot.end,
            first_day=slot.date or listing.first_day,
            last_day=slot.date or listing.last_day,
        )


FORMAT = TableFormat(
    "a catalog",
    COLUMNS,
    ["course", "title|description|prerequisites|days|instructors|meetings|start|last_name|mon"],
    records,
)
