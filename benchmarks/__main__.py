"""Every benchmark, one after another: `make bench`. It takes most of an hour.

python -m benchmarks [PART...]     Parts: models demo real tenfold
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks import campuses, chat, command_line, load, polarity, replies
from benchmarks.timing import SHARED_DATA, report
from bot.demo.campus import TAGGER
from db.folder import Folder

PARTS = ("models", "demo", "real", "tenfold")


def alone(name: str, *arguments: object) -> None:
    """In a process of its own, so that the memory it reports is its own."""
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}", *map(str, arguments)], check=True)


def campus(name: str, scratch: Path) -> dict[str, float]:
    """Time everything on one campus. Returns the seconds of its build and of each reply."""
    folder, posts = Folder(scratch / name), SHARED_DATA / "piazza" / "sp16_projects_exam.csv"
    getattr(campuses, name)(folder)
    building = command_line.full_build(folder)
    if name == "real":
        report("full build, beside the classic fit", building, polarity.classic_fit(folder))
    if name != "demo":
        campuses.add_tagger(folder)
        command_line.coursebot(folder, "build")
    command_line.other_commands(folder, TAGGER if name == "demo" else "eecs280", posts)
    times = replies.measure(folder, with_charts=name == "real")
    chat.measure(folder.root, rounds=20)
    if name == "real":
        load.measure(folder.root)
        alone("messages", folder.root)
        alone("questions", folder.root)
    return {"build": building, **times}


def main(parts: tuple[str, ...]) -> None:
    if not SHARED_DATA.is_dir():
        sys.exit("The benchmarks need the published data sets in ../shared/data.")
    times = {}
    with tempfile.TemporaryDirectory() as scratch:
        for part in parts:
            print(f"\n== {part}", flush=True)
            if part == "models":
                command_line.setting_up()
                for name in (
                    "pages",
                    "reading",
                    "tagger",
                    "few_examples",
                    "highlights",
                    "recommender",
                    "timetable",
                ):
                    alone(name)
            else:
                times[part] = campus(part, Path(scratch))
    if {"real", "tenfold"} <= times.keys():
        for what, taken in times["tenfold"].items():
            print(f"ten times the data, {what}: {taken / times['real'][what]:.1f} times as long")


if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(PARTS):
        sys.exit(f"No such part: {', '.join(unknown)}. The parts are {', '.join(PARTS)}.")
    main(tuple(sys.argv[1:]) or PARTS)
