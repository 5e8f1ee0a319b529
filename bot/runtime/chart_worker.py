"""Charts are drawn in a worker, which starts with the first of them.

On a thread, matplotlib would hold the interpreter's lock so often that the event loop could miss
the platforms' deadlines.
"""

import asyncio
import logging
from concurrent.futures import Future, ThreadPoolExecutor

from cachetools import LRUCache

from db.worker import Worker, WorkerDied
from handlers.views.charts.specs import Chart

log = logging.getLogger(__name__)

MOST_WAITING = 8
MOST_KEPT = 128
PATIENCE_SECONDS = 6.0


class ChartWorker:
    def __init__(self) -> None:
        self.worker = Worker("charts")
        self._thread = ThreadPoolExecutor(1, "charts")
        self._drawings: LRUCache[Chart, Future[bytes | None]] = LRUCache(MOST_KEPT)
        self._waiting: list[Future[bytes | None]] = []

    async def draw(self, chart: Chart | None) -> bytes | None:
        """The PNG, or None: in a rush a reply goes without its chart rather than wait long."""
        if chart is None:
            return None
        if chart not in self._drawings:
            self._waiting = [drawing for drawing in self._waiting if not drawing.done()]
            if len(self._waiting) >= MOST_WAITING:
                return None
            self._drawings[chart] = self._thread.submit(self._draw, chart)
            self._waiting.append(self._drawings[chart])
        drawn = asyncio.wrap_future(self._drawings[chart])
        await asyncio.wait([drawn], timeout=PATIENCE_SECONDS)
        if drawn.done() and drawn.result() is None:
            self._drawings.pop(chart, None)  # So that the next request tries again.
        return drawn.result() if drawn.done() else None

    def _draw(self, chart: Chart) -> bytes | None:
        try:
            return self.worker.call(_render, chart)
        except WorkerDied:
            log.warning("The process that draws charts stopped. The next chart starts another.")
        except Exception:
            log.exception("A chart could not be drawn")
        return None


def _render(chart: Chart) -> bytes:
    from handlers.views.charts.drawing import render  # Only the worker loads matplotlib.

    return render(chart)


charts = ChartWorker()
