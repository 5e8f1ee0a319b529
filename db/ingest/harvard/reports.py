"""What Harvard's pages and summaries have in common."""

import re
from typing import NamedTuple

from db.ingest import cells
from db.ingest.term_names import parse_term
from db.schema.scales import STORED

_KEY = re.compile(r"FAS-([0-9]+)-2([0-9]{2})([1268])-(\w+-\w+)-(\w+)", re.ASCII)
_SEASONS = {"1": "Winter", "2": "Spring", "6": "Summer", "8": "Fall"}

q_score = cells.score(STORED, STORED)


class ReportKey(NamedTuple):
    course_id: str
    term: int
    section: str


def report_key(name: str) -> ReportKey | None:
    """Read FAS-115384-2222-1-1-001: course id, term (Spring 2022), session, section."""
    if not (match := _KEY.search(name)):
        return None
    course_id, year, season, session, section = match.groups()
    section += "" if session == "1-1" else f" ({session})"
    return ReportKey(course_id, parse_term(f"{_SEASONS[season]} 20{year}"), section)
