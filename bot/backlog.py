"""A bounded queue for work that a platform's rate limit can hold back."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from weakref import WeakValueDictionary

from db.errors import UserError
from db.state.erasures import work_begins

log = logging.getLogger(__name__)


class Backlog:
    """Jobs in one lane run in order, and a lane that is held back delays no other."""

    def __init__(self, contents: str, limit: int) -> None:
        self.tasks: set[asyncio.Task[bool]] = set()
        self._contents = contents
        self._limit = limit
        self._lanes: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    @property
    def is_full(self) -> bool:
        return len(self.tasks) >= self._limit

    def add(self, lane: str, job: Callable[[], Awaitable[object]]) -> asyncio.Task[bool] | None:
        """The task says whether the job succeeded. There is none if the queue is full."""
        if self.is_full:
            log.warning("%s %s are waiting, so new ones are dropped.", self._limit, self._contents)
            return None
        turn = self._lanes.setdefault(lane, asyncio.Lock())
        with work_begins():
            task = asyncio.create_task(self._run(turn, job))
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)
        return task

    async def _run(self, turn: asyncio.Lock, job: Callable[[], Awaitable[object]]) -> bool:
        try:
            async with turn:
                await job()
        except UserError as error:
            log.warning("%s", error)
        except Exception:
            log.exception("One of the %s failed", self._contents)
        else:
            return True
        return False
