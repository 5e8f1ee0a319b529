"""Keeps work that was under way at an erasure from writing any of it back.

Work notes when it began. A trigger on every table refuses a new row whose community, user, tagger,
channel or message has been erased since then, and any row of a community that has removed the bot.
This is kept in memory alone: no work outlives the process, and state.db must keep no erased id.
"""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Literal, get_args

from cachetools import LRUCache

from db.errors import UserError
from db.schema.row import columns_of
from db.schema.state import STATE_TABLES

Owner = Literal["community", "user", "tagger", "channel", "message"]

MOST_REMEMBERED = 20_000  # Far more than are erased during the longest training.

_began: ContextVar[float | None] = ContextVar("began", default=None)


class Erased(UserError):
    def __init__(self) -> None:
        super().__init__("What this is about was erased meanwhile, so nothing was saved.")


@contextmanager
def work_begins() -> Iterator[None]:
    """Tasks that are started within are part of the same work, and so is a nested block."""
    token = _began.set(_began.get() or time.monotonic())
    try:
        yield
    finally:
        _began.reset(token)


def began_before(moment: float | None) -> bool:
    """Whether the work in hand did. `moment` is from `time.monotonic`."""
    began = _began.get()
    return began is not None and moment is not None and began <= moment


class Erasures:
    def __init__(self) -> None:
        self.departed: set[str] = set()  # Communities that have removed the bot.
        # Used only under the lock that writes take.
        self._times: LRUCache[tuple[str, str], float] = LRUCache(MOST_REMEMBERED)

    def note(self, column: Owner, value: str) -> None:
        self._times[column, value] = time.monotonic()

    def guard(self, connection: sqlite3.Connection) -> None:
        """Temporary triggers belong to the connection, and leave the file as it is."""
        connection.create_function("is_erased", 2, self._is_erased)
        for row in STATE_TABLES:
            owners = [column.name for column in columns_of(row) if column.name in get_args(Owner)]
            is_late = " OR ".join(f"is_erased('{owner}', NEW.{owner})" for owner in owners)
            connection.execute(
                f"""CREATE TEMP TRIGGER IF NOT EXISTS guard_{row.table.name}
                    BEFORE INSERT ON main.{row.table.name} WHEN {is_late}
                    BEGIN SELECT RAISE(ABORT, 'erased'); END"""
            )

    def _is_erased(self, column: str, value: str) -> bool:
        if column == "community" and value in self.departed:
            return True
        return began_before(self._times.get((column, value)))
