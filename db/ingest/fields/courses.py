"""Which course and section a row is about, checked against the rest of the table."""

import re
import unicodedata
from contextlib import suppress
from itertools import compress
from typing import Any

from db.ingest import cells
from db.ingest.columns import WORDS, Column, Sample, like, likely, mostly
from db.ingest.fields import codes, naming, terms
from db.ingest.tables import SourceTable
from db.merge.titles import ids_name_courses
from db.schema.keys import code_key

_IS_NUMBER = re.compile(codes.NUMBER).fullmatch
_IS_ODD_NUMBER = re.compile(r"[A-Z\d][A-Z\d ./–-]{0,15}").fullmatch  # BA, 186A-B-C, 160/260
_ARE_IDS = like(r"\d{6,}|(?=.*\d)[\w-]{16,}")
_HOLD_MORE_THAN_CODES = like(r"(?=.*\d{3})\S+( \S+){2,}")
_CREDITS_AFTER_A_TITLE = re.compile(r"(?i) \([\d. -]+(cr|credit|unit|hour|hr)s?\b[^()]*\)$")
_MOST_VARIANTS = 0.25
_FEWEST_COURSES_TO_JUDGE = 50
_MOST_RETITLED = 0.3  # A course of topics has a title for each section.


def _section_fit(values: Sample) -> float:
    return like(".{1,24}")(values) or bool(codes.packing(values))


def _as_typed_in(cell: str) -> str:
    """A spreadsheet takes a class number for a quantity, and saves 51,001 or 51001.0."""
    text = cells.text(cell)
    with suppress(ValueError):
        return text if text.isascii() and text.isdigit() else str(cells.count(text))
    return text


COURSE_ID = Column("course_id", parse=cells.identifier)
CLASS_NUMBER = Column(
    "class_number",
    "crn, section id, class id, course reference number, registration number, "
    "unique, unique number, call number, sln",
    cells.identifier,
    fits=like(r"\d{3,}(\.0)?|\d{1,3}[,. ]\d{3}"),
    clean=_as_typed_in,
    extras="course",
    labels=True,
)
TOPIC = Column(
    "topic", "section title, course topic, topic title, subtitle", cells.title, fits=WORDS
)
SECTION = Column(
    "section",
    "section number, section code, offering number, class section, course section, section name, "
    "sequence number",
    lambda text: re.sub(r"(?i)^sec(tion)?( number)?\b[.:]? ", "", cells.line(text)),
    fits=_section_fit,
    extras="course class",
    looks=likely(like(r"[A-Z]{0,4}[ -]?\d{1,4}[A-Z]{0,2}|[A-Z]{1,3}", 0.8)),
    keywords="section group",
    never="type status count total enrolled capacity size credit average hours seats students "
    "academic",
    labels=True,
)
COLUMNS = (
    *(naming.COURSE, naming.SUBJECT, COURSE_ID, naming.TITLE, TOPIC, SECTION, CLASS_NUMBER),
    naming.DEPARTMENT,
    Column("division", "school, college, college name, academic group", cells.title, fits=WORDS),
)


def read_courses(table: SourceTable) -> dict[str, list[Any]]:
    """The fields codes, course_id, title, section, department and division."""
    _continue_meetings(table)
    _fill_down(table)
    found = _course_cells(table)
    distinct = set(filter(None, found))
    if "term" not in table and any(cell.term for cell in distinct):
        table.derive(terms.TERM, "course", [cell.term if cell else "" for cell in found])
    split = codes.cross_listings({cell.code for cell in distinct})
    has_subjects = "subject" in table
    listed = {
        cell: (cell.code,) if has_subjects and _is_one_code(cell.code) else split(cell.code)
        for cell in distinct
    }
    sections = _without_codes(table, "section")
    fields: dict[str, list[Any]] = {
        "codes": [listed.get(cell, ()) for cell in found],
        "title": _titles(table, [cell and cell.title for cell in found]),
        "section": _either(sections, [cell and cell.section for cell in found]),
    }
    _ask_about_codes(table, list({cell.code for cell in listed}), fields["title"])
    _ask_about_sections_in_codes(table, fields)
    _check_ids(table, fields)
    return fields | {
        name: table.values(name, "") for name in ("course_id", "department", "division")
    }


def _without_codes(table: SourceTable, name: str) -> list[str]:
    """A column of titles or sections may repeat the code before each."""
    texts = table.values(name, "")
    if not (packing := codes.packing(table.distinct(name))):
        return texts
    parts = {text: codes.unpack_or_none(text, packing) for text in set(texts)}
    if not mostly(codes.is_plainly_a_code)([part.code for part in parts.values()]):
        return texts
    return [getattr(parts[text], name) or text for text in texts]


def _is_one_code(code: str) -> bool:
    """A slash that came from a column of subjects is part of the subject."""
    return bool(re.fullmatch(rf"\D+ {codes.NUMBER}", code))


def _either(first: list[str], second: list[str]) -> list[str]:
    return (
        [one or other for one, other in zip(first, second, strict=True)] if any(second) else first
    )


def _course_cells(table: SourceTable) -> list[codes.CourseCell]:
    texts = table.distinct("course")
    pattern = codes.packing(texts)
    # A schedule has to tell its sections apart, even if most courses have only one.
    if "section" not in table and not table.cells.keys().isdisjoint(["start", "meetings"]):
        pattern = pattern or codes.packing_of_some_sections(texts)
    if pattern:
        table.meanings["course"] = "with its title or section"
    numbers = (codes.unpack_or_none(text, pattern).code for text in texts)
    are_numbers = "subject" in table and naming.ARE_NUMBERS(list(numbers))

    # Reviewers type the course themselves, and each slip would become a course of its own.
    are_typed = {"comment", "date"} <= table.cells.keys() and mostly(codes.is_plainly_a_code)(
        list(texts)
    )

    def parse(text: str, subject: str) -> codes.CourseCell:
        if cells.is_blank(text):
            raise ValueError("expected a course in every row")
        cell = codes.unpack(text, pattern)
        number = unicodedata.normalize("NFKC", cell.code).removesuffix(".0")
        needs_subject = are_numbers or ("subject" in table and _IS_NUMBER(number))
        if are_typed and not codes.is_plainly_a_code(cell.code):
            raise ValueError("expected a course code, as in the other rows")
        if not needs_subject or _begins_with(number, subject):
            return cell
        if not subject or not (_IS_NUMBER(number) or _IS_ODD_NUMBER(number)):
            raise ValueError("expected a subject and a course's number")
        return cell._replace(code=f"{_subject(subject)} {number}")

    return table.read(parse, "course", "subject")


def _begins_with(code: str, subject: str) -> bool:
    """CS101 beside CS is whole already."""
    return subject[:1].isalpha() and code_key(code).startswith(code_key(subject))


def _subject(text: str) -> str:
    """The code of "CS - Computer Science" or "Computer Science (CS)"."""
    coded = re.fullmatch(
        r"([A-Z&]{2,8})(?: ?[-–:] .+|[-:].*[a-z].*)|.+ \(([A-Z&][A-Z& ]{1,9})\).*", text
    )
    return cells.title(coded[1] or coded[2] if coded else text)


def _ask_about_codes(table: SourceTable, found: list[str], titles: list[str]) -> None:
    """Numbers alone are codes only where they do not run from one subject into another."""
    if table.statement("course") or mostly(codes.is_code)(found):
        return
    title = table.titles["course"]
    subjects = list(filter(naming.SUBJECT_CODES, table.match.unread_for(naming.SUBJECT)))
    slots = list(zip(table.text("course"), table.text("term"), table.text("year"), strict=True))
    are_shared = naming.share_with_several(slots, titles) > naming.MOST_SHARED_NUMBERS
    # A spreadsheet drops the leading zero of some five-digit codes, so most must be short.
    if naming.ARE_NUMBERS(found) and (are_shared or (subjects and naming.ARE_SHORT_NUMBERS(found))):
        doubt = f"“{title}” holds numbers, and no column is known as their subject"
        table.ask_which(doubt, naming.SUBJECT, subjects, otherwise=f"{title}=course")
    elif _HOLD_MORE_THAN_CODES(found) or (_ARE_IDS(found) and title != "course" and any(titles)):
        doubt = f"“{title}” holds ids or other text, and not the codes that students would type"
        others = table.match.unread_for(naming.COURSE)
        table.ask_which(doubt, naming.COURSE, others, otherwise=f"{title}=course")


def _ask_about_sections_in_codes(table: SourceTable, fields: dict[str, list[Any]]) -> None:
    """Many codes that share a number and a title may be one course's sections."""
    if "section" in table or table.statement("course"):
        return
    rows = zip(fields["codes"], fields["title"], strict=True)
    pairs = {(own[0], title) for own, title in rows if own and title}
    stems = {(re.sub(r"(\d{2,})\D.*", r"\1", code), title) for code, title in pairs}
    if len(stems) < (1 - _MOST_VARIANTS) * len(pairs) and len(pairs) > _FEWEST_COURSES_TO_JUDGE:
        title = table.titles["course"]
        doubt = (
            f"many codes in “{title}” differ only at the end and have one title, so they may have "
            "their section in them. If they do, a --query can cut it off"
        )
        table.ask(doubt, "column", f"{title}=course")


def _titles(table: SourceTable, packed: list[str]) -> list[str]:
    titles = _either(_without_codes(table, "title"), packed)
    bare = {title: title and _CREDITS_AFTER_A_TITLE.sub("", title) for title in set(titles)}
    titles = list(map(bare.__getitem__, titles))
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


def _continue_meetings(table: SourceTable) -> None:
    """A row with only a day and a time is a further meeting of the section above."""
    names = {"subject", "course", "title", "section", "class_number"} & table.cells.keys()
    timed = zip(table.text("days"), table.text("start"), table.text("meetings"), strict=True)
    for index, when in enumerate(timed if "" in table.cells["course"] else ()):
        if index and any(when) and not any(table.cells[name][index] for name in names):
            for name in (names | {"term", "year"}) & table.cells.keys():
                table.cells[name][index] = table.cells[name][index - 1]


def _fill_down(table: SourceTable) -> None:
    """A pivot table names a course once, and leaves it blank in the rows below."""
    course, subject = table.text("course"), table.text("subject")
    blanks = max(course.count(""), subject.count("") if "subject" in table else 0)
    if blanks < max(3, len(table) / 5) or not any(course[: naming.ROWS_OF_NOTES]):
        return
    continued = [not text for text in course]
    # Rows with titles of their own are other courses, whose codes are missing.
    titled = sum(map(bool, compress(table.text("title"), continued)))
    if titled > _MOST_RETITLED * sum(continued):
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
    numbers = table.values("class_number", "", str)
    slots = list(zip(fields["codes"], fields["term"], fields["section"], strict=True))
    first: dict[tuple, str] = {}
    rows = zip(slots, numbers, strict=True)
    shared = {slot for slot, number in rows if first.setdefault(slot, number) != number}
    return [
        f"{section or ''} {number}".strip() if slot in shared else section
        for slot, section, number in zip(slots, fields["section"], numbers, strict=True)
    ]
