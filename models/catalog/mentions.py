"""The courses that a catalog's prose names, however it spells them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from db.schema.keys import code_key, letter_sequence, split_code
from models.catalog.rules import Take

_NUMBER = re.compile(
    r"(?<![\d.])(?:\d+[-.:]\d{3}[A-Z]?|\d+(?:[A-Za-z]{1,3}\d{0,2})?(?:[-–][A-Z]{1,2}\b|&B\b)*)"
    r"(?![\w%+]|\.\d|[- ]level)"
    r"|(?:(?<=[A-Z] and |[A-Z], or )|(?<=[A-Z] or ))[A-Z]\b(?![-–+])"  # 10A and B
)
_SUBJECT = re.compile(r"(?:[^\W\d][\w&/-]*\.? (?:& )?){0,4}[^\W\d][\w&/-]*\.? ?$")
_LOOKS_LIKE_SUBJECT = re.compile(r"[A-Z]{2,8}(?: [A-Z]{1,2}| )?")  # With the W of CS W4111.
_LONGEST_SUBJECT, _SHORTEST_STEM = 60, 4  # In characters.
_ONLY_JOINS = re.compile(r"(?i)(?:[\s,/&()]|\band\b|\bor\b)+")
_COUNTED = re.compile(
    r"(?i)[ -](?:hours?|units?|credits?|years?|semesters?|quarters?|terms?|courses?|additional"
    r"|other|more|of|from|times)\b"
)
_NO_SUBJECTS = {"and", "or", "of", "in", "sat", "act", "ap", "ib", "gpa", "ii", "toefl", "ielts"}


class Mention(NamedTuple):
    start: int
    end: int
    subject: str
    courses: tuple[Take, ...]  # "2A-B" is two.
    is_bare: bool  # It has the subject of the one before, as in "MATH 20A or 20B".


@dataclass(frozen=True)
class Codes:
    positions: Mapping[str, int]  # By the key of any code that a course has had.
    codes: Sequence[str]  # By position: its latest.
    titles: Sequence[str]
    subjects: Mapping[str, str] = field(default_factory=dict)  # By the key of any other name.

    def find(self, subject: str, number: str) -> int | None:
        if not subject and number.isdigit():  # As in "12 hours of history".
            return None
        spellings = [subject, self.subjects.get(code_key(subject), subject)]
        if subject.strip().isalpha() and subject.istitle():  # Biostatistics, for BIOSTAT.
            spellings += [subject[:size] for size in range(len(subject), _SHORTEST_STEM - 1, -1)]
        keys = (code_key(f"{each} {number}") for each in spellings)
        return next((self.positions[key] for key in keys if key in self.positions), None)

    def mentions(self, text: str) -> Iterator[Mention]:
        end, subject, last = 0, "", ""
        for match in _NUMBER.finditer(text):
            if match.start() < end:
                continue
            number, before = match[0], text[end : match.start()]
            if number.isalpha():
                number = re.sub(r"\D+$", "", last) + number
            first, *others = letter_sequence(number.replace("&B", "-B"))
            is_bare = bool(subject and _ONLY_JOINS.fullmatch(before))
            if before == "/" and first.isdigit() and len(first) < len(last) - 1:
                continue  # The 8 of "207/8" is no course 8.
            # The E of "CIEN E3125 and E3126" is not a subject.
            if (prefix := re.search(r" [A-Z]{1,2}$", subject)) and before.endswith(prefix[0]):
                before = before.removesuffix(prefix[0][1:])
                is_bare = bool(_ONLY_JOINS.fullmatch(before))
                before = before if is_bare else text[end : match.start()]
            if self.find("", first) is not None and not first.isalnum():
                start, subject, is_bare = match.start(), "", False
            elif is_bare and not _COUNTED.match(text, match.end()):
                start = end + len(before)
            elif match[0][0].isdigit() and (named := self._subject(before, first)):
                start, subject, is_bare = match.start() - len(named), named.strip(), False
            else:
                continue
            # "BIOL or CHEM 101" names two courses, though the data may lack the first.
            if twin := re.search(r"\b([A-Z]{2,8}) or $", text[end:start]):
                take = self._take(twin[1], first)
                if take.course is not None or len(twin[1]) == len(subject):
                    yield Mention(end + twin.start(), end + twin.end(1), twin[1], (take,), False)
            courses = tuple(self._take(subject, each) for each in [first, *others])
            end, last = self._after_title(text, match.end(), courses[0]), first
            yield Mention(start, end, subject, courses, is_bare)

    def _subject(self, before: str, number: str) -> str:
        """The end of `before` that is this number's subject, if any is."""
        tail = _SUBJECT.search(before[-_LONGEST_SUBJECT:])
        words = tail[0] if tail else ""
        endings = [words[word.start() :] for word in re.finditer(r"\S+", words)]
        endings = [each for each in endings if each.strip().casefold() not in _NO_SUBJECTS]
        for ending in endings:
            if self._take(ending, number).course is not None:
                return ending
        # 100-199 is a range, and CS25 may be the code of a major.
        if not number.isalnum() or not (words.endswith(" ") or re.match(r"\d{3}", number)):
            return ""
        for ending in endings:
            is_known = ending[0].isupper() and code_key(ending) in self._known_subjects
            if is_known or _LOOKS_LIKE_SUBJECT.fullmatch(ending):
                return ending
        return ""

    def _take(self, subject: str, number: str) -> Take:
        # "BIOL/CHEM 101" may be known by either subject alone.
        for each in [subject, *subject.split("/")]:
            if (course := self.find(each, number)) is not None:
                return Take(course, self.codes[course])
        gap = "" if re.search(r" [A-Z]{1,2}$", subject) else " "
        return Take(None, f"{subject.strip(' -')}{gap}{number}".upper())

    def _after_title(self, text: str, end: int, take: Take) -> int:
        """A title may follow its code, and the "and" in it joins nothing."""
        title = "" if take.course is None else self.titles[take.course].casefold()
        gap = re.compile(r"[\s,:–-]*(\(?)").match(text, end)
        assert gap
        closed = title + (")" if gap[1] else "")
        after = gap.end() + len(closed)
        is_next = title and text[gap.end() : after].casefold() == closed
        return after if is_next and not re.match(r"\w| \d", text[after : after + 2]) else end

    @cached_property
    def _known_subjects(self) -> set[str]:
        return {*self.subjects, *(code_key(split_code(code)[0]) for code in self.codes)}
