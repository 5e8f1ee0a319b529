"""Charts are drawn in a helper process.

On a thread, matplotlib would hold the interpreter's lock so often that the event loop could miss
the platforms' deadlines. The helper starts with the first chart, yields the processor to the bot,
and ends when its pipe closes, however the bot ends.
"""

import asyncio
import atexit
import logging
import os
import pickle
import signal
import subprocess
import sys
import traceback
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from cachetools import LRUCache

from bot.logs import TOKENS
from handlers.charts.specs import Chart

log = logging.getLogger(__name__)

MOST_WAITING = 8
PATIENCE_SECONDS = 6.0


class Studio:
    def __init__(self) -> None:
        self._helper: Any = None
        self._courier = ThreadPoolExecutor(1, "studio")
        self._orders: LRUCache[Chart, Future[bytes | None]] = LRUCache(128)
        self._waiting: list[Future[bytes | None]] = []
        atexit.register(self._dismiss)

    async def draw(self, chart: Chart | None) -> bytes | None:
        """The PNG, or None: in a rush a reply goes without its chart rather than wait long."""
        if chart is None:
            return None
        if chart not in self._orders:
            self._waiting = [order for order in self._waiting if not order.done()]
            if len(self._waiting) >= MOST_WAITING:
                return None
            self._orders[chart] = self._courier.submit(self._fetch, chart)
            self._waiting.append(self._orders[chart])
        drawn = asyncio.wrap_future(self._orders[chart])
        await asyncio.wait([drawn], timeout=PATIENCE_SECONDS)
        if drawn.done() and drawn.result() is None:
            self._orders.pop(chart, None)  # The next request may have better luck.
        return drawn.result() if drawn.done() else None

    def _fetch(self, chart: Chart) -> bytes | None:
        try:
            self._helper = self._helper or _start()
            pickle.dump(chart, self._helper.stdin)
            self._helper.stdin.flush()
            answer = pickle.load(self._helper.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            log.warning("The process that draws charts stopped. The next chart starts another.")
            self._dismiss()
            return None
        if isinstance(answer, str):
            log.error("A chart could not be drawn:\n%s", answer)
            return None
        return answer

    def _dismiss(self) -> None:
        helper, self._helper = self._helper, None
        if helper:
            with suppress(OSError), helper:
                helper.kill()


def _start() -> subprocess.Popen[bytes]:
    environment = {name: value for name, value in os.environ.items() if name not in TOKENS}
    command = [sys.executable, "-P", "-m", __name__]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment)


def _work() -> None:
    os.nice(10)
    for number in (signal.SIGINT, signal.SIGTERM):  # Replies under way still want their charts.
        signal.signal(number, signal.SIG_IGN)
    from handlers.charts.drawing import render

    orders, results, sys.stdout = sys.stdin.buffer, sys.stdout.buffer, sys.stderr
    with suppress(EOFError, BrokenPipeError):
        while chart := pickle.load(orders):
            try:
                pickle.dump(render(chart), results)
            except Exception:
                pickle.dump(traceback.format_exc(), results)
            results.flush()


studio = Studio()

if __name__ == "__main__":
    _work()
