"""`coursebot add` beside `pandas.read_csv` with a `groupby`, as whole processes."""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.timing import SHARED_DATA, side_by_side

# Each file, the column to group it by, and what `add` needs to be told.
FILES = [
    ("georgia-tech/OMSHub.csv", "Course Code"),
    ("ucsd/data.csv", "course"),
    ("ucsd/courses.tsv", "department"),
    ("ucsd/schedules/FA24.tsv", "subj_course_id"),
    ("illinois/gpa/fa2025.csv", "Course Title"),
    ("illinois/2026-su.csv", "Subject"),
    ("cmu/table.csv", "course id"),
    ("toronto/raw-data.csv", "Course"),
    ("minnesota/SUM2024_raw_data.csv", "SUBJECT"),
    ("minnesota/Spr15-Fa19.csv", "SUBJECT", "--scale", "1-6"),
    ("santa-clara/course_evals.csv", "subject"),
]
PANDAS = """
import sys, pandas
path, column = sys.argv[1:]
table = pandas.read_csv(path, sep="\\t" if path.endswith("tsv") else ",", encoding_errors="replace")
table.groupby(column).mean(numeric_only=True)
"""
TIMES_LARGER = 20


def run(*arguments: object) -> None:
    subprocess.run([sys.executable, *map(str, arguments)], check=True, capture_output=True)


def compare(name: str, path: Path, column: str, *options: str, rounds: int = 7) -> None:
    with tempfile.TemporaryDirectory() as folder:
        ours = partial(run, "-m", "bot", "--data", folder, "add", path, *options)
        ratio = side_by_side(name, ours, partial(run, "-c", PANDAS, path, column), rounds)
    print(f"    {1 / ratio:.2f} times as long")


def main() -> None:
    campuses = SHARED_DATA / "campuses"
    for name, column, *options in FILES:
        compare(name, campuses / name, column, *options)
    header, *rows = (campuses / "ucsd/data.csv").read_text().splitlines(keepends=True)
    with tempfile.TemporaryDirectory() as scratch:
        copies = (
            row.replace('",', f'",X{chr(65 + n)}', 1) for n in range(TIMES_LARGER) for row in rows
        )
        (larger := Path(scratch) / "larger.csv").write_text("".join([header, *copies]))
        compare(f"{TIMES_LARGER * len(rows):,} rows of evaluations", larger, "course", rounds=3)


if __name__ == "__main__":
    main()
