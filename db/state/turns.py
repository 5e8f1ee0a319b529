"""A lock for each user and community, so that two changes to the same rows do not overlap.

A command reads, thinks and then writes. A transaction around all that would hold up everyone else.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal
from weakref import WeakValueDictionary

from db.errors import UserError

Scope = Literal["user", "community"]

PATIENCE_SECONDS = 10


class Turns:
    def __init__(self) -> None:
        self._locks: WeakValueDictionary[tuple[Scope, str], threading.Lock] = WeakValueDictionary()
        self._finding = threading.Lock()

    @contextmanager
    def taken(self, scope: Scope, owner: str) -> Iterator[None]:
        with self._finding:
            lock = self._locks.setdefault((scope, owner), threading.Lock())
        if not lock.acquire(timeout=PATIENCE_SECONDS):
            raise UserError("Another change is still being saved. Try again in a moment.")
        try:
            yield
        finally:
            lock.release()
