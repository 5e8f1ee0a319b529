"""What the module of a source format declares."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NoReturn

from db import limits
from db.errors import SourceError
from db.schema.records import Record
from db.settings import Settings
from db.sources import cells
from db.sources.files import File
from db.sources.tables import Column, Header, Values


@dataclass(frozen=True)
class FileFormat:
    name: str
    # None if the file is not of this format. Raises SourceError if it is, but is of no use.
    # The callback takes a remark for the admin, such as how many private posts were left out.
    read: Callable[[File, Callable[[str], None]], Sequence[Record] | None]


@dataclass(frozen=True)
class Table:
    """A table whose format is known. Its rows can be read once."""

    header: Header
    rows: Iterator[Values]
    remark: Callable[[str], None]

    def refuse(self, reason: str) -> NoReturn:
        raise SourceError(f"{self.header.grid.name}: {reason}")


@dataclass(frozen=True)
class TableFormat:
    name: str
    columns: Callable[[Settings], Sequence[Column]]
    needs: Sequence[str]  # Column names; "a|b" asks for either.
    records: Callable[[Table], Iterable[Record]]
    rank: int = 0  # Of two formats that fit, the higher wins: a catalog's columns fit many.
    unless: Callable[[Header], bool] = lambda _: False  # Signs of another format.
    published: bool = False  # Its columns are fixed, so `add` need not list them.
    most_rows: int = limits.TABLE_ROWS

    def lacks(self, header: Header) -> list[str]:
        return [need for need in self.needs if not header.names & set(need.split("|"))]


def _with_subject(number: str, subject: str) -> str:
    return f"{subject} {number}" if re.fullmatch(r"\d{1,4}[A-Za-z]{0,3}", number) else number


def _with_year(season: str, year: str) -> str:
    return season if any(map(str.isdigit, season)) else f"{season} {year}"


COURSE_TITLES = "course code, code, course number, catalog number, course no, class, course id"

# The columns that several plain tables share.
COURSE = Column(
    "course",
    f"{COURSE_TITLES}, number, module, course name",
    cells.codes,
    required=True,
    partner=(["subject", "subjectcode", "subj", "department", "dept"], _with_subject),
)
COURSE_ID = Column("course_id", parse=cells.identifier)
TERM = Column(
    "term",
    "semester, quarter, term name, year term",
    cells.past_term,
    partner=(["year", "academicyear"], _with_year),
)
SECTION = Column("section", "sec, section number", cells.line)
COMMENT = Column("comment", "comments, review, reviews, feedback, review text, text, response text")
ABOUT_A_CLASS = (
    COURSE,
    COURSE_ID,
    Column("title", "course title, course name, class title, name", cells.line),
    TERM,
    SECTION,
    Column("department", "dept, department name", cells.line),
    Column("division", "school, college", cells.line),
    Column(
        "instructors",
        "instructor, instructor(s), instructor name, professor, teacher, lecturer, faculty",
        cells.people,
    ),
)
