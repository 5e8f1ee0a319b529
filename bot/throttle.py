"""A limit on how often one person may ask."""

import time
from collections import Counter


class Throttle:
    """Counts requests in each minute of the clock, so that memory holds one minute's users."""

    def __init__(self) -> None:
        self._minute = 0
        self._counts: Counter[str] = Counter()

    def allows(self, user: str, per_minute: int) -> bool:
        if (minute := int(time.monotonic() // 60)) != self._minute:
            self._minute, self._counts = minute, Counter()
        self._counts[user] += 1
        return self._counts[user] <= per_minute
