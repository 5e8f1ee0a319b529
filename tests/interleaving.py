"""Forcing two pieces of work to overlap."""

import threading
from concurrent.futures import ThreadPoolExecutor, wait

from db.state.store import State
from tests.simulators.chat import PATIENCE_SECONDS

OVERTAKING_SECONDS = 0.5


class Pause:
    """Holds the next call of a function, by default the next write, until the block ends."""

    def __init__(self, monkeypatch, owner=State, name="transaction"):
        self.reached, self._resumed = threading.Event(), threading.Event()
        original = getattr(owner, name)

        def paused(*arguments, **options):
            if not self.reached.is_set():
                self.reached.set()
                assert self._resumed.wait(PATIENCE_SECONDS)
            return original(*arguments, **options)

        monkeypatch.setattr(owner, name, paused)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._resumed.set()


def overlapped(pause, first, second):
    """Run `second` while `first` is paused, unless it waits for that. Returns both results."""
    with ThreadPoolExecutor(2) as threads:
        with pause:
            slow = threads.submit(first)
            assert pause.reached.wait(PATIENCE_SECONDS)
            wait([quick := threads.submit(second)], OVERTAKING_SECONDS)
        return slow.result(), quick.result()
