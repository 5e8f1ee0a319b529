"""Which class a row of figures is about."""

from collections import Counter
from collections.abc import Sequence
from itertools import compress
from operator import not_
from typing import Any

from db.ingest.batches import Batch
from db.ingest.columns import Column, like, likely
from db.ingest.fields import courses, people, terms
from db.ingest.tables import SourceTable
from db.schema.records import Report

_WITH_WITHHELD = 1.1  # A total may count a few sections that are too small to be listed.

COLUMNS = (*courses.COLUMNS, *terms.COLUMNS, *people.COLUMNS)
COMMENT = Column(
    "comment",
    "comments, review, reviews, feedback, review text, text, response text, comment text",
    fits=lambda values: not like(r"[\d.,% ]+")(values),
    looks=likely(like(r"(\S+\s+){5}.*")),
    keywords="comment comments review reviews feedback rating",
    never="description prerequisites requirements question title note notes summary",
    private=True,
)


def without_totals(table: SourceTable, reports: Batch[Report]) -> Batch[Report]:
    """A row with no section, and as many students as its course's sections have together."""
    if all(reports.column("section")) or not any(reports.column("section")):
        return reports
    slots = list(reports.rows("codes", "term"))
    unsectioned = set(compress(slots, map(not_, reports.column("section"))))
    indexes = [index for index, slot in enumerate(slots) if slot in unsectioned]
    doubted = dict(zip(indexes, reports.take(indexes), strict=True))
    in_sections: Counter[tuple] = Counter()
    for report in doubted.values():
        if report.section:
            in_sections[report.codes, report.term] += report.size or report.responded or 0

    def is_total(report: Report) -> bool:
        size, together = report.size or report.responded, in_sections[report.codes, report.term]
        return bool(not report.section and size and together <= size <= together * _WITH_WITHHELD)

    totals = {index for index, report in doubted.items() if is_total(report)}
    table.totals += len(totals)
    return reports.where(index not in totals for index in range(len(reports)))


def read_classes(table: SourceTable) -> dict[str, Sequence[Any]]:
    """The fields of a Report that say whose it is."""
    fields = courses.read_courses(table)
    whens = terms.read_terms(table)
    fields["term"] = [when and when.term for when in whens]
    fields["session"] = [when and when.session for when in whens]
    fields["section"] = courses.sections_told_apart(table, fields)
    fields["instructors"] = people.read_people(table)
    return {**fields, "origin": ["table"] * len(table), "table": [table.position] * len(table)}
