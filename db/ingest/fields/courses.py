"""Which course and section a row is about, checked against the rest of the table."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from typing import Any

from db.ingest import cells
from db.ingest.columns import WORDS, Column, like, mostly
from db.ingest.fields import codes, people
from db.ingest.tables import SourceTable
from db.merge.titles import ids_name_courses
from db.schema.keys import code_key

_IS_NUMBER = re.compile(codes.NUMBER).fullmatch
_IS_SHORT_NUMBER = re.compile(r"[A-Za-z]{0,2}\d{1,4}(?:[.-]\d{1,2})?[A-Za-z]{0,3}").fullmatch
_IS_ODD_NUMBER = re.compile(r"[A-Z\d][A-Z\d ./–-]{0,15}").fullmatch  # BA, 186A-B-C, 160/260
_SUBJECT_CODES = like(r"[A-Z][A-Z0-9&/_ -]{0,9}")
_WHOLE_CODES = 3  # The best fit.
_MOST_SHARED_NUMBERS = 0.1


def _course_fit(values: Sequence[str]) -> float:
    """Whole codes are best; then numbers or slugs. A title or a score is the last resort."""
    if like(r"\d(\.\d\d?)?")(values) and any("." in text for text in values):
        return 0.2
    is_numbers = mostly(lambda text: bool(_IS_NUMBER(text)) and not text[:2].isalpha())(values)
    if not is_numbers and (mostly(codes.is_code, 0.75)(values) or codes.packing(values)):
        return _WHOLE_CODES
    return 2 if like(r"\S*[\d_-]\S*")(values) else 0.5


def _are_whole_codes(values: Sequence[str]) -> bool:
    """LEC001 has the shape of a code too, so there must be more to them than that."""
    return bool(like(r"\S+[ *-]\d.*")(values)) and _course_fit(values) == _WHOLE_CODES


def _title_fit(values: Sequence[str]) -> float:
    if not WORDS(values) or not like(".{1,150}")(values) or people.SURNAME_FIRST(values):
        return 0
    return 0.5 if like(r"[A-Z]{1,8} ?\d{2,5}[A-Z]?")(values) else 1


COURSE = Column(
    "course",
    "course code, subject course, subject course id, subject course number, code, catalog number, "
    "course number, subject number, subject catalog, subject catalog number, "
    "course catalog number, catalog, class, class code, number, module, module code, unit code, "
    "course section, course id, catalog id, class number, course name, class name, course title",
    cells.codes,
    required=True,
    fits=_course_fit,
    extras="and full",
    last_resort=(
        r"^(course |class )?(section|subject|offering)( name| id)?( and title)?$",
        _are_whole_codes,
    ),
    labels=True,
)
SUBJECT = Column(
    "subject",
    "subject code, course subject, course subject code, subject area, subject area code, "
    "subject id, prefix, course prefix, subject prefix, mnemonic, rubric, course abbreviation, "
    "department abbreviation, subject abbreviation, subject short name, discipline",
    fits=lambda values: 2 * _SUBJECT_CODES(values) or WORDS(values) or like(r"\d{1,3}")(values),
    labels=True,
)
DEPARTMENT = Column(
    "department",
    "department code, department name, course department, academic department, department id",
    cells.line,
    fits=lambda values: 1.5 * _SUBJECT_CODES(values) or WORDS(values),
)
COURSE_ID = Column("course_id", parse=cells.identifier)
CLASS_NUMBER = Column(
    "class_number",
    "crn, section id, class id, course reference number, unique, unique number, call number, sln",
    cells.identifier,
    fits=like(r"\d{3,}"),
    labels=True,
)
TITLE = Column(
    "title",
    "course title, course name, class title, class name, name, course, module title, module name, "
    "catalog title, title short description, unit name, class",
    cells.title,
    fits=_title_fit,
    extras="long short full official",
)
TOPIC = Column(
    "topic", "section title, course topic, topic title, subtitle", cells.title, fits=WORDS
)
SECTION = Column(
    "section",
    "section number, section code, offering number, class section, course section, section name, "
    "sequence number",
    cells.line,
    fits=like(".{1,24}"),
    labels=True,
)
COLUMNS = (
    *(COURSE, SUBJECT, COURSE_ID, TITLE, TOPIC, SECTION, CLASS_NUMBER, DEPARTMENT),
    Column("division", "school, college, college name, academic group", cells.title, fits=WORDS),
)
# Beside figures, a "description" is the short one that a registrar's system prints as a title.
SHORT_DESCRIPTION = Column(
    "description", "course description, class description", cells.title, fits=like(r"\D.{0,60}")
)


def read_courses(table: SourceTable) -> dict[str, list[Any]]:
    """The fields codes, course_id, title, section, department and division."""
    if "description" in table and table.columns["description"] is SHORT_DESCRIPTION:
        if "title" in table:
            table.leave_out("description", "")
        else:
            table.rename("description", TITLE)
    _fill_down(table)
    _find_subject(table)
    found = _course_cells(table)
    split = codes.cross_listings({cell.code for cell in set(found) if cell})
    has_subjects = "subject" in table
    listed = {
        cell: (cell.code,) if has_subjects and _is_one_code(cell.code) else split(cell.code)
        for cell in set(found)
        if cell
    }
    fields: dict[str, list[Any]] = {
        "codes": [listed.get(cell, ()) for cell in found],
        "title": _titles(table, [cell and cell.title for cell in found]),
        "section": _either(table.values("section", ""), [cell and cell.section for cell in found]),
    }
    _check_ids(table, fields)
    return fields | {
        name: table.values(name, "") for name in ("course_id", "department", "division")
    }


def _is_one_code(code: str) -> bool:
    """A slash that came from a column of subjects is part of the subject."""
    return bool(re.fullmatch(rf"\D+ {codes.NUMBER}", code))


def _either(first: list[str], second: list[str]) -> list[str]:
    return (
        [one or other for one, other in zip(first, second, strict=True)] if any(second) else first
    )


def _course_cells(table: SourceTable) -> list[codes.CourseCell]:
    texts = table.distinct("course")
    are_numbers = mostly(lambda text: bool(_IS_NUMBER(text)))(list(texts))
    pattern = None if are_numbers else codes.packing(texts)
    if pattern:
        table.meanings["course"] = "with its title or section"

    def parse(text: str, subject: str) -> codes.CourseCell:
        if cells.is_blank(text):
            raise ValueError("expected a course in every row")
        number = unicodedata.normalize("NFKC", text).removesuffix(".0")
        needs_subject = "subject" in table and (are_numbers or _IS_NUMBER(number))
        if not needs_subject or _begins_with(number, subject):
            return codes.unpack(text, pattern)
        if not subject or not (_IS_NUMBER(number) or _IS_ODD_NUMBER(number)):
            raise ValueError("expected a subject and a course's number")
        return codes.CourseCell(f"{_subject(subject)} {number}")

    return table.read(parse, "course", "subject")


def _begins_with(code: str, subject: str) -> bool:
    """CS101 beside CS is whole already."""
    return subject[:1].isalpha() and code_key(code).startswith(code_key(subject))


def _subject(text: str) -> str:
    """The code of "CS - Computer Science" or "Computer Science (CS)"."""
    coded = re.fullmatch(r"([A-Z&]{2,8}) ?[-–:] .+|.+ \(([A-Z& ]{2,8})\)", text)
    return cells.title(coded[1] or coded[2] if coded else text)


def _find_subject(table: SourceTable) -> None:
    """Numbers alone are codes only where they do not run from one subject into another."""
    numbers = list(table.distinct("course"))
    if "subject" in table or not mostly(lambda text: bool(_IS_NUMBER(text)))(numbers):
        return
    if mostly(codes.is_code)(numbers):
        return
    # A spreadsheet drops the leading zero of some five-digit codes, so most must be short.
    are_short = mostly(lambda text: bool(_IS_SHORT_NUMBER(text)))(numbers)
    slots = zip(table.text("course"), table.text("term"), table.text("year"), strict=True)
    are_shared = _share_with_several(slots, table.text("title")) > _MOST_SHARED_NUMBERS
    if "department" in table and (are_short or are_shared):
        table.rename("department", SUBJECT)
    elif not table.statement("course"):
        candidates = table.match.unread_like(_SUBJECT_CODES)
        if are_shared or (are_short and candidates):
            doubt = (
                f"“{table.titles['course']}” holds numbers, and no column is known as their subject"
            )
            table.ask(doubt, "column", f"{next(iter(candidates), 'HEADER')}=subject")


def _share_with_several(keys: Iterable[Hashable], values: Iterable[str]) -> float:
    seen = defaultdict(set)
    for key, value in set(zip(keys, values, strict=True)):
        seen[key].add(value)
    return sum(len(own) > 1 for own in seen.values()) / max(len(seen), 1)


def _titles(table: SourceTable, packed: list[str]) -> list[str]:
    titles = _either(table.values("title", ""), packed)
    if "topic" not in table:
        return titles
    return [
        f"{title}: {topic}" if title and topic and topic != title else title or topic
        for title, topic in zip(titles, table.values("topic", ""), strict=True)
    ]


def _check_ids(table: SourceTable, fields: dict[str, list[Any]]) -> None:
    if "course_id" not in table or table.statement("course_id"):
        return
    if ids_name_courses(
        zip(table.text("course_id"), fields["codes"], fields["title"], strict=True)
    ):
        return
    if "class_number" in table:
        table.leave_out("course_id", "it does not stay with one course")
    else:
        table.rename("course_id", CLASS_NUMBER)
        table.meanings["class_number"] = "since it does not stay with one course"


def _fill_down(table: SourceTable) -> None:
    """A pivot table names a course once, and leaves it blank in the rows below."""
    course, subject = table.text("course"), table.text("subject")
    blanks = max(course.count(""), subject.count("") if "subject" in table else 0)
    if blanks < max(3, len(table) / 5) or not course[0]:
        return
    continued = [not text for text in course]
    # A row with a title of its own is another course, whose code is missing.
    if any(
        is_blank and title for is_blank, title in zip(continued, table.text("title"), strict=True)
    ):
        return
    for name in {"subject", "course", "title", "course_id", "term", "year"} & table.cells.keys():
        texts = table.cells[name]
        for index in range(1, len(texts)):
            if not texts[index] and (continued[index] or name in ("subject", "term", "year")):
                texts[index] = texts[index - 1]
    table.remarks.append("Where a course was blank, it was taken from the row above.")


def sections_told_apart(table: SourceTable, fields: dict[str, list[Any]]) -> list[str]:
    """A class number stands in for a missing section, or parts two of the same name."""
    if "class_number" not in table:
        return fields["section"]
    numbers = ["" if cells.is_blank(number) else number for number in table.text("class_number")]
    slots = list(zip(fields["codes"], fields["term"], fields["section"], strict=True))
    held = Counter(slot for slot, _ in set(zip(slots, numbers, strict=True)))
    return [
        f"{section or ''} {number}".strip() if held[slot] > 1 else section
        for slot, section, number in zip(slots, fields["section"], numbers, strict=True)
    ]
