"""Timing two ways of doing one job, side by side."""

import statistics
import time
from collections.abc import Callable
from pathlib import Path

SHARED_DATA = Path(__file__).parents[2] / "shared" / "data"


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def side_by_side(
    name: str, ours: Callable[[], object], theirs: Callable[[], object], rounds: int = 5
) -> float:
    """Alternate the two, so that both meet the same machine. Prints medians; returns the ratio."""
    pairs = [(seconds(ours), seconds(theirs)) for _ in range(rounds)]
    return report(name, *(statistics.median(times) for times in zip(*pairs, strict=True)))


def report(name: str, ours: float, theirs: float) -> float:
    print(f"{name}: {duration(ours)} against {duration(theirs)}, {theirs / ours:.1f} times as fast")
    return theirs / ours


def duration(taken: float) -> str:
    return f"{taken:.1f} s" if taken >= 1 else f"{taken * 1000:.3g} ms"
