"""Each person's last request, so that "who teaches it" can follow it. It is held only in memory."""

import threading
import time
from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from cachetools import TTLCache

from db.state.erasures import began_before
from handlers.core.request import Asker

HELD_MINUTES = 5
MOST_HELD = 5_000


class LastRequest(NamedTuple):
    intent: str = "overview"
    text: str = ""
    courses: tuple[str, ...] = ()  # Handles, as are the people.
    people: tuple[str, ...] = ()
    department: str = ""


class _Key(NamedTuple):
    community: str
    user: str
    is_public: bool


def erase_from(held: TTLCache[Any, Any], column: Literal["user", "community"], value: str) -> None:
    """Drop a person's or a community's entries from a cache whose keys have those fields."""
    held.expire()
    for key in [key for key in held if getattr(key, column) == value]:
        held.pop(key, None)


class LastRequests:
    """Safe to share between threads."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._held: TTLCache[_Key, LastRequest] = TTLCache(MOST_HELD, HELD_MINUTES * 60, clock)
        self._erased: TTLCache[str, float] = TTLCache(MOST_HELD, HELD_MINUTES * 60, clock)
        self._lock = threading.Lock()

    def of(self, asker: Asker, is_public: bool) -> LastRequest | None:
        with self._lock:
            return self._held.get(_Key(asker.community, asker.user, is_public))

    def hold(self, asker: Asker, is_public: bool, request: LastRequest) -> None:
        with self._lock:
            erasures = map(self._erased.get, (asker.community, asker.user))
            if not any(map(began_before, erasures)):
                self._held[_Key(asker.community, asker.user, is_public)] = request

    def erase(self, column: Literal["user", "community"], value: str) -> None:
        with self._lock:
            self._erased[value] = time.monotonic()
            erase_from(self._held, column, value)

    def expire(self) -> None:
        """Without this, an old request would stay in memory until someone made a new one."""
        with self._lock:
            self._held.expire()
            self._erased.expire()
