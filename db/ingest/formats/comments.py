"""Any campus's comments, one to a row."""

from collections.abc import Iterable

from db.ingest.columns import Match
from db.ingest.fields import courses, offers, people, terms, times
from db.ingest.fields.classes import COMMENT, read_classes
from db.ingest.formats import catalog
from db.ingest.tables import SourceTable, TableFormat
from db.schema.records import Comment
from db.settings import Settings


def records(table: SourceTable, _: Settings) -> Iterable[Comment]:
    comments = table.records(Comment, {**read_classes(table), "text": table.text("comment")})
    return [comment for comment in comments if comment.text]


def _is_a_catalog(match: Match) -> bool:
    """A schedule's comments are the registrar's notes."""
    return match.header.has(times.DAYS_COLUMN, catalog.DESCRIPTION, offers.CREDITS)


FORMAT = TableFormat(
    "comments",
    [*courses.COLUMNS, *terms.COLUMNS, *people.COLUMNS, COMMENT],
    ["course", "comment"],
    records,
    rank=1,
    unless=_is_a_catalog,
)
