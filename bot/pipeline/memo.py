"""Spares a stage the part of its work that the last build did too."""

import hashlib
import json
from collections.abc import Callable
from typing import Any

from bot.pipeline.software import software_digest


class Memo:
    """Calls a pure function, unless the last build did with the same arguments.

    Arguments are compared by their repr, and results pass through JSON. Only this build's calls
    are kept, so nothing outlives its source.
    """

    def __init__(self, earlier: dict[str, str]) -> None:
        self._earlier = earlier
        self.results: dict[str, str] = {}

    def __call__(self, function: Callable[..., Any], *arguments: Any) -> Any:
        described = repr((software_digest(), function.__qualname__, arguments))
        call = hashlib.sha256(described.encode()).hexdigest()
        self.results[call] = self._earlier.get(call) or json.dumps(function(*arguments))
        return json.loads(self.results[call])
