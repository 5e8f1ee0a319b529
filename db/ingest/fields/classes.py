"""Which class a row of figures is about."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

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


def without_totals(table: SourceTable, reports: list[Report]) -> list[Report]:
    """A row with no section, and as many students as its course's sections have together."""
    in_sections: Counter[tuple] = Counter()
    for report in reports:
        if report.section:
            in_sections[report.codes, report.term] += report.size or report.responded or 0

    def is_total(report: Report) -> bool:
        size, together = report.size or report.responded, in_sections[report.codes, report.term]
        return bool(not report.section and size and together <= size <= together * _WITH_WITHHELD)

    kept = [report for report in reports if not is_total(report)] if in_sections else reports
    table.totals += len(reports) - len(kept)
    return kept


def read_classes(table: SourceTable) -> dict[str, Sequence[Any]]:
    """The fields of a Report that say whose it is."""
    fields = courses.read_courses(table)
    whens = terms.read_terms(table)
    fields["term"] = [when and when.term for when in whens]
    fields["session"] = [when and when.session for when in whens]
    fields["section"] = courses.sections_told_apart(table, fields)
    fields["instructors"] = people.read_people(table)
    return {**fields, "origin": ["table"] * len(table), "table": [table.position] * len(table)}
