"""Which class a row of figures is about."""

from collections.abc import Sequence
from typing import Any

from db.ingest.columns import Column, like
from db.ingest.fields import courses, people, terms
from db.ingest.tables import SourceTable

COLUMNS = (*courses.COLUMNS, courses.SHORT_DESCRIPTION, *terms.COLUMNS, *people.COLUMNS)
COMMENT = Column(
    "comment",
    "comments, review, reviews, feedback, review text, text, response text, comment text",
    fits=lambda values: not like(r"[\d.,% ]+")(values),
)


def read_classes(table: SourceTable) -> dict[str, Sequence[Any]]:
    """The fields of a Report that say whose it is."""
    fields = courses.read_courses(table)
    whens = terms.read_terms(table)
    fields["term"] = [when and when.term for when in whens]
    fields["session"] = [when and when.session for when in whens]
    fields["section"] = courses.sections_told_apart(table, fields)
    fields["instructors"] = people.read_people(table)
    return {**fields, "origin": ["table"] * len(table), "table": [table.position] * len(table)}
