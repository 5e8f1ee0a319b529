"""Course codes as they are written in one cell, with whatever else the cell holds."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection
from string import ascii_uppercase
from typing import NamedTuple

from db.ingest import cells
from db.schema.keys import split_code

NUMBER = r"[A-Za-z]{0,2}\d{1,5}(?:[.-]\d{1,2})?[A-Za-z]{0,3}\d?"
_SUBJECT = r"[A-Z][A-Z&/_]{0,9}(?:\d[A-Z]{3,5})?(?: [A-Z&]{1,6}){0,2}"
_NUMBER = r"[A-Z]{0,2}\d{1,5}(?:[A-Z]{1,3}\d?)?(?:-\d(?![\w]))?"
_ONE = rf"(?:{_SUBJECT}[ _*-]?{_NUMBER}|[A-Z][a-z]{{1,7}} \d{{2,4}}[A-Z]?|\d\d?[.-]\d{{3,4}}[A-Z]?)"
_CODE = rf"(?P<code>{_ONE}(?: ?/ ?{_ONE})*)"
_SECTION = r"(?P<section>[A-Z]{0,3} ?\d{1,4}[A-Z]?|[A-Z]{1,3})"
# The ways in which a column packs more than a code. One must fit most of the column.
_PACKINGS = [
    re.compile(pattern)
    for pattern in [
        rf"{_CODE}[ _.:*(-]+{_SECTION}\)?",
        rf"{_CODE}(?:[.*-]{_SECTION})?(?: \(\d+\))?(?: ?[-–:] ?| )(?P<title>.*?[^\W\d_]{{2}}.*?)"
        r"(?: \((?P<last>[A-Z]?\d{0,3})\))?",
        rf"(?P<title>.*?[^\W\d_].*?) ?\({_CODE}(?:[ .-]{_SECTION})?\)",
        r"(?P<title>.*?)[ -]*"
        r"(?P<code>[A-Z]{2,4}\d{3,4}(?:[A-Z]\d?)?|[A-Z]{2,8} \d{2,4}[A-Z]?(?!.*\d{3}))"
        r"(?:[ -]+(?P<section>(?:[A-Z][ -]+)?[A-Z]{0,3}\d[\w&]*|[A-Z]))?(?:[ (-].{0,40})?",
    ]
]
_SHARE_WITH_SECTIONS, _SHARE_WITH_TITLES = 0.75, 0.5
_LONGEST_CELL = 200
_CROSS_LISTED = re.compile(
    rf"(?:[Ss]ame as|[Cc]ross-?listed (?:with|as)):? ({_ONE}(?:(?:,? and |, |/){_ONE})*)[.)]"
)


class CourseCell(NamedTuple):
    code: str
    title: str = ""
    section: str = ""


def is_code(text: str) -> bool:
    subject, number = split_code(text)
    # Such as "Physics 2" or "Europe since 1945".
    is_title = not text.isupper() and " " in text and (len(number) == 1 or " " in subject)
    return bool(subject) and not is_title


def _is_only_codes(text: str) -> bool:
    parts = cells.codes(text) if re.search("[/,;]", text) else ()
    return len(parts) > 1 and all(re.fullmatch(_ONE, part) for part in parts)


def packing(values: Collection[str]) -> re.Pattern[str] | None:
    sample = [text[:_LONGEST_CELL] for text in list(values)[:: len(values) // 200 + 1]]
    unclear = [text for text in sample if not re.fullmatch(_ONE, text) and not _is_only_codes(text)]
    for pattern in _PACKINGS:
        found = filter(None, map(pattern.fullmatch, unclear))
        # A letter after a number may be part of it, where a title cannot be.
        least = _SHARE_WITH_TITLES if "title" in pattern.groupindex else _SHARE_WITH_SECTIONS
        if sum(match.groupdict().get("title") != "" for match in found) > least * len(sample):
            return pattern
    return None


def unpack(text: str, pattern: re.Pattern[str] | None) -> CourseCell:
    """ "ANTH 21 - Kinship (A)", "Sorting CSC148H1-F-LEC0101" or "CS 101-002"."""
    text = cells.identifier(text)
    if not pattern:
        return CourseCell(text)
    if not _is_only_codes(text) and (match := pattern.fullmatch(text[:_LONGEST_CELL])):
        parts = match.groupdict("")
        section = " ".join(re.split("[ -]+", parts["section"] or parts.get("last", "")))
        return CourseCell(parts["code"].replace("*", " "), parts.get("title", ""), section)
    if is_code(text) or _is_only_codes(text):
        return CourseCell(text)
    raise ValueError("expected a course code in it, as in the other rows")


def cross_listings(codes: Collection[str]) -> Callable[[str], tuple[str, ...]]:
    """A parser for this column. "CS/STAT 184" is two codes, unless CS/STAT is itself a subject."""
    numbers = defaultdict(set)
    if any("/" in code for code in codes):
        for subject, number in map(split_code, codes):
            numbers[subject].add(number)
    subjects = {
        subject
        for subject, own in numbers.items()
        if "/" in subject and len(own) > 1 and numbers.keys().isdisjoint(subject.split("/"))
    }
    return lambda code: (
        (code,) if subjects and split_code(code)[0] in subjects else cells.codes(code)
    )


def sequence(code: str) -> list[str]:
    """The courses of a catalog's "CHIN 186A-B-C", "VIS 129A–F", "MUS 15, 16" or "POLI 9 or 9A"."""
    if letters := re.fullmatch(r"(\D+\d+) ?([A-Z]{1,2}(?:[-–][A-Z]{1,2})+)", code):
        endings = re.split("[-–]", letters[2])
        if len(letters[2]) == len("A-F") and endings[0] == "A":
            endings = list(ascii_uppercase[: ascii_uppercase.index(endings[1]) + 1])
        return [letters[1] + ending for ending in endings]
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
