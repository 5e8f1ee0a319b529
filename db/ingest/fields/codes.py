"""Course codes as they are written in one cell, with whatever else the cell holds."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection
from typing import NamedTuple

from db.ingest import cells
from db.schema.keys import letter_sequence, split_code

NUMBER = r"[A-Za-z]{0,2}\d{1,6}(?:[.-]\d{1,3})?[A-Za-z]{0,3}\d?"
_SUBJECT = r"[A-Z][A-Z&/_]{0,9}(?:\d[A-Z]{3,5})?(?:[ -][A-Z&]{1,6}){0,2}"
_NUMBER = r"[A-Z]{0,2}\d{1,6}(?:[A-Z]{1,3}\d{0,2})?(?:-\d(?![\w]))?"
_ONE = "(?:{})".format(
    "|".join(
        [
            r"(?:[A-Z]{2}|\d\d)[.:]\d{3}[.:]\d{3}",  # EN.601.475
            r"[A-Z]{3,5}\d [1-9]\d{1,2}[A-Z]?",  # BUS5 140
            rf"{_SUBJECT}(?: - |[ _*.:-])?{_NUMBER}",
            r"[A-Z][a-z]{1,7} \d{2,4}[A-Z]?",
            r"[a-z]{2,6}[ _-]?\d{3,4}[a-z]?",
            r"\d\d?[A-Z]?[.-]\d{3,4}[A-Z]?",  # 15-213
        ]
    )
)
_CODE = rf"(?P<code>{_ONE}(?: ?/ ?{_ONE})*)"
_SECTION = r"(?P<section>(?:[A-Z]{1,4}[ _-]?)?\d{1,5}[A-Z]{0,2}\d?|[A-Z]{2,3}$|[A-Z]\b)"
_TERM = r"(?P<term>(?:(?i:fa|sp|su|wi|au)[A-Za-z]{0,4} ?|(?<=\.)[A-Z]{2})\d\d(?:\d\d)?)"
_TITLE = r"(?: ?[-–:|] ?| )(?P<title>.*?[^\W\d_]{2}.*?)"
_CLASS_NUMBER = r"(?: \(\d+\))?"

# The ways in which a column packs more than a code. One must fit most of the column.
_CODE_AND_SECTION = re.compile(  # CS 101-002, or EN.601.475.01.FA17 : Learning
    rf"{_CODE}[ _.:*(,-]+(?i:sec(?:tion|\.)? )?{_SECTION}\)?{_CLASS_NUMBER}"
    rf"(?:[ ._-]+{_TERM})?(?: / .*|{_TITLE})?"
)
_CODE_AND_TITLE = re.compile(  # ANTH 21 - Kinship (A)
    rf"{_CODE}(?:[.*-]{_SECTION})?{_CLASS_NUMBER}"
    rf"(?:{_TITLE}(?: \((?P<last>[A-Z]?\d{{0,3}})\))?| ?[-:])"
)
_CODE_IN_BRACKETS = re.compile(rf"(?P<title>.*?[^\W\d_].*?) ?\({_CODE}(?:[ .-]{_SECTION})?\)")
_TITLE_AND_CODE = re.compile(  # Sorting CSC148H1-F-LEC0101
    r"(?P<title>.*?)[ -]*"
    r"(?P<code>[A-Z]{2,4}\d{3,4}(?:[A-Z]\d?)?|[A-Z]{2,8} \d{2,4}[A-Z]?(?!.*\d{3}))"
    r"(?:[ -]+(?P<section>(?:[A-Z][ -]+)?[A-Z]{0,3}\d[\w&]*|[A-Z]))?(?:[ (-].{0,40})?"
)
_NUMBER_AND_SECTION = re.compile(  # 318-01, or 318 Glass
    rf"(?P<code>\d{{3,5}}[A-Z]?)(?:[ .-](?P<section>0?\d\d?[A-Z]?))?(?:{_TITLE})?"
)
_PACKINGS = (
    _CODE_AND_SECTION,
    _CODE_AND_TITLE,
    _CODE_IN_BRACKETS,
    _TITLE_AND_CODE,
    _NUMBER_AND_SECTION,
)
_SHARE_WITH_SECTIONS, _SHARE_WITH_TITLES = 0.75, 0.5
_SHARE_WITH_SOME_SECTIONS = 0.1
_LONGEST_CELL = 200
_CROSS_LISTED = re.compile(
    rf"(?:[Ss]ame as|[Cc]ross-?listed (?:with|as)):? ({_ONE}(?:(?:,? and |, |/){_ONE})*)[.)]"
)


class CourseCell(NamedTuple):
    code: str
    title: str = ""
    section: str = ""
    term: str = ""


def is_code(text: str) -> bool:
    subject, number = split_code(text)
    # Such as "Physics 2" or "Europe since 1945".
    is_title = not text.isupper() and " " in text and (len(number) == 1 or " " in subject)
    return bool(subject) and not is_title


def is_plainly_a_code(text: str) -> bool:
    """Not a section such as A01, nor a decimal."""
    first = cells.codes(text)[0]
    is_coded = re.fullmatch(_ONE, first) or (is_code(first) and re.search(r"\d\d", first))
    return bool(is_coded) and not re.fullmatch(
        r"[A-Za-z]\d{1,2}[A-Za-z]?|\d+\.\d{1,2}|\d+\.\d{5,}", first
    )


def _is_only_codes(text: str) -> bool:
    parts = cells.codes(text) if re.search("[/,;]", text) else ()
    return len(parts) > 1 and all(re.fullmatch(_ONE, part) for part in parts)


def packing(values: Collection[str]) -> re.Pattern[str] | None:
    sample = [cells.line(text[:_LONGEST_CELL]) for text in list(values)[:: len(values) // 200 + 1]]
    unclear = [text for text in sample if not re.fullmatch(_ONE, text) and not _is_only_codes(text)]
    if _are_dashed_sections(sample):
        unclear = sample
    for pattern in _PACKINGS:
        found = [match.groupdict() for match in filter(None, map(pattern.fullmatch, unclear))]
        # A letter after a number may be part of it, where a title cannot be.
        is_sectioned = pattern in (_CODE_AND_SECTION, _NUMBER_AND_SECTION)
        packed = sum(bool(each["title"] or (is_sectioned and each["section"])) for each in found)
        if packed > (_SHARE_WITH_SECTIONS if is_sectioned else _SHARE_WITH_TITLES) * len(sample):
            return pattern
    return None


def packing_of_some_sections(values: Collection[str]) -> re.Pattern[str] | None:
    sectioned = [t for t in values if not re.fullmatch(_ONE, t) and _CODE_AND_SECTION.fullmatch(t)]
    return _CODE_AND_SECTION if len(sectioned) > _SHARE_WITH_SOME_SECTIONS * len(values) else None


def _are_dashed_sections(values: list[str]) -> bool:
    """The 1 of CS 211-1 is a part of a sequence, unless every course has one and none is 0."""
    endings = [re.fullmatch(r".*\d\d[A-Z]?-(\d+)", text) for text in values]
    return len(values) > 10 and all(ending and ending[1] != "0" for ending in endings)


def unpack(text: str, pattern: re.Pattern[str] | None) -> CourseCell:
    """ "ANTH 21 - Kinship (A)", "Sorting CSC148H1-F-LEC0101" or "CS 101-002"."""
    text = cells.identifier(text)
    if not pattern or _is_only_codes(text):
        return CourseCell(text)
    short = text[:_LONGEST_CELL]
    if match := pattern.fullmatch(short) or _CODE_AND_TITLE.fullmatch(short):
        parts = match.groupdict("")
        section = " ".join(re.split("[ -]+", parts["section"] or parts.get("last", "")))
        code = re.sub(r"\*| - ", " ", parts["code"])
        return CourseCell(code, parts["title"], section, parts.get("term", ""))
    if is_code(text):
        return CourseCell(text)
    raise ValueError("expected a course code in it, as in the other rows")


def unpack_or_none(text: str, pattern: re.Pattern[str] | None) -> CourseCell:
    try:
        return unpack(text, pattern)
    except ValueError:
        return CourseCell("")


def cross_listings(codes: Collection[str]) -> Callable[[str], tuple[str, ...]]:
    """A parser for this column. "CS/STAT 184" is two codes, but I/O is a subject."""
    numbers = defaultdict(set)
    if any("/" in code for code in codes):
        for subject, number in map(split_code, codes):
            numbers[subject].add(number)

    def is_a_subject(name: str) -> bool:
        halves = name.split("/")
        is_used_whole = len(numbers[name]) > 1 and not numbers.keys() >= set(halves)
        return is_used_whole or any(len(half) == 1 and half not in numbers for half in halves)

    subjects = {name for name in list(numbers) if "/" in name and is_a_subject(name)}
    return lambda code: (
        (code,) if subjects and split_code(code)[0] in subjects else cells.codes(code)
    )


def sequence(code: str) -> list[str]:
    """The courses of a catalog's "CHIN 186A-B-C", "VIS 129A–F", "MUS 15, 16" or "POLI 9 or 9A"."""
    if len(lettered := letter_sequence(code)) > 1:
        return lettered
    if listed := re.fullmatch(r"(\D+) (\d+[A-Z]*(?:(?:, | or |[-–])\d+[A-Z]*)+)", code):
        numbers = re.split(", | or |[-–]", listed[2])
        # A number such as 211-1 or 101-002 has a dash of its own.
        if len(numbers) > 2 or not re.search("[-–]", listed[2]):
            return [f"{listed[1]} {number}" for number in numbers]
    return [code]


def codes_in(text: str) -> tuple[str, ...]:
    return tuple(re.findall(rf"\b{_ONE}\b", text[:_LONGEST_CELL]))


def also_listed_as(description: str) -> tuple[str, ...]:
    """The codes of "Same as AFRO 201 and PS 201."."""
    found = _CROSS_LISTED.search(description)
    return tuple(re.split(",? and |, |/", found[1])) if found else ()
