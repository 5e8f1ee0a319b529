"""A saved page of Harvard's Q report. Only the fields read here are kept, so no script is."""

import html
import re
from collections.abc import Callable, Iterator
from typing import Any

from selectolax.lexbor import LexborHTMLParser, LexborNode

from db import limits
from db.errors import SourceError
from db.ingest import cells
from db.ingest.files import File
from db.ingest.harvard import conventions
from db.ingest.harvard.reports import q_score, report_key
from db.ingest.tables import FileFormat
from db.schema.records import Report

_HEADING = re.compile(r"Feedback for (?P<codes>.+?) -(?: (?P<name>.*?))? ?(?:<br|\(click|$)")
_TERM = re.compile(r"(?:Winter|Spring|Summer|Fall) \d{4}|\d{4} (?:Winter|Spring|Summer|Fall)")

# For each question, by words from its heading: the field that each row or column label fills.
# Other questions have tables of the very same shape, so only the heading can tell them apart.
_QUESTIONS: dict[str, dict[str, tuple[str, Callable[[str], float]]]] = {
    "Course Response Rate": {
        "Responded": ("responded", cells.count),
        "Invited": ("enrolled", cells.count),
    },
    "Course General Questions": {
        "Course Mean": ("rating", q_score),
        "Count": ("rating_count", cells.count),
    },
    "General Instructor Questions": {
        "Instructor Mean": ("instructor_rating", q_score),
        "Count": ("instructor_responses", cells.count),
    },
    "hours per week": {
        "Mean": ("hours", cells.hours),
        "Response Count": ("hours_count", cells.count),
        "Standard Deviation": ("hours_sd", cells.number),
    },
    "would you recommend": {
        "Mean": ("recommend", q_score),
        "Count": ("recommend_count", cells.count),
        "Standard Deviation": ("recommend_sd", cells.number),
    },
}
_COMMENTS = "tell future students"


def read(file: File, remark: Callable[[str], None]) -> list[Report] | None:
    if file.suffix not in (".html", ".htm") and b"<html" not in file.data[:1000].lower():
        return None
    if len(file.data) > limits.PAGE_BYTES:
        raise SourceError(f"{file.name}: over the limit of {limits.size(limits.PAGE_BYTES)} a page")
    page = LexborHTMLParser(file.data, encoding=True)
    try:
        identity = _identity(page, file.name)
        answers = _answers(page)
    except ValueError as error:
        raise SourceError(f"{file.name}: {error}") from None
    if not any(answers.get(name) for name in ("hours", "rating", "recommend", "comments")):
        raise SourceError(f"{file.name}: the page holds no scores or comments")
    return [Report("page", conventions=conventions.NAME, **identity, **answers)]


def _identity(page: LexborHTMLParser, name: str) -> dict[str, Any]:
    contents = page.css_first(".TOC")
    link = contents and contents.css_first("li a[title]")
    long_title = cells.line(html.unescape(link.attributes["title"] or "")) if link else ""
    if not contents or not (heading := _HEADING.match(long_title[:2000])):
        raise ValueError("not a Q report (a sign-in page, perhaps)")
    if not (stated := _TERM.search(contents.text())):
        raise ValueError("the page does not state its term")
    term = cells.past_term(stated[0])
    codes = cells.codes(heading["codes"])
    title, section = _title_and_section(long_title, codes[0], heading["name"] or "")
    # Only the file's name has the course id. If its term is not the page's, it was renamed.
    key = report_key(name.rpartition("/")[2])
    trusted = key if key and key.term == term else None
    return {
        "codes": codes,
        "course_id": trusted.course_id if trusted else "",
        "title": title,
        "term": term,
        "section": trusted.section if trusted else section,
        "instructors": [cells.person(heading["name"])] if heading["name"] else [],
    }


def _title_and_section(long_title: str, code: str, instructor: str) -> tuple[str, str]:
    """From "...FAS-CODE-Title 001 (Name)", or "...(FAS-CODE-Title 001,FAS-...) (Name)"."""
    after = long_title.removesuffix(f" ({instructor})").partition(f"FAS-{code}-")[2]
    title, _, section = after.partition(",FAS-")[0].rpartition(" ")
    return title, section.removesuffix(")")


def _answers(page: LexborHTMLParser) -> dict[str, Any]:
    answers: dict[str, Any] = {}
    for block in page.css(".report-block"):
        title = block.css_first("h3, h4")
        question = cells.line(title.text()) if title else ""
        if _COMMENTS in question:
            answers["comments"] = list(filter(None, map(_comment, block.css("td"))))
        elif fields := next((f for words, f in _QUESTIONS.items() if words in question), None):
            for label, text in _labelled_cells(block):
                if label in fields and not cells.is_blank(text):
                    name, parse = fields[label]
                    try:
                        answers.setdefault(name, parse(text))
                    except ValueError as error:
                        raise ValueError(f'{name} is "{text[:40]}"; {error}') from None
    return answers


def _labelled_cells(block: LexborNode) -> Iterator[tuple[str, str]]:
    """Statistics by their rows, options by their total, and a grid by its overall question."""
    for table in reversed(block.css("table")):
        header, *rows = [_texts(row) for row in table.css("tr")] or [[]]
        if len(header) == 2:
            yield from ((row[0], row[1]) for row in rows if len(row) == 2)
        elif header[:3] == ["Options", "Score", "Count"]:
            yield "Count", str(sum(int(row[2]) for row in rows if row[2:] and row[2].isdecimal()))
        else:
            overall = next((row for row in rows if row and "overall" in row[0]), [])
            yield from zip(header, overall, strict=False)


def _texts(row: LexborNode) -> list[str]:
    return [" ".join(cell.text().split()) for cell in row.iter()]


def _comment(cell: LexborNode) -> str:
    # The report turns every hyphen into an en dash.
    return cells.prose(cell.text(separator="\n")).replace("–", "-")


FORMAT = FileFormat("Q report pages", read)
