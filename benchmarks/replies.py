"""Replies beside pandas, and charts beside seaborn: python -m benchmarks.replies DATA_FOLDER"""

import random
import sys
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np

from benchmarks.dashboard import Dashboard, seaborn_png
from benchmarks.timing import duration, report, seconds
from db.answers.store import Answers
from db.folder import Folder
from handlers.charts.drawing import render
from tests.support import asker_of

ROUNDS = 100
CHARTS = 8


def arguments(answers: Answers) -> dict[str, list[str]]:
    """Things to ask each command, drawn at random from the campus."""
    chance = random.Random(0)

    def drawn(sql: str) -> list[str]:
        return [str(value) for value in chance.choices(answers.column(sql), k=ROUNDS)]

    codes = partial(drawn, "SELECT code FROM courses JOIN workload USING (course_id)")
    departments = partial(drawn, "SELECT department FROM offerings WHERE department != ''")
    lists = [",".join(four) for four in zip(codes(), codes(), codes(), codes(), strict=True)]
    return {
        "course": codes(),
        "polarity": codes(),
        "gems": departments(),
        "department": departments(),
        "overview": drawn("SELECT DISTINCT year FROM offerings"),
        "instructor": drawn("SELECT label FROM people"),
        "compare": lists,
        "plan": lists,
        "instructors": codes(),
        "history": codes(),
        "breakdown": codes(),
        "cloud": drawn("SELECT code FROM courses JOIN cloud_words USING (course_id)"),
        "recommend": drawn("SELECT title FROM courses WHERE title != ''"),
        "course zq": drawn("SELECT title FROM courses WHERE title != ''"),  # A near miss.
    }


def measure(folder: Folder, with_charts: bool = True) -> dict[str, float]:
    """Print the comparisons, and return the median time of each text reply."""
    ask, dashboard, medians = asker_of(folder), Dashboard(folder), {}
    for name, given in arguments(Answers(folder.answers)).items():
        charts = dict.fromkeys(ask(f"/{name} {text}").chart for text in given[:30])
        ours = [seconds(partial(ask, f"/{name} {text}")) for text in given]
        medians[name] = median(ours)
        print(f"/{name}: median {duration(median(ours))}, p99 {duration(np.percentile(ours, 99))}")
        if hasattr(dashboard, name):
            theirs = [seconds(partial(getattr(dashboard, name), text)) for text in given]
            report("  beside pandas", median(ours), median(theirs))
        if with_charts and (drawn := list(filter(None, charts))[:CHARTS]):
            pairs = [(seconds(partial(render, c)), seconds(partial(seaborn_png, c))) for c in drawn]
            report("  its chart, beside seaborn", *map(median, zip(*pairs, strict=True)))
    return medians


if __name__ == "__main__":
    measure(Folder(Path(sys.argv[1])))
