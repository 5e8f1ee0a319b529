"""Ed Discussion's export of threads. A thread's category is its tag."""

from collections.abc import Callable

from db.schema.records import Post
from db.sources import forums
from db.sources.files import File
from db.sources.format import FileFormat
from db.sources.forums import Thread, field


def read(file: File, remark: Callable[[str], None]) -> list[Post] | None:
    threads = [found for found in forums.objects(file) if isinstance(found, dict)]
    if not any(thread.keys() >= {"category", "title"} for thread in threads):
        return None
    return forums.posts(file, [_thread(thread) for thread in threads], remark)


def _thread(thread: dict) -> Thread:
    return Thread(
        topics=[field(thread, "category", str)],
        title=field(thread, "title", str),
        body=field(thread, "text", str),
        private=bool(thread.get("private") or thread.get("is_private")),
        by_staff=field(field(thread, "user", dict), "role", str) in ("admin", "staff", "tutor"),
    )


FORMAT = FileFormat("Ed threads", read)
