"""Builds and every other command, each as a whole process, start-up included."""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

from benchmarks.script import Script, typed
from benchmarks.timing import SHARED_DATA, duration
from db.answers import exports
from db.folder import Folder
from db.limits import MEGABYTE


def run(*command: object, weigh: bool = False, **environment: str) -> tuple[float, float]:
    """Seconds taken and, if weighed, the most megabytes that it and its helpers held at once."""
    start = time.perf_counter()
    with tempfile.TemporaryFile("w+") as log:
        child = subprocess.Popen(
            [sys.executable, *map(str, command)],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=log,
            env=os.environ | environment,
        )
        peak = 0
        while weigh and child.poll() is None:
            with suppress(psutil.Error):
                family = [parent := psutil.Process(child.pid), *parent.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
            time.sleep(0.2)
        if child.wait():
            log.seek(0)
            raise RuntimeError(log.read())
    return time.perf_counter() - start, peak / MEGABYTE


def coursebot(folder: Folder, *arguments: object) -> tuple[float, float]:
    return run("-m", "bot", "--data", folder.root, *arguments)


def first_build(folder: Folder) -> float:
    """With an empty compiler cache, as on a new machine."""
    with tempfile.TemporaryDirectory() as cache:
        build = ("-m", "bot", "--data", folder.root, "build")
        taken, megabytes = run(*build, weigh=True, NUMBA_CACHE_DIR=cache)
    print(f"first build: {duration(taken)}, {megabytes:,.0f} MB at most")
    return taken


def one_more_term(folder: Folder, files: list[Path]) -> float:
    return coursebot(folder, "add", *files)[0] + coursebot(folder, "build")[0]


def other_commands(folder: Folder) -> None:
    def show(name: str, *arguments: object) -> None:
        print(f"{name}: {duration(coursebot(folder, *arguments)[0])}")

    script = Script(folder)
    print(f"importing pandas and scikit-learn: {duration(run('-c', 'import pandas, sklearn')[0])}")
    show("build, nothing changed", "build")
    for use, options in script.look_ups().items():
        show(f"ask /{use}", "ask", typed(use, options))
    show("build, a new chat rating", "build")
    for table in [*exports.QUERIES, "recommendations"]:
        show(f"export {table}", "export", table)
    posts, questions = SHARED_DATA / "piazza/sp16_projects_exam.csv", SHARED_DATA / "questions"
    if script.has_tagger:
        show(f"tag {posts.name}", "tag", script.tagger, posts)
    show("hints repeats.csv", "hints", questions / "repeats.csv")
    with tempfile.TemporaryDirectory() as scratch:
        show("sources", "sources")
        show("backup", "backup", Path(scratch, "backup.zip"))
