"""Builds and every other command, each as a whole process, start-up included."""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from statistics import median

import psutil

from benchmarks.timing import SHARED_DATA, duration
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


def full_build(folder: Folder) -> float:
    """With empty compiler caches, as on a new machine."""
    with tempfile.TemporaryDirectory() as cache:
        cold = {"PYTENSOR_FLAGS": f"base_compiledir={cache}", "NUMBA_CACHE_DIR": cache}
        taken, megabytes = run("-m", "bot", "--data", folder.root, "build", weigh=True, **cold)
    print(f"full build: {duration(taken)}, {megabytes:,.0f} MB at most")
    return taken


def other_commands(folder: Folder, tagger: str, posts: Path) -> None:
    def show(name: str, *arguments: object, rounds: int = 3) -> None:
        print(
            f"{name}: {duration(median(coursebot(folder, *arguments)[0] for _ in range(rounds)))}"
        )

    importing = median(run("-c", "import pandas, sklearn")[0] for _ in range(3))
    print(f"importing pandas and scikit-learn: {duration(importing)}")
    show("build, nothing changed", "build")
    for stars in (3, 5):
        coursebot(folder, "ask", f"/rate CS124 {stars}")
        show("build, a new chat rating", "build", rounds=1)
    show("ask /course", "ask", "/course CS124")
    show("ask /recommend", "ask", "/recommend easy music")
    show("ask /department, with its chart", "ask", "/department CS", rounds=1)
    show("chat", "chat")
    for table in ("offerings", "courses", "instructors", "fits", "highlights", "recommendations"):
        show(f"export {table}", "export", table, rounds=1)
    show(f"tag {posts.name}", "tag", tagger, posts, rounds=1)
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "rows.csv").write_text("comment\n" + "A fine course if long.\n" * 1000)
        show("stars, 1,000 comments", "stars", Path(scratch, "rows.csv"), rounds=1)
        show("sources", "sources", rounds=1)
        show("backup", "backup", Path(scratch, "backup.zip"), rounds=1)


def setting_up() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Folder(Path(scratch))
        print(f"init: {duration(coursebot(folder, 'init')[0])}")
        print(f"add qguide: {duration(coursebot(folder, 'add', SHARED_DATA / 'qguide')[0])}")
