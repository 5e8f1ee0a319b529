"""The review that an edit replaced, for Undo. It is held only in memory, and not for long."""

import threading
from typing import Literal

from cachetools import TTLCache

from db.schema.state import ChatReview
from handlers.core.last_requests import HELD_MINUTES, MOST_HELD


class ReplacedReviews:
    """By the id of the review that took its place. Safe to share between threads."""

    def __init__(self) -> None:
        self._held: TTLCache[str, ChatReview] = TTLCache(MOST_HELD, HELD_MINUTES * 60)
        self._lock = threading.Lock()

    def hold(self, review_id: str, replaced: ChatReview) -> None:
        with self._lock:
            self._held[review_id] = replaced

    def take(self, review_id: str) -> ChatReview | None:
        with self._lock:
            return self._held.pop(review_id, None)

    def erase(self, column: Literal["user", "community"], value: str) -> None:
        with self._lock:
            self._held.expire()
            for key in [key for key, each in self._held.items() if getattr(each, column) == value]:
                self._held.pop(key, None)

    def expire(self) -> None:
        with self._lock:
            self._held.expire()
