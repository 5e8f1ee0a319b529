"""`coursebot add` beside `pandas.read_csv` with a `groupby`, as whole processes."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pandas as pd

from benchmarks.timing import SHARED_DATA, side_by_side

ROWS = 175_000
# Each file, and the column to group it by.
SMALL = [
    ("campuses/georgia-tech/OMSHub.csv", "Course Code"),
    ("campuses/illinois/2026-su.csv", "Subject"),
    ("campuses/illinois/gpa/fa2025.csv", "Course Title"),
    ("campuses/ucsd/data.csv", "course"),
]
PANDAS = """
import sys, pandas
path, column = sys.argv[1:]
pandas.read_csv(path, encoding_errors="replace").groupby(column).mean(numeric_only=True)
"""


def evaluations(table: pd.DataFrame, copy: int) -> pd.DataFrame:
    """Every copy has courses of its own, which is far more than any campus has."""
    return table.assign(course=f"X{chr(ord('A') + copy)}" + table["course"])


def in_an_earlier_year(table: pd.DataFrame, copy: int, *renamed: str) -> pd.DataFrame:
    """Courses and people come and go: there are three times as many as in one term."""
    mark = "XYZ"[copy % 3]
    changed = {name: (mark + table[name]).where(table[name] != "", "") for name in renamed}
    return table.assign(Term=f"Fall {2025 - copy}", **changed)


def grades(table: pd.DataFrame, copy: int) -> pd.DataFrame:
    return in_an_earlier_year(table, copy, "Course Subject", "Primary Instructor")


def schedule(table: pd.DataFrame, copy: int) -> pd.DataFrame:
    return in_an_earlier_year(table, copy, "subj_course_id", "instructor")


def ratings(table: pd.DataFrame, copy: int) -> pd.DataFrame:
    dates = pd.to_datetime(table["date"]) - pd.Timedelta(days=copy)
    return table.assign(user=table["user"] + f"-{copy}", date=dates)


type Copier = Callable[[pd.DataFrame, int], pd.DataFrame]
LARGE: list[tuple[Copier, str, str]] = [
    (evaluations, "campuses/ucsd/data.csv", "course"),
    (grades, "campuses/illinois/gpa/fa2025.csv", "Course Title"),
    (schedule, "campuses/ucsd/schedules/FA24.tsv", "subj_course_id"),
    (ratings, "ratings/coco.csv", "course"),
]


def enlarge(copier: Copier, name: str, folder: Path) -> Path:
    delimiter = "\t" if name.endswith("tsv") else ","
    table = pd.read_csv(SHARED_DATA / name, sep=delimiter, dtype=str, na_filter=False)
    copies = [copier(table, copy) for copy in range(ROWS // len(table) + 1)]
    path = folder / f"{copier.__name__}.csv"
    pd.concat(copies).head(ROWS).to_csv(path, index=False)
    return path


def run(scratch: Path, *arguments: object) -> None:
    # An installed program has its bytecode, as pandas does.
    cached = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(scratch / "bytecode")}
    command = [sys.executable, *map(str, arguments)]
    subprocess.run(command, check=True, capture_output=True, env=os.environ | cached)


def add(scratch: Path, path: Path) -> None:
    with tempfile.TemporaryDirectory() as empty:
        run(scratch, "-m", "bot", "--data", empty, "add", path)


def compare(scratch: Path, name: str, path: Path, column: str) -> None:
    theirs = partial(run, scratch, "-c", PANDAS, path, column)
    ratio = side_by_side(name, partial(add, scratch, path), theirs, rounds=3)
    print(f"    {1 / ratio:.2f} times as long")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        for name, column in SMALL:
            compare(scratch, name, SHARED_DATA / name, column)
        for copier, name, column in LARGE:
            path = enlarge(copier, name, scratch)
            compare(scratch, f"{ROWS:,} rows of {copier.__name__}", path, column)


if __name__ == "__main__":
    main()
