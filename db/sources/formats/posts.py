"""Labelled posts, to train a tagger."""

import unicodedata
from collections import Counter
from collections.abc import Iterable

from db.sources import cells
from db.sources.format import TableFormat
from db.sources.records import Post
from db.sources.tables import Column, Values

TAG = Column("tag", "label, topic, folder, category, tags")
CONTENT = Column("content", "text, post, message, question, body, keywords")


def records(rows: list[Values]) -> Iterable[Post]:
    """ "Exam" and "exam." are one tag, spelled as it most often is."""
    spellings = Counter(cells.line(row["tag"]) for row in rows)
    usual = {_plain(tag): tag for tag, _ in reversed(spellings.most_common())}
    return (Post(usual[_plain(row["tag"])], row["content"]) for row in rows if row["tag"])


def _plain(tag: str) -> str:
    return unicodedata.normalize("NFKC", cells.line(tag)).casefold().rstrip(".")


FORMAT = TableFormat(
    "labelled posts", lambda _: [TAG, CONTENT], ["tag", "content"], records, rank=2
)
