"""Labelled posts, to train a tagger."""

from collections.abc import Iterable

from db.sources import cells
from db.sources.format import TableFormat
from db.sources.records import Post
from db.sources.tables import Column, Values

TAG = Column("tag", "label, topic, folder, category, tags")
CONTENT = Column("content", "text, post, message, question, body, keywords")


def records(rows: list[Values]) -> Iterable[Post]:
    return (Post(cells.line(row["tag"]), row["content"]) for row in rows if row["tag"])


FORMAT = TableFormat(
    "labelled posts", lambda _: [TAG, CONTENT], ["tag", "content"], records, rank=2
)
