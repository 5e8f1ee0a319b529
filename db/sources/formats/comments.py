"""Any campus's comments, one to a row."""

from collections.abc import Iterable

from db.schema.records import Comment
from db.sources.format import COMMENT, COURSE, COURSE_ID, SECTION, TERM, Table, TableFormat


def records(table: Table) -> Iterable[Comment]:
    for row in table.rows:
        if text := row.pop("comment"):
            yield Comment(row.pop("course"), text, **row)


FORMAT = TableFormat(
    "comments",
    lambda _: [COURSE, COURSE_ID, TERM, SECTION, COMMENT],
    ["course", "comment"],
    records,
    rank=1,
)
