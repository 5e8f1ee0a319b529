"""Replies beside pandas, and charts beside seaborn: python -m benchmarks.replies DATA_FOLDER"""

import shutil
import sys
import tempfile
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np

from benchmarks.dashboard import Dashboard, seaborn_png
from benchmarks.script import Script, typed
from benchmarks.timing import duration, report, seconds
from db.folder import Folder
from handlers.views.charts.drawing import render
from tests.support import asker_of

ROUNDS, WARM_UP = 100, 10
CHARTS = 6


def measure(data: Folder, with_charts: bool = True) -> dict[str, float]:
    """Print the comparisons, and return the median time of each text reply."""
    with tempfile.TemporaryDirectory() as scratch:
        copy = shutil.copytree(
            data.root, Path(scratch, "data"), ignore=shutil.ignore_patterns("state.db*")
        )
        return _measure(Folder(copy), with_charts)


def _measure(folder: Folder, with_charts: bool) -> dict[str, float]:
    ask, dashboard, script, medians = asker_of(folder), Dashboard(folder), Script(folder), {}
    rounds = [script.look_ups() for _ in range(WARM_UP + ROUNDS)]
    for use in rounds[0]:
        # Each round is a student of its own, whose plan and rating the later commands find.
        uses = [partial(ask, typed(use, each[use]), user=str(n)) for n, each in enumerate(rounds)]
        first = [each() for each in uses[:WARM_UP]]
        if all(reply.failed for reply in first) and "miss" not in use:
            print(f"/{use}: this campus has no data for it")
            continue
        ours = list(map(seconds, uses[WARM_UP:]))
        medians[use] = median(ours)
        print(f"/{use}: median {duration(median(ours))}, p99 {duration(np.percentile(ours, 99))}")
        if answer := dashboard.answers.get(use):
            theirs = [seconds(partial(answer, **each[use])) for each in rounds[WARM_UP:]]
            report("  beside pandas", median(ours), median(theirs))
        charts = [*filter(None, dict.fromkeys(reply.chart for reply in first))][:CHARTS]
        if with_charts and charts and use != "path":  # seaborn draws no diagrams.
            pairs = [
                (seconds(partial(render, c)), seconds(partial(seaborn_png, c))) for c in charts
            ]
            report("  its chart, beside seaborn", *map(median, zip(*pairs, strict=True)))
    return medians


if __name__ == "__main__":
    measure(Folder(Path(sys.argv[1])), with_charts="--text" not in sys.argv)
