"""Bringing the records of an earlier format of entry up to today's."""

from collections.abc import Sequence
from typing import Any

from db.ingest import cells
from db.ingest.harvard import conventions
from db.schema.records import COUNT_OF, Comment, Record, Report
from db.schema.scales import is_pass_fail


def from_format_1(kind: str, fields: dict[str, Any]) -> None:
    """It marked Harvard's records in two ways, and let in impossible terms and dates."""
    if fields.pop("harvard", False) or fields.get("origin") in ("page", "summary"):
        fields["conventions"] = conventions.NAME
    if fields.get("term") and not cells.is_possible_term(fields["term"], kind == "Listing"):
        fields["term"] = 0
    if fields.get("date") and not cells.is_possible_date(fields["date"]):
        fields["date"] = ""


def from_format_2(records: Sequence[Record]) -> list[Record]:
    """It did not tell a folder's tables apart, and kept a class's figures beside each comment."""
    has_comments = any(isinstance(record, Comment) for record in records)
    upgraded: list[Record] = []
    seen = set()
    for record in records:
        if isinstance(record, Report) and record.origin == "table":
            if has_comments and record.responded is not None:
                if repr(record) in seen:
                    continue
                seen.add(repr(record))
            record = _row(record)
        upgraded.append(record)
    return upgraded


def _row(report: Report) -> Report:
    if report.grades and is_pass_fail(report.grades, report.passed):
        report = report._replace(grades=None, gpa=None, graded=0, failed=report.graded)
    return report._replace(
        table=int(report.is_evaluation),  # Grades and evaluations, at least, were two tables.
        averaged=any(getattr(report, count) is not None for count in COUNT_OF.values()),
    )
