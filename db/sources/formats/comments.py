"""Any campus's comments, one to a row."""

from collections.abc import Iterable

from db.sources.format import COMMENT, COURSE, COURSE_ID, SECTION, TERM, TableFormat
from db.sources.records import Comment
from db.sources.tables import Values


def records(rows: list[Values]) -> Iterable[Comment]:
    for row in rows:
        if text := row.pop("comment"):
            yield Comment(row.pop("course"), text, **row)


FORMAT = TableFormat(
    "comments",
    lambda _: [COURSE, COURSE_ID, TERM, SECTION, COMMENT],
    ["course", "comment"],
    records,
    rank=1,
)
