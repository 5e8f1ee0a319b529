"""The courses that a catalog's prerequisites name.

Catalogs write them as prose, with "and" and "or" unbracketed. Where the wording is unclear, the
reading is the one that is easier to satisfy.
"""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from db.schema.keys import code_key

Find = Callable[[str, str], int | None]  # From a subject, however written, and a number.

_BARS = re.compile(
    r"(?i)anti-?req|not (?:to )?be taken|may not (?:take|receive)|cannot be taken|have not taken"
    r"|(?:no|not \w+) credit|credit (?:is )?not|not open to"
)
_NOT_NEEDED_FIRST = re.compile(
    r"(?i)recommend|helpful|concurrent|co-?req|formerly|same as|renumber"
)
_TOKEN = re.compile(r"\d+[-.:]\d{3}\b|\d\w*(?:-[A-Z]\b)*|[^\W\d][\w&-]*?(?=\d|[^\w&-]|$)|[,/&()]")
_JOINS = {"and": "and", "&": "and", "or": "or", "/": "or", ",": ","}
_LONGEST_SUBJECT = 4  # In words.


class Prerequisites(NamedTuple):
    groups: list[list[int]]  # One course from each is needed.
    bars: list[int]  # It cannot be taken after any of these.


def read_prerequisites(text: str, find: Find) -> Prerequisites:
    found = Prerequisites([], [])
    for sentence in re.split(r"\.\s", text):
        needed = before_bars(sentence)
        found.bars.extend(course for _, course in _mentions(sentence[len(needed) :], find))
        for clause in needed.split(";"):
            if not _NOT_NEEDED_FIRST.search(clause):
                found.groups.extend(_groups(clause, find))
    return found


def before_bars(text: str) -> str:
    """Up to any words such as "cannot be taken after"."""
    return _BARS.split(text, maxsplit=1)[0]


def _groups(clause: str, find: Find) -> list[list[int]]:
    mentions = list(_mentions(clause, find))
    if re.search(r"(?i)\b(?:one|any) of\b|\bor\W*\(|\)\W*or\b", clause):
        return [[course for _, course in mentions]] if mentions else []
    groups: list[list[int]] = []
    for index, (join, course) in enumerate(mentions):
        # In "A, B or C" a comma means what the word that ends its list does.
        if join == ",":
            join = next((later for later, _ in mentions[index:] if later != ","), "and")
        if join == "or" and groups:
            groups[-1].append(course)
        else:
            groups.append([course])
    return groups


def _mentions(text: str, find: Find) -> Iterator[tuple[str, int]]:
    """Each course, with the word that joins it to the one before: "and", "or" or a comma."""
    words: list[str] = []
    subject, join = "", "and"
    for token in _TOKEN.findall(text):
        if token == "/" and words:  # It is inside a subject, as in CRM/LAW.
            continue
        if token.casefold() in _JOINS:
            join, words = _JOINS[token.casefold()], []
        elif not token[0].isdigit():
            words += [token] if token not in "()" else []
        else:
            first, *letters = token.split("-") if token[-1].isalpha() else [token]
            # A bare number keeps the last subject: "MATH 20A or 20B".
            named = [" ".join(words[-size:]) for size in range(_LONGEST_SUBJECT, 0, -1)]
            subjects = [*named, ""] if words else [subject, ""]
            subject = next((s for s in subjects if find(s, first) is not None), subjects[-2])
            # "2A-B" is 2A and 2B.
            for number in [first, *(first[:-1] + letter for letter in letters)]:
                if (course := find(subject, number)) is not None:
                    yield join, course
                    join = "and"
            words = []


def course_finder(codes: dict[str, int], subjects: dict[str, str]) -> Find:
    """`codes`: each course, by the key of its code. `subjects`: by the key of any other name."""

    def find(subject: str, number: str) -> int | None:
        if not subject and number.isdigit():  # As in "12 hours of history".
            return None
        spellings = (subject, subjects.get(code_key(subject), subject))
        return next(
            (codes[k] for s in spellings if (k := code_key(f"{s} {number}")) in codes), None
        )

    return find
