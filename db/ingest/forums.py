"""What the readers of Piazza's and Ed's JSON exports share."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from db import limits
from db.errors import SourceError
from db.ingest import cells
from db.ingest.files import File
from db.schema.records import Post


class ForumThread(NamedTuple):
    """A thread's opening post. Replies and names are never read."""

    topics: Sequence[str]
    title: str
    body: str
    private: bool
    by_staff: bool


def objects(file: File) -> list[Any]:
    """The top-level values of a JSON file, one or a list; none if the file is something else."""
    return file.json if isinstance(file.json, list) else [file.json] if file.json else []


def field(holder: object, name: str, kind: type) -> Any:
    """A value of the expected type, or else an empty one: exports are full of nulls."""
    value = holder.get(name) if isinstance(holder, dict) else None
    return value if isinstance(value, kind) else kind()


def posts(file: File, threads: Sequence[ForumThread], remark: Callable[[str], None]) -> list[Post]:
    public = [thread for thread in threads if not thread.private]
    found = [_posts(thread) for thread in public]
    left_out = {"private": len(threads) - len(public), "empty or unfiled": found.count([])}
    reasons = " and ".join(f"{count:,} {why}" for why, count in left_out.items() if count)
    if public and not any(found):
        raise SourceError(f"{file.name}: no post has both a topic and some text")
    if reasons:
        remark(f"{file.name}: posts left out: {reasons}")
    return [post for filed in found for post in filed]


def _posts(thread: ForumThread) -> list[Post]:
    content = cells.prose(_valid(f"{thread.title}\n{thread.body}"))[: limits.CELL_CHARACTERS]
    topics = dict.fromkeys(cells.line(_valid(topic)) for topic in thread.topics)
    role = "instructor" if thread.by_staff else "student"
    return [Post(topic, content, role) for topic in topics if topic and content]


def _valid(text: str) -> str:
    """JSON can spell half of a surrogate pair, which no UTF-8 store accepts."""
    return text.encode(errors="replace").decode()
