"""Threads for the event loop to hand work to."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextvars import copy_context
from typing import Any

# Nearly all work is done within this. SQLite gives up the interpreter's lock for every row, so a
# thread that has to win it back from a busy loop each time takes many times as long.
LOOP_PAUSE_SECONDS = 0.005


class Threads:
    def __init__(self, count: int, name: str) -> None:
        self._pool = ThreadPoolExecutor(count, name)
        self._turns = asyncio.Semaphore(count)

    async def run[T](self, work: Callable[..., T], *arguments: Any) -> T:
        """As the work starts, the loop stands still for a moment to let it finish."""
        async with self._turns:
            future = self._pool.submit(copy_context().run, work, *arguments)
            if wait([future], LOOP_PAUSE_SECONDS).done:
                return future.result()
            return await asyncio.wrap_future(future)
