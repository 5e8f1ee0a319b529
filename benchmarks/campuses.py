"""The campuses that things are timed on: the demo and real ones.

Each function adds a campus's files. Most hold back those of one term, and return them.
"""

import string
from pathlib import Path

import pandas as pd

from benchmarks.command_line import coursebot
from benchmarks.timing import SHARED_DATA
from bot.demo.campus import write_demo
from db.folder import Folder

QGUIDE, CAMPUSES = SHARED_DATA / "qguide", SHARED_DATA / "campuses"


def demo(folder: Folder) -> list[Path]:
    write_demo(folder)
    return []


def harvard(folder: Folder) -> list[Path]:
    return _all_but(folder, QGUIDE / "summaries" / "2024-fall.csv", *QGUIDE.glob("*/*"))


def ucsd(folder: Folder) -> list[Path]:
    files = CAMPUSES / "ucsd"
    classes = pd.read_csv(files / "data.csv", dtype=str, index_col=0)
    earlier, latest = (folder.root.with_name(f"ucsd-{name}.csv") for name in ("earlier", "latest"))
    classes.query("term != 'SP22'").to_csv(earlier)
    classes.query("term == 'SP22'").to_csv(latest)
    return _all_but(folder, latest, earlier, files / "courses.tsv", files / "schedules")


def illinois(folder: Folder) -> list[Path]:
    files = CAMPUSES / "illinois"
    terms = files.glob("gpa/*")
    return _all_but(folder, files / "gpa" / "fa2025.csv", *terms, files / "2026-su.csv")


def illinois_lately(folder: Folder, copies: int) -> None:
    """A schedule and a year's grades. Each copy has its own subjects and people."""
    files = CAMPUSES / "illinois"
    for path in (files / "gpa/sp2025.csv", files / "gpa/fa2025.csv", files / "2026-su.csv"):
        table = pd.read_csv(path, dtype=str, keep_default_na=False)
        every = (_renamed(table, letter) for letter in ["", *string.ascii_uppercase][:copies])
        folder.root.parent.mkdir(exist_ok=True)
        pd.concat(every).to_csv(saved := folder.root.with_name(path.name), index=False)
        coursebot(folder, "add", saved)


def _renamed(table: pd.DataFrame, letter: str) -> pd.DataFrame:
    """With the letter before each subject, in prose too, and before each person's name."""
    table = table.copy()
    for header in table:
        if header in ("Subject", "Course Subject"):
            table[header] = letter + table[header]
        elif header in ("Primary Instructor", "Instructors"):
            table[header] = table[header].str.replace(r"(^|;)(?=\w)", rf"\1{letter}", regex=True)
        elif header in ("Description", "Section Info"):
            table[header] = table[header].str.replace(r"\b(?=[A-Z]+ \d{3}\b)", letter, regex=True)
    return table


def _all_but(folder: Folder, held_back: Path, *paths: Path) -> list[Path]:
    coursebot(folder, "add", *sorted(set(paths) - {held_back}))
    return [held_back]


def add_tagger(folder: Folder) -> None:
    posts = SHARED_DATA / "piazza" / "w16_projects_exam.csv"
    coursebot(folder, "add", posts, "--tagger", "eecs280")
