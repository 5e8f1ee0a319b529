"""Piazza's API export: an object for each post, bare or under `result`, alone or in a list."""

import html
from collections.abc import Callable

from selectolax.lexbor import LexborHTMLParser

from db import limits
from db.errors import SourceError
from db.schema.records import Post
from db.sources import forums
from db.sources.files import File
from db.sources.format import FileFormat
from db.sources.forums import Thread, field


def read(file: File, remark: Callable[[str], None]) -> list[Post] | None:
    objects = [found for found in forums.objects(file) if isinstance(found, dict)]
    posts = [field(found, "result", dict) or found for found in objects]
    if any("history" in post for post in posts):
        return forums.posts(file, [_thread(post) for post in posts], remark)
    if any(found.keys() >= {"result", "error"} for found in objects):
        raise SourceError(f"{file.name}: holds an error from Piazza in place of a post")
    return None


def _thread(post: dict) -> Thread:
    latest = next(iter(field(post, "history", list)), None)
    marks = field(post, "tags", list)
    audience = field(field(post, "config", dict), "feed_groups", str)
    return Thread(
        topics=[folder for folder in field(post, "folders", list) if isinstance(folder, str)],
        title=html.unescape(field(latest, "subject", str)),
        body=_plain(field(latest, "content", str)),
        private=post.get("status") in ("private", "deleted") or audience.startswith("instr_"),
        by_staff="instructor-note" in marks or "instructor-question" in marks,
    )


def _plain(markup: str) -> str:
    page = LexborHTMLParser(markup[: limits.CELL_CHARACTERS].encode(errors="replace"))
    page.strip_tags(["script", "style"])
    return " ".join(page.text(separator=" ").split())


FORMAT = FileFormat("Piazza posts", read)
