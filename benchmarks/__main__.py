"""Every figure of docs/performance.md, one after another: `make bench`.

python -m benchmarks [PART...]     Parts: reading files demo harvard illinois ucsd unseen
"""

import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from benchmarks import (
    campuses,
    chat,
    command_line,
    load,
    polarity,
    replies,
    reviews,
    tagger,
    timetable,
)
from benchmarks.timing import SHARED_DATA, duration, report
from db.folder import Folder

LOWER_RATES = (50, 25)  # Tried in turn, until one meets every target.


def alone(name: str) -> None:
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)


def builds(folder: Folder, add_files: Callable[[Folder], list[Path]]) -> float:
    held_back = add_files(folder)
    first = command_line.first_build(folder)
    if held_back:
        adding = command_line.one_more_term(folder, held_back)
        print(f"one more term: {duration(adding)}, {adding / first:.2f} of the first build")
    reviews.batch_time(folder, first)
    return first


def interfaces(folder: Folder, with_charts: bool = False) -> dict[str, float]:
    """Every command in a terminal, in process and in both chats. Returns the times in process."""
    command_line.other_commands(folder)
    times = replies.measure(folder, with_charts)
    chat.measure(folder.root, rounds=7)
    return times


def reading(_: Folder) -> None:
    alone("reading")
    alone("pages")


def files(_: Folder) -> None:
    alone("builds")


def demo(folder: Folder) -> None:
    builds(folder, campuses.demo)


def harvard(folder: Folder) -> None:
    builds(folder, campuses.harvard)
    folder.answers.unlink()  # As after an upgrade: every stage runs, but the vectors are at hand.
    full, _ = command_line.coursebot(folder, "build")
    report("a later full build, beside the classic fit", full, polarity.classic_fit(folder))
    campuses.add_tagger(folder)
    command_line.coursebot(folder, "build")
    tagger.speed(folder)
    interfaces(folder, with_charts=True)
    for rate in (load.RATE, *LOWER_RATES):
        print(f"-- {rate} commands and {rate} messages a second")
        if load.measure(folder.root, rate=rate).meets_targets:
            break


def illinois(folder: Folder) -> None:
    builds(folder, campuses.illinois)


def ucsd(folder: Folder) -> None:
    builds(folder, campuses.ucsd)
    replies.measure(folder, with_charts=False)
    timetable.measure(folder)


def unseen(folder: Folder) -> None:
    """A campus on which no reply's speed was tuned, and the same at ten times its size."""
    times = {}
    for copies in (1, 10):
        print(f"-- {copies} times its size")
        own = Folder(folder.root / str(copies))
        campuses.illinois_lately(own, copies)
        times[copies] = {"first build": command_line.first_build(own)} | interfaces(own)
    for what, taken in times[10].items():
        print(f"ten times the data, {what}: {taken / times[1][what]:.1f} times as long")


PARTS = {part.__name__: part for part in (reading, files, demo, harvard, illinois, ucsd, unseen)}


def main(names: list[str]) -> None:
    if unknown := set(names) - set(PARTS):
        sys.exit(f"No such part: {', '.join(unknown)}. The parts are {', '.join(PARTS)}.")
    if not SHARED_DATA.is_dir():
        sys.exit("The benchmarks need the published data sets in ../shared/data.")
    for name in names or PARTS:
        print(f"\n== {name}")
        with tempfile.TemporaryDirectory() as scratch:
            PARTS[name](Folder(Path(scratch, name)))


if __name__ == "__main__":
    main(sys.argv[1:])
