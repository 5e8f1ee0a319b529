"""Any campus's comments, one to a row."""

from collections.abc import Iterable

from db.ingest.columns import Match, like
from db.ingest.fields import courses, offers, people, scores, terms, times
from db.ingest.fields.classes import COMMENT, read_classes
from db.ingest.formats import catalog
from db.ingest.hints import IGNORE
from db.ingest.tables import SourceTable, TableFormat
from db.schema.records import Comment
from db.settings import Settings


def records(table: SourceTable, _: Settings) -> Iterable[Comment]:
    _ask_about_scores(table)
    comments = table.records(Comment, {**read_classes(table), "text": table.text("comment")})
    return comments.where(comments.column("text"))


def _ask_about_scores(table: SourceTable) -> None:
    """Beside a comment, a number from 1 to 10 may be its rating."""
    among = [
        values
        for values in table.match.unread_for(scores.RATING)
        if like(r"\d(\.\d+)?|10", 0.8)(values) and len(values) > 2
        if table.hints.scale or scores.RATING.likeness(values)
    ]
    if among:
        doubt = f"no column is known as a rating, but “{among[0].title}” holds scores"
        table.ask_which(doubt, scores.RATING, among, f"{among[0].title}={IGNORE}")


def _is_a_catalog(match: Match) -> bool:
    """A schedule's comments are the registrar's notes."""
    return match.header.has(
        times.DAYS_COLUMN, times.START, times.MEETINGS, catalog.DESCRIPTION, offers.CREDITS
    )


FORMAT = TableFormat(
    "comments",
    [*courses.COLUMNS, *terms.COLUMNS, *people.COLUMNS, COMMENT],
    ["course", "comment"],
    records,
    rank=1,
    unless=_is_a_catalog,
)
