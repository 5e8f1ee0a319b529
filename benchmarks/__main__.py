"""Every benchmark, one after another: `make bench`. It takes most of an hour.

python -m benchmarks [PART...]     Parts: models demo harvard ucsd illinois tenfold
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks import campuses, chat, command_line, load, polarity, replies, reviews, timetable
from benchmarks.timing import SHARED_DATA, report
from db.folder import Folder

PARTS = ("models", "demo", "harvard", "ucsd", "illinois", "tenfold")
MODELS = (
    "pages",
    "reading",
    "tagger",
    "few_examples",
    "highlights",
    "screen",
    "recommender",
    "fits",
    "reviews",
)


def alone(name: str, *arguments: object) -> None:
    """In a process of its own, so that the memory it reports is its own."""
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}", *map(str, arguments)], check=True)


def campus(name: str, folder: Folder) -> dict[str, float]:
    """Time everything on one campus. Returns the seconds of its builds and of each reply."""
    held_back = getattr(campuses, name)(folder)
    builds = {"first build": command_line.first_build(folder)}
    reviews.batch_time(folder, builds["first build"])
    if held_back:
        adding = command_line.one_more_term(folder, held_back)
        report("one more term, beside the first build", adding, builds["first build"])
    if name == "harvard":
        later = command_line.later_full_build(folder)
        report("  beside the classic fit", later, polarity.classic_fit(folder))
    if name != "demo":
        campuses.add_tagger(folder)
        command_line.coursebot(folder, "build")
    command_line.other_commands(folder)
    times = replies.measure(folder, with_charts=name == "harvard")
    chat.measure(folder.root, rounds=10)
    if name == "ucsd":
        timetable.measure(folder)
    if name == "harvard":
        load.measure(folder.root)
        alone("messages", folder.root)
        alone("questions", folder.root)
    return builds | times


def main(parts: tuple[str, ...]) -> None:
    if not SHARED_DATA.is_dir():
        sys.exit("The benchmarks need the published data sets in ../shared/data.")
    times = {}
    with tempfile.TemporaryDirectory() as scratch:
        for part in parts:
            print(f"\n== {part}", flush=True)
            if part == "models":
                command_line.setting_up()
                for name in MODELS:
                    alone(name)
            else:
                times[part] = campus(part, Folder(Path(scratch, part)))
    if {"harvard", "tenfold"} <= times.keys():
        for what, taken in times["tenfold"].items():
            print(f"ten times the data, {what}: {taken / times['harvard'][what]:.1f} times as long")


if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(PARTS):
        sys.exit(f"No such part: {', '.join(unknown)}. The parts are {', '.join(PARTS)}.")
    main(tuple(sys.argv[1:]) or PARTS)
