"""The campuses that things are timed on: the demo, three real ones, and ten times Harvard.

Each function adds a campus's files, and returns those of one term that it has held back.
"""

import random
import string
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from benchmarks.command_line import coursebot
from benchmarks.timing import SHARED_DATA
from bot.demo.campus import write_demo
from db.folder import Folder
from db.ingest import entries
from db.ingest.recognition import read_path
from db.schema.records import Listing, Record, Report
from db.settings import Settings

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


def tenfold(folder: Folder) -> list[Path]:
    """Ten copies of Harvard, each with its own subjects, people, figures and wording."""
    records = read_path(QGUIDE, Settings()).records
    for copy in range(10):
        body, digest = entries.pack(list(_copied(records, copy)))
        head = entries.Head(entries.FORMAT, tagger="", added=copy, digest=digest)
        entries.save(folder.sources / f"copy-{copy}{entries.SUFFIX}", head, body)
    return []


def _all_but(folder: Folder, held_back: Path, *paths: Path) -> list[Path]:
    coursebot(folder, "add", *sorted(set(paths) - {held_back}))
    return [held_back]


def add_tagger(folder: Folder) -> None:
    posts = SHARED_DATA / "piazza" / "w16_projects_exam.csv"
    coursebot(folder, "add", posts, "--tagger", "eecs280")


def _copied(records: list[Record], copy: int) -> Iterator[Record]:
    letter = string.ascii_uppercase[copy]
    for record in records:
        if copy == 0 or not isinstance(record, Report | Listing):
            yield record
            continue
        renamed = record._replace(
            codes=[letter + code for code in record.codes],
            course_id=f"{copy}{record.course_id}",
            title=f"{record.title} {letter}",
            instructors=[name + letter.lower() for name in record.instructors],
        )
        yield _varied(renamed, copy) if isinstance(renamed, Report) else renamed


def _varied(report: Report, copy: int) -> Report:
    # Seeded by the figures, so that the pages of one class still agree with each other.
    chance = random.Random(f"{copy} {report.responded} {report.hours}")
    return report._replace(
        hours=report.hours and round(report.hours * chance.lognormvariate(0, 0.08), 2),
        comments=[f"{comment} ({copy})" for comment in report.comments],
    )
