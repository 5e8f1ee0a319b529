"""Piazza's posts: from its API, bare or under `result`, or in an instructor's download."""

import html
from collections.abc import Callable

from selectolax.lexbor import LexborHTMLParser

from db import limits
from db.errors import SourceError
from db.ingest import forums
from db.ingest.files import File
from db.ingest.forums import ForumThread, field
from db.ingest.tables import FileFormat
from db.schema.records import Post

_OF_POSTS = ("nr", "folders", "tags", "children")  # A course may have a history too.
# A post's `tags` are its folders and these.
_MARKS = (
    "student",
    "instructor-note",
    "instructor-question",
    "pin",
    "private",
    "unanswered",
    "poll",
)


def read(file: File, remark: Callable[[str], None]) -> list[Post] | None:
    objects = [found for found in forums.objects(file) if isinstance(found, dict)]
    posts = [field(found, "result", dict) or found for found in objects]
    if any("history" in post and not post.keys().isdisjoint(_OF_POSTS) for post in posts):
        return forums.posts(file, [_thread(post) for post in posts], remark)
    if any(post.keys() >= {"thread_id", "content"} for post in posts):
        return _downloaded(file, posts, remark)
    if any(found.keys() >= {"result", "error"} for found in objects):
        raise SourceError(f"{file.name}: holds an error from Piazza in place of a post")
    return None


def _downloaded(file: File, rows: list[dict], remark: Callable[[str], None]) -> list[Post]:
    """The download lists replies beside posts, and only a post has no parent."""
    opening = [row for row in rows if not row.get("parent_id")]
    threads = [_thread(row) for row in opening]
    if not any(thread.topics for thread in threads):
        raise SourceError(
            f"{file.name}: this Piazza download has {len(opening):,} posts but no folders, so "
            "it has no topics. Use an export from Piazza's API, or a table of tag and content"
        )
    if not any(row.keys() & {"status", "config"} for row in opening):
        remark(f"{file.name}: it does not mark private posts, so any that it has are used")
    return forums.posts(file, threads, remark)


def _thread(post: dict) -> ForumThread:
    latest = next(iter(field(post, "history", list)), post)
    marks = field(post, "tags", list)
    unmarked = [mark for mark in marks if mark not in _MARKS]
    folders = field(post, "folders", list) if "folders" in post else unmarked
    audience = field(field(post, "config", dict), "feed_groups", str)
    return ForumThread(
        topics=[folder for folder in folders if isinstance(folder, str)],
        title=html.unescape(field(latest, "subject", str)),
        body=_plain(field(latest, "content", str)),
        private=post.get("status") in ("private", "deleted")
        or "private" in marks
        or audience.startswith("instr_"),
        by_staff="instructor-note" in marks or "instructor-question" in marks,
    )


def _plain(markup: str) -> str:
    page = LexborHTMLParser(markup[: limits.CELL_CHARACTERS].encode(errors="replace"))
    page.strip_tags(["script", "style"])
    return " ".join(page.text(separator=" ").split())


FORMAT = FileFormat("Piazza posts", read)
