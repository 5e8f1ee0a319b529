"""`add` and a first `build` of each real file, with no encoder, each as a whole process.

python -m benchmarks.builds [TEXT...]     Only the files with such a text in their paths.
"""

import json
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from benchmarks.command_line import run
from benchmarks.timing import SHARED_DATA
from db.folder import Folder

LARGE = 10_000  # Rows. In a smaller file, the costs that every build has would hide its own.
# What `add` asks about, beyond the options in facts.json.
ANSWERS = {
    "registrars/penn/course_evals.csv": ["--column", "StudentNumber=responded"],
    "campuses/minnesota/Spr15-Fa19.csv": ["--scale", "1-6"],
}


class Timing(NamedTuple):
    name: str
    rows: int
    adding: float
    building: float

    @property
    def seconds(self) -> float:
        return self.adding + self.building

    @property
    def milliseconds_a_row(self) -> float:
        return 1000 * self.seconds / self.rows


def real_files() -> dict[str, list[str]]:
    """Each path in the shared data, with its options. A folder of terms counts as one file."""
    facts = json.loads((SHARED_DATA / "registrars/facts.json").read_text())
    options = {f"registrars/{entry['file']}": entry["options"] for entry in facts}
    for path in sorted(SHARED_DATA.glob("campuses/*/*")):
        options[str(path.relative_to(SHARED_DATA))] = []
    return {name: own + ANSWERS.get(name, []) for name, own in options.items()}


def measure(name: str, options: list[str]) -> Timing:
    with tempfile.TemporaryDirectory() as data, tempfile.TemporaryDirectory() as numba_cache:
        Folder(Path(data)).config.write_text("encoder: none\n")
        coursebot = ["-m", "bot", "--data", data]
        add = [sys.executable, *coursebot, "add", str(SHARED_DATA / name), *options]
        start = time.perf_counter()
        added = subprocess.run(add, stdin=subprocess.DEVNULL, capture_output=True, text=True)
        adding = time.perf_counter() - start
        if added.returncode:
            raise RuntimeError(added.stderr)
        building, _ = run(*coursebot, "build", NUMBA_CACHE_DIR=numba_cache)
    counts = re.findall(r" is [^:]+: ([\d,]+) rows?\b", added.stdout + added.stderr)
    return Timing(name, sum(int(count.replace(",", "")) for count in counts), adding, building)


def summarise(timings: list[Timing]) -> None:
    slowest = max(timings, key=lambda timing: timing.seconds)
    print(f"The slowest of {len(timings)}: {slowest.name}, {slowest.seconds:.1f} s")
    if large := [timing for timing in timings if timing.rows >= LARGE]:
        median = statistics.median(timing.milliseconds_a_row for timing in large)
        worst = max(large, key=lambda timing: timing.milliseconds_a_row)
        print(
            f"Among the {len(large)} large files, of {LARGE:,} rows or more, the median is "
            f"{median:.2f} ms a row. The worst is {worst.name}, at "
            f"{worst.milliseconds_a_row / median:.1f} times that."
        )


def main(texts: list[str]) -> None:
    files = real_files()
    if not (names := [name for name in files if any(text in name for text in texts or [""])]):
        sys.exit(f"No such file. They are {', '.join(files)}.")
    print("Numba's cache is empty for each build, as on a new machine, so compiling is counted.")
    print("Python's own bytecode is left as it is. Times are by the clock; rows are as `add` says.")
    print(f"{'rows':>7} {'add':>5} {'build':>6} {'seconds':>8} {'ms a row':>9}")
    timings = []
    for name in names:
        timings.append(found := measure(name, files[name]))
        print(
            f"{found.rows:7,} {found.adding:5.1f} {found.building:6.1f} {found.seconds:8.1f} "
            f"{found.milliseconds_a_row:9.2f}  {name}",
            flush=True,
        )
    summarise(timings)


if __name__ == "__main__":
    main(sys.argv[1:])
