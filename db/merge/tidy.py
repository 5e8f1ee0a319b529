"""From the entries of sources/ to the tidy tables that every model reads."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import chain, groupby
from typing import Any

import pandas as pd

from db.discovery import import_all
from db.frames import Rows, frame
from db.ingest.entries import Entry
from db.merge.comments import Sections, place_comments
from db.merge.courses import CourseRecord, describe_courses, short_seasons
from db.merge.gate import Gate
from db.merge.identity import CourseRules, Identities
from db.merge.matching import merge_reports
from db.merge.people import Name, People, Staff, name_of, names_in
from db.merge.section_kinds import with_kinds
from db.merge.titles import ids_name_courses
from db.output import counted
from db.schema.keys import code_key
from db.schema.records import AboutCourse, Comment, Listing, Rating, Report
from db.schema.row import Row
from db.schema.terms import Calendar, is_whole_year, season_of, terms_within
from db.settings import Settings

Tables = dict[type[Row], Rows]


class Merged:
    def __init__(
        self, entries: Sequence[Entry], settings: Settings, note: Callable[[str], None]
    ) -> None:
        self.entries = entries
        self.settings = settings
        self.note = note  # For the admin, in the build's report.
        self._records: dict[type, list[list[Any]]] = defaultdict(lambda: [[] for _ in entries])
        for number, entry in enumerate(entries):
            for kind, run in groupby(entry.records, type):
                self._records[kind][number] += run
        _follow_one_calendar([*chain(*self._records.values())])
        _drop_class_numbers(
            [*self._records[Listing], *self._records[Report], *self._records[Comment]]
        )
        rules = CourseRules(settings)
        for kind in filter(lambda kind: hasattr(kind, "codes"), self._records):
            self._records[kind] = [rules.parted(own) for own in self._records[kind]]

        # The first spelling of a code names its course, and the latest catalog's is the best.
        self.listings = [listing for own in reversed(self.by_entry(Listing)) for listing in own]
        others: list[AboutCourse] = [
            record
            for kind, by_entry in self._records.items()
            if kind not in (Listing, Report, Comment) and hasattr(kind, "codes")
            for record in chain(*by_entry)
        ]
        self.identities = Identities(
            [*self.listings, *self.every(Report), *self.every(Comment), *others], rules, note
        )
        self.gate = Gate(settings.min_responses)
        sections = self._merge_reports()
        self.remarks = place_comments(sections, self.by_entry(Comment), self.identities)
        self.sections: Sections = {
            slot: sorted(self.gate.sections(classes), key=lambda found: found.label)
            for slot, classes in sorted(sections.items())
        }
        self.classes = [found for classes in self.sections.values() for found in classes]
        self.course_records = self._course_records(others)
        self.courses = describe_courses(self.course_records, settings.divisions)
        self._short_seasons = short_seasons((s.course_id, s.term) for s in self.course_records)

    def by_entry[R](self, kind: type[R]) -> list[list[R]]:
        """The records of one kind in each entry, the oldest entry first."""
        return self._records[kind]

    def every[R](self, kind: type[R]) -> list[R]:
        return [record for own in self.by_entry(kind) for record in own]

    def course_id(self, record: AboutCourse) -> str:
        return self.identities.course(self.identities.of(record))

    def is_short(self, term: int) -> bool:
        return season_of(term) in self._short_seasons

    @cached_property
    def scheduled(self) -> list[tuple[str, Listing]]:
        """By course_id, from the latest catalog that has the course in that part of a term."""
        latest: dict[tuple[str, int, str], list[Listing]] = {}
        for listings in map(self._in_each_term, self.by_entry(Listing)):
            own: dict[tuple[str, int, str], list[Listing]] = defaultdict(list)
            for listing in listings:
                if listing.term or _is_timed(listing):
                    own[self.course_id(listing), listing.term, listing.part].append(listing)
            # A later list of mere descriptions does not take the times back.
            latest = latest | own if any(map(_is_timed, listings)) else {**own, **latest}
        return [(key[0], listing) for key, own in latest.items() for listing in with_kinds(own)]

    @cached_property
    def people(self) -> People:
        courses = self.courses.by_id
        reported = [
            Staff(courses[course_id], names_in(report), len(classes) > 1)
            for (course_id, _), classes in self.sections.items()
            for found in classes
            for report in found.reports
        ]
        listed = [
            Staff(courses[self.course_id(listing)], _names(listing.instructors))
            for listing in self.listings
            if listing.instructors
        ]
        return People([*reported, *listed], self.settings, self.note)

    def named(self, course_id: str, names: Sequence[str]) -> dict[str, str]:
        """The people whom a catalog names for a course: each one's name, by instructor_id."""
        course = self.courses.by_id[course_id]
        written = _names(names)
        identify = self.people.identify
        return {identify(name, course, 0, written).instructor_id: name.text for name in written}

    def _in_each_term(self, listings: list[Listing]) -> list[Listing]:
        """A year-long class meets in each full term. A year's catalog of descriptions does not."""
        years = set(filter(is_whole_year, {listing.term for listing in listings}))
        if not years or not any(map(_is_timed, listings)):
            return listings
        full = [term for term in {each.term for each in self.listings} if not self.is_short(term)]
        within = {year: terms_within(year, full) for year in years}
        return [
            listing._replace(term=term)
            for listing in listings
            for term in within.get(listing.term) or [listing.term]
        ]

    def _merge_reports(self) -> Sections:
        gated = [list(map(self.gate.report, own)) for own in self.by_entry(Report)]
        sections = defaultdict(list)
        for found in merge_reports(gated, self.identities):
            sections[self.identities.course(found.ids[0]), found.term].append(found)
        if split := [found for classes in sections.values() for found in classes if found.is_split]:
            self.note(
                "Two tables of one source hold different responses for "
                f"{counted(len(split), 'class')}, such as {split[0]['codes'][0]}. Only the last "
                "counts, as they may overlap. If they do not, put them in one table."
            )
        return dict(sections)

    def _course_records(self, others: list[AboutCourse]) -> list[CourseRecord]:
        identities = self.identities
        described: list[tuple[str, AboutCourse]] = [
            *((identities.of(listing), listing) for listing in self.listings),
            *(pair for c in self.classes for pair in zip(c.ids, c.reports, strict=True)),
            *((identities.of(record), record) for record in others),
        ]
        found = [
            CourseRecord(identities.course(own_id), own_id, record.codes, record.term, record)
            for own_id, record in described
        ]
        # A rating only names its course, so it counts only where no other record does.
        known = {each.course_id for each in found}
        for name in dict.fromkeys(rating.course for rating in self.every(Rating)):
            own_id = identities.of_code(name)
            if identities.course(own_id) not in known:
                found.append(CourseRecord(identities.course(own_id), own_id, [name]))
        return found


def _names(written: Sequence[str]) -> list[Name]:
    return [name for name in map(name_of, written) if name.parts]


def _is_timed(listing: Listing) -> bool:
    return bool(listing.days) or listing.start is not None


def _follow_one_calendar(by_entry: list[list[Any]]) -> None:
    """So that seasons, numbered terms and whole years sort among each other."""
    dated = [own for own in by_entry if own and hasattr(own[0], "term")]
    terms = {record.term for record in chain(*dated)}
    calendar = Calendar(terms)
    if changed := {term: calendar.own(term) for term in terms if calendar.own(term) != term}:
        for own in dated:
            own[:] = [r._replace(term=changed[r.term]) if r.term in changed else r for r in own]


def _drop_class_numbers(by_entry: list[list[Any]]) -> None:
    """In a file of one term they look like course ids. Several terms show that they are not."""

    def is_doubted(record: Any) -> bool:
        return bool(record.course_id) and not getattr(record, "conventions", "")

    reports = (r for r in chain(*by_entry) if isinstance(r, Report) and is_doubted(r))
    if not ids_name_courses((r.course_id, code_key(r.codes[0]), r.title) for r in reports):
        for own in by_entry:
            own[:] = [r._replace(course_id="") if is_doubted(r) else r for r in own]


def tidy_tables(
    entries: Sequence[Entry], settings: Settings, note: Callable[[str], None] = lambda _: None
) -> dict[type[Row], pd.DataFrame]:
    """`entries` run from oldest to newest."""
    merged = Merged(entries, settings, note)
    return {
        row: frame(row, rows)
        for module in import_all("db.merge.tables")
        for row, rows in module.tables(merged).items()
    }
