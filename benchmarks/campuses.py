"""The campuses that things are timed on: the demo, real ones, and ten times the first of those."""

import random
import string
from collections.abc import Iterator

from benchmarks.command_line import coursebot
from benchmarks.timing import SHARED_DATA
from bot.demo.campus import write_demo
from db.folder import Folder
from db.schema.records import Listing, Record, Report
from db.settings import Settings
from db.sources import entries
from db.sources.recognition import read_path


def demo(folder: Folder) -> None:
    write_demo(folder)


def real(folder: Folder) -> None:
    coursebot(folder, "add", SHARED_DATA / "qguide")


def ucsd(folder: Folder) -> None:
    files = SHARED_DATA / "campuses" / "ucsd"
    coursebot(folder, "add", *(files / name for name in ("data.csv", "courses.tsv", "schedules")))


def tenfold(folder: Folder) -> None:
    """Ten copies of the real campus, each with its own subjects, people, figures and wording."""
    records = read_path(SHARED_DATA / "qguide", Settings()).records
    for copy in range(10):
        body, digest = entries.pack(list(_copied(records, copy)))
        head = entries.Head(entries.FORMAT, tagger="", added=copy, digest=digest)
        entries.save(folder.sources / f"copy-{copy}{entries.SUFFIX}", head, body)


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
