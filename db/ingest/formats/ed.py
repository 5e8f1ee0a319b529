"""Ed Discussion's threads, from its export or its API. A thread's category is its tag."""

from collections.abc import Callable

from db.ingest import forums
from db.ingest.files import File
from db.ingest.forums import ForumThread, field
from db.ingest.tables import FileFormat
from db.schema.records import Post

_OF_THREADS = ("text", "document", "subcategory", "private", "is_private")
_STAFF = ("admin", "staff", "tutor", "mentor")


def read(file: File, remark: Callable[[str], None]) -> list[Post] | None:
    # The API wraps a thread or a list of them, and may list their authors apart.
    objects = forums.objects(file)
    users = {field(user, "id", int): user for o in objects for user in field(o, "users", list)}
    wrapped = (field(o, "threads", list) or [field(o, "thread", dict) or o] for o in objects)
    threads = [thread for found in wrapped for thread in found if isinstance(thread, dict)]
    if not any(map(_is_thread, threads)):
        return None
    return forums.posts(file, [_thread(thread, users) for thread in threads], remark)


def _is_thread(found: dict) -> bool:
    """A course may have a category and a title too."""
    return found.keys() >= {"category", "title"} and not found.keys().isdisjoint(_OF_THREADS)


def _thread(thread: dict, users: dict[int, dict]) -> ForumThread:
    author = field(thread, "user", dict) or users.get(field(thread, "user_id", int))
    levels = (field(thread, level, str).strip() for level in ("category", "subcategory"))
    return ForumThread(
        topics=["/".join(filter(None, levels))],
        title=field(thread, "title", str),
        body=field(thread, "text", str) or field(thread, "document", str),
        private=any(map(thread.get, ("private", "is_private", "deleted_at"))),
        by_staff=(field(author, "course_role", str) or field(author, "role", str)) in _STAFF,
    )


FORMAT = FileFormat("Ed threads", read)
