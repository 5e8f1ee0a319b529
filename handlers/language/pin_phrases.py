"""The teacher, section, class number or campus that some words open with.

Any word may be a name, so each is tried against the sections that the catalogs list for the courses
in hand. Small words such as "with" only say which kind of name to expect.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

from db.ingest.fields.meetings import known_kind
from db.schema.keys import name_parts
from handlers.core.context import Context
from handlers.language.conditions import first_token, tokens_of
from handlers.language.course_names import code_length, matching_courses
from handlers.language.people import is_name
from handlers.language.tokens import Kind
from handlers.language.typos import Speller
from models.timetable.pins import By, Pin
from models.timetable.sections import Section

FEWEST_DIGITS = 4  # Of a class number with nothing to say that it is one.
_LONGEST_NAME, _LONGEST_UNLISTED_NAME = 5, 3  # In words.
_OPENING = re.compile(
    r"(?i)(?P<link>(?:(?P<with>w[ith]{0,3}|taught by)|by|under|at|in|on) (?:the )?)?"
    r"(?:(?P<title>(?:prof(?:f?ess?[oe]r)?|dr|instructor|teacher|mrs?|ms)\.? )"
    r"|(?P<number>(?:crns?|(?:class|call|section) (?:number|nbr|no\.?|id)s?|(?:class |section )?#)"
    r":? ?#?(?=\d{3}))"
    r"|(?P<kind>(?:sec(?:t|tion)?|lec(?:ture)?|lab|disc?|discussion|tut(?:orial)?|rec(?:itation)?"
    r"|seminar|studio)s?\.? #?))?"
)
_CLOSING = re.compile(r"(?i)(?: (?:campus|sections?|class|lectures?|only)\b(?! \w*\d))+")


class Phrase(NamedTuple):
    pin: Pin | None  # None for a name that nobody has.
    length: int  # In characters.


class Misspelt(Exception):
    def __init__(self, typed: str, close: list[str]) -> None:
        super().__init__(f"No teacher is listed as “{typed}”. Did you mean {close[0]}?")
        self.typed, self.close = typed, close


def opening_of(text: str) -> re.Match[str]:
    """Its groups are link, with, title, number and kind."""
    opening = _OPENING.match(text)
    assert opening  # It may be empty.
    return opening


@dataclass(frozen=True)
class Phrases:
    context: Context
    nearest: Sequence[Section]  # Of the last course named.
    every: Sequence[Section]  # Of all the courses that it may be for.
    follows_course: bool  # In the same clause.
    is_negated: bool

    def read(self, text: str) -> Phrase | None:
        opening = opening_of(text)
        words = text[opening.end() :].split()[:_LONGEST_NAME]
        for size in range(len(words), 0, -1):
            typed = " ".join(words[:size])
            end = opening.end() + len(typed)
            readers: list[Callable[[str, re.Match[str], str], Pin | None]]
            readers = [self._class_number, self._section, self._teacher, self._campus]
            if pin := next(
                filter(None, (read(typed, opening, text[end:]) for read in readers)), None
            ):
                closing = _CLOSING.match(text, end)
                return Phrase(pin, closing.end() if closing else end)
        return self._unlisted(text[opening.end() :], opening) if words else None

    def _class_number(self, typed: str, opening: re.Match[str], _: str) -> Pin | None:
        is_one = opening["number"] or (self.follows_course and len(typed) >= FEWEST_DIGITS)
        return _if_met(Pin(By.CLASS_NUMBER, typed), self.every) if is_one else None

    def _section(self, typed: str, opening: re.Match[str], after: str) -> Pin | None:
        # After a code, "2" and "A01" are sections. A lone letter is one only at the clause's end.
        is_bare = self.follows_course and not opening[0] and (re.search(r"\d", typed) or not after)
        is_time = is_bare and first_token(typed + after).kind in (Kind.DAYS, Kind.HOURS)
        if is_time or not (is_bare or opening["kind"]):
            return None
        among = self.nearest or self.every
        of_its_kind = Pin(By.SECTION, f"{known_kind(opening['kind'] or '')}:{typed}")
        # Students call a lab a discussion often enough.
        return _if_met(of_its_kind, among) or _if_met(Pin(By.SECTION, f":{typed}"), among)

    def _teacher(self, typed: str, opening: re.Match[str], after: str) -> Pin | None:
        pin = Pin(By.TEACHER, re.sub(r"(?i)'s$|[.!?]$", "", typed))
        if opening["kind"] or opening["number"] or not (names := pin.teachers_among(self.every)):
            return None
        kind = first_token(typed + after).kind
        if opening["link"] or opening["title"]:
            return pin if kind != Kind.FILLER else None
        # With no "with", it takes a surname, and one that is not also a course or a condition.
        is_surname = any(name_parts(name)[-1] in name_parts(pin.value) for name in names)
        is_plain = kind == Kind.WORD and (self.follows_course or not self._is_title(pin.value))
        return pin if is_surname and is_plain else None

    def _campus(self, typed: str, opening: re.Match[str], after: str) -> Pin | None:
        is_said = opening["link"] or self.is_negated or re.match(r"(?i) (?:campus|only)\b", after)
        if not is_said or name_parts(typed) in ([], ["campus"]):
            return None
        pin = _if_met(Pin(By.CAMPUS, typed), self.every)
        return pin if pin and first_token(typed).kind in (Kind.WORD, Kind.TRAIT) else None

    def _unlisted(self, rest: str, opening: re.Match[str]) -> Phrase | None:
        """One that is plainly asked for, though no section meets it. The plan will say so."""
        if opening["kind"]:
            name = rest.split()[0]
            is_a_name = re.fullmatch(r"\w*\d\w*|[A-Z]{1,3}", name) and self.nearest
            if not is_a_name or first_token(rest).kind == Kind.HOURS:
                return None
            pin = Pin(By.SECTION, f"{known_kind(opening['kind'])}:{name}")
            return Phrase(pin, opening.end() + len(name))
        is_said = bool(opening["title"] or opening["with"])
        if opening["number"] or not (is_said or (self.follows_course and not opening[0])):
            return None
        if not (name := self._plain_words(rest)):
            return None
        length = opening.end() + len(name)
        if is_name(self.context, name) and (is_said or not self._is_title(name)):
            return Phrase(Pin(By.TEACHER, name), length)
        is_a_title = not opening["title"] and self._is_title(name)
        may_be_a_name = not is_a_title and (is_said or " " not in name)
        if may_be_a_name and (close := self._close_to(name)):
            raise Misspelt(name, close)
        is_a_stranger = opening["title"] or (is_said and self.follows_course and not is_a_title)
        return Phrase(None, length) if is_a_stranger else None

    def _plain_words(self, text: str) -> str:
        """Those that it opens with, up to any condition or code."""
        words = takewhile(
            lambda t: (
                t.kind == Kind.WORD and not code_length(self.context, text[t.start :].split())
            ),
            tokens_of(text)[:_LONGEST_UNLISTED_NAME],
        )
        return text[: max((token.end for token in words), default=0)]

    def _close_to(self, typed: str) -> list[str]:
        names = {name for section in self.every for name in section.teachers if name_parts(name)}
        speller = Speller(name_parts(name)[-1] for name in names)
        surnames = {surname for word in name_parts(typed) for surname in speller.near(word)}
        return sorted(name for name in names if name_parts(name)[-1] in surnames)

    def _is_title(self, text: str) -> bool:
        return bool(matching_courses(self.context, text))


def _if_met(pin: Pin, sections: Sequence[Section]) -> Pin | None:
    return pin if any(map(pin.matches, sections)) else None
