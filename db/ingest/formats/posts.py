"""Labelled posts, to train a tagger."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

from db.ingest import cells
from db.ingest.columns import Column
from db.ingest.tables import SourceTable, TableFormat, Values
from db.schema.records import Post
from db.settings import Settings

TAG = Column("tag", "label, topic, folder, category, tags")
CONTENT = Column(
    "content", "text, post, message, question, body, keywords", clean=cells.prose, private=True
)
PRIVACY = [
    Column("private", "is private, private post, confidential"),
    Column("public", "is public"),
    Column("status", "state"),
    Column("type", "post type, kind"),
    Column("visibility", "privacy, audience, access, visible to"),
]

_HIDDEN = {"private", "private post", "private question", "private note", "deleted"}
_STAFF_ONLY = re.compile(r"private|hidden|staff|instructor")


def records(table: SourceTable, _: Settings) -> Iterable[Post]:
    """ "Exam" and "exam." are one tag, spelled as it most often is."""
    rows = list(table.rows)
    public = [row for row in rows if not _is_private(row)]
    if rows and not public:
        table.refuse("every post is marked private")
    if len(public) < len(rows):
        table.remarks.append(f"Posts left out: {len(rows) - len(public):,} private.")
    tagged = [(tag, row["content"]) for row in public for tag in _tags(row["tag"])]
    spellings = Counter(tag for tag, _ in tagged)
    usual = {_plain(tag): tag for tag, _ in reversed(spellings.most_common())}
    return (Post(usual[_plain(tag)], content) for tag, content in tagged)


def _tags(cell: str) -> list[str]:
    """One cell may list several. "Sets, maps and trees" is one, as its "and" shows."""
    listed = cells.line(cell)
    if re.fullmatch(r"\[.*\]", listed):  # A list with no quotation marks.
        listed = listed[1:-1]
    between = "[;|]" if re.search(r",.*(?: and |&)", listed) else r"[;|]|,(?![^(]*\))"
    return list(dict.fromkeys(filter(None, map(str.strip, re.split(between, listed)))))


def _is_private(row: Values) -> bool:
    """Any mark that is not plainly a no counts: a lost example costs less than a leak."""
    marks = (row.get(name, "") for name in ("tag", "status", "type", "visibility"))
    said = {mark.strip() for cell in marks for mark in re.split("[,;|]", _plain(cell))}
    private, public = _plain(row.get("private", "")), _plain(row.get("public", ""))
    return (
        not _HIDDEN.isdisjoint(said)
        or not (cells.is_no(private) or private == "public")
        or (cells.is_no(public) and not cells.is_blank(public))
        or public == "private"
        or bool(_STAFF_ONLY.search(_plain(row.get("visibility", ""))))
    )


def _plain(tag: str) -> str:
    return unicodedata.normalize("NFKC", cells.line(tag)).casefold().rstrip(".")


FORMAT = TableFormat(
    "labelled posts", [TAG, CONTENT, *PRIVACY], ["tag", "content"], records, rank=2
)
