"""The teachers, sections, class numbers and campuses in a line that names courses.

Any word may be a name, so each is tried against the sections that the catalogs list for those
courses. Small words such as "with" only say which kind of name to expect.
"""

import re
from collections.abc import Sequence
from functools import cache
from itertools import chain, takewhile
from typing import NamedTuple

from db.answers import courses as queries
from db.answers import lookup
from db.errors import UserError
from db.ingest.fields.meetings import known_kind
from db.schema.campus import Course
from db.schema.keys import handle, name_parts
from handlers.choosing.default_term import by_likelihood, planned_terms
from handlers.choosing.pinning import TypedPin
from handlers.core.command import Choice, Unclear
from handlers.core.context import Context
from handlers.language.conditions import first_token, tokens_of
from handlers.language.course_names import code_length, exact_course, matching_courses, title_length
from handlers.language.people import is_name
from handlers.language.tokens import Kind
from handlers.language.typos import Speller
from models.timetable.pins import By, Pin
from models.timetable.sections import Section, choices

_NOT = r"(?:but )?(?:not?|never|without|w/o|avoid(?:ing)?|except|any(?:one|body) but)"
_OPENING = re.compile(
    rf"(?i)(?P<negation>{_NOT} )?(?P<link>(?:with|w/?|taught by|by|under|at|in|on) (?:the )?)?"
    r"(?:(?P<title>(?:prof(?:essor)?|dr|instructor|teacher|mrs?|ms)\.? )"
    r"|(?P<number>(?:crn|(?:class|call|section) (?:number|nbr|no\.?|id)|#):? ?#?)"
    r"|(?P<kind>(?:sec(?:t|tion)?|lec(?:ture)?|lab|disc?|discussion|tut(?:orial)?|rec(?:itation)?"
    r"|seminar|studio)s?\.? #?))?"
)
_AFTERWORDS = re.compile(r"(?i)(?: (?:campus|sections?|class|lectures?|only)\b(?! \w*\d))+")
_JOINERS = ("or", "nor", "and", "+", "&", "/")
_LONGEST_NAME = 5  # In words.
_FEWEST_DIGITS = 4  # Of a class number with nothing to say that it is one.


class Pinned(NamedTuple):
    rest: str  # The line with commas in their place. A class number leaves its course there.
    pins: list[TypedPin]
    unknown: list[str]  # Such as "with friends".
    term: int  # Of a class number.


class _Match(NamedTuple):
    pin: Pin | None  # None for a name that nobody has.
    length: int  # In characters.


def read_pins(context: Context, text: str, planned: Sequence[Course], term: int) -> Pinned:
    """`planned` are courses that the line need not name. `term` is 0 unless it was said."""
    return _Reader(context, text, planned, term).read()


def _opening(text: str) -> re.Match[str]:
    opening = _OPENING.match(text)
    assert opening  # It may be empty.
    return opening


def _are_small_words(words: list[str]) -> bool:
    """Such as "i want", which is neither a title nor a condition."""
    return all(token.kind in (Kind.FILLER, Kind.SELF) for token in tokens_of(" ".join(words)))


class _Reader:
    def __init__(self, context: Context, text: str, planned: Sequence[Course], term: int) -> None:
        self.context, self.term = context, term
        self.clauses = [c.strip() for c in re.split(r"[,;]", re.sub(r" ?[()] ?", " ", text))]
        self.sections_of = cache(self._listed)
        self.named = [*planned, *(c for clause in self.clauses for c in self._courses_in(clause))]
        self.last: Course | None = None  # The latest in the line so far.
        self.pins: list[TypedPin] = []
        self.unknown: list[str] = []

    def read(self) -> Pinned:
        rest = ", ".join(self._read_clause(clause) for clause in self.clauses)
        return Pinned(
            re.sub(r"(?: ?,)+", ",", rest).strip(", "), self.pins, self.unknown, self.term
        )

    def _read_clause(self, clause: str) -> str:
        """Returns what is left of it."""
        left: list[str] = []
        own: Course | None = None  # The course that this clause is about.
        untaken: list[str] = []  # The words since the last course or pin.
        first, previous = len(self.pins), ""
        while clause := clause.lstrip():
            if untaken and _opening(clause)[0] and (loose := self._only_course(untaken)):
                own = self.last = loose
            # What follows "or" or "and" shares the last pin's opening, as in "not with Li or Wu".
            opening = previous if len(untaken) == 1 and untaken[0] in _JOINERS else ""
            course, size = self._course_at(clause, own)
            if course or size:
                if _are_small_words(untaken):
                    if own is None and course:
                        self._give_to(course, first)
                    left = left[: len(left) - len(untaken)]
                typed, clause = clause[:size], clause[size:]
                if course and (number := self._class_number_in(typed, course)):
                    self.pins.append(TypedPin(number, typed, course.course_id))
                    typed = f", {handle(course.course_id)},"
                left.append(typed)
                own = self.last = course
                untaken, previous, clause = [], "", re.sub(r"^[-./](?=\w)", "section ", clause)
            elif found := self._pin_at(opening + clause, own):
                length = found.length - len(opening)
                typed, clause = opening + clause[:length], clause[length:]
                left = left[:-1] if opening else left
                self._add(found.pin, typed, own)
                left.append(",")
                untaken, previous = [], _opening(typed)[0]
            else:
                # The "1" of "done by 1" is no section, so a time is passed over whole.
                token = first_token(clause)
                end = token.end if token.kind in (Kind.HOURS, Kind.DAYS) else 0
                end += len(clause[end:].partition(" ")[0])
                word, clause = clause[:end], clause[end:]
                left.append(word)
                untaken.append(word.casefold())
        return " ".join(left[: len(left) - len(untaken)] if _are_small_words(untaken) else left)

    def _add(self, pin: Pin | None, typed: str, own: Course | None) -> None:
        if pin:
            nearest = self.last.course_id if self.last else ""
            self.pins.append(TypedPin(pin, typed, nearest, is_apart=own is None))
        else:
            self.unknown.append(typed)

    def _give_to(self, course: Course, first: int) -> None:
        """As in "with Sudan for CS124"."""
        self.pins[first:] = [
            each._replace(course_id=course.course_id, is_apart=False) for each in self.pins[first:]
        ]

    def _listed(self, course: Course) -> list[Section]:
        """Its sections in every catalog."""
        rows = queries.schedule(self.context.answers, course.course_id)
        by_term = ([row for row in rows if row.term == term] for term in {r.term for r in rows})
        return [section for own in by_term for section in chain(*choices(own))]

    def _only_course(self, words: list[str]) -> Course | None:
        kept = [word for word in words if word not in _JOINERS]
        found = matching_courses(self.context, " ".join(kept)) if kept else []
        return found[0] if len(found) == 1 else None

    def _courses_in(self, clause: str) -> list[Course]:
        starts = [0, *(space.end() for space in re.finditer(" ", clause))]
        return [course for at in starts if (course := self._named_at(clause[at:])[0])]

    def _named_at(self, text: str) -> tuple[Course | None, int]:
        """The course whose code or title the text opens with, if it is clear, and that's length."""
        words = text.split()
        size = code_length(self.context, words) or title_length(self.context, words)
        # In "at 10" and "sat 9-12", a condition only looks like a code.
        if size and first_token(text).kind not in (Kind.HOURS, Kind.DAYS):
            typed = " ".join(words[:size])
            return exact_course(self.context, typed) or self._only_course([typed]), len(typed)
        with_section = re.match(r"(\D+? ?\d\w*)[-./]\w+(?: |$)", text)
        course = with_section and exact_course(self.context, with_section[1])
        return (course, with_section.end(1)) if with_section and course else (None, 0)

    def _course_at(self, text: str, own: Course | None) -> tuple[Course | None, int]:
        """Also by a class number."""
        course, size = self._named_at(text)
        if course and exact_course(self.context, text[:size]):
            return course, size
        if own and self._pin_at(text, own):
            return None, 0
        opening = _opening(text)
        number = re.match(r"\d+\b", text[opening.end() :])
        is_bare = number and not opening[0] and len(number[0]) >= _FEWEST_DIGITS
        if number and opening["number"] and not opening["negation"]:
            if not (numbered := self._with_class_number(number[0])):
                raise UserError(f"No catalog has a section with the class number {number[0]}.")
            return numbered, opening.end() + number.end()
        if number and is_bare and not course:
            is_a_code = lookup.codes_numbered(self.context.answers, number[0])
            if not is_a_code and (numbered := self._with_class_number(number[0])):
                return numbered, number.end()
        return course, size

    def _with_class_number(self, number: str) -> Course | None:
        """Registrars use the same numbers again each term."""
        rows = queries.with_class_number(self.context.answers, number)
        if not rows:
            return None
        terms = {row.term for row in rows}
        likeliest = [self.term, *planned_terms(self.context), *by_likelihood(self.context, terms)]
        term = next(each for each in likeliest if each in terms)
        self.term = self.term or term
        course_id = next(row.course_id for row in rows if row.term == term)
        return lookup.course_by_id(self.context.answers, handle(course_id))

    def _class_number_in(self, typed: str, course: Course) -> Pin | None:
        pin = Pin(By.CLASS_NUMBER, re.split(r"[ #:]", typed)[-1])
        is_one = not exact_course(self.context, typed) and pin.value.isdigit()
        return pin if is_one and any(map(pin.matches, self.sections_of(course))) else None

    def _pin_at(self, text: str, own: Course | None) -> _Match | None:
        opening = _opening(text)
        words = text[opening.end() :].split()[:_LONGEST_NAME]
        if not words:
            return None
        for size in range(len(words), 0, -1):
            typed = " ".join(words[:size])
            end = opening.end() + len(typed)
            if pin := self._listed_pin(typed, opening, own, text[end:]):
                after = _AFTERWORDS.match(text, end)
                end = after.end() if after else end
                return _Match(pin._replace(is_wanted=not opening["negation"]), end)
        return self._unlisted_pin(text, opening, own)

    def _listed_pin(
        self, typed: str, opening: re.Match[str], own: Course | None, after: str
    ) -> Pin | None:
        """One that some section of these courses meets."""
        nearest = own or self.last
        near = self.sections_of(nearest) if nearest else []
        every = near if own else [s for course in self.named for s in self.sections_of(course)]
        is_said = bool(opening[0])
        kind = first_token(typed + after).kind
        is_plain = kind == Kind.WORD
        is_number = opening["number"] or (own and len(typed) >= _FEWEST_DIGITS)
        if is_number and any(map((pin := Pin(By.CLASS_NUMBER, typed)).matches, every)):
            return pin
        # After a code, "2" and "A01" are sections. A lone letter is one only at the clause's end.
        is_bare = own and not is_said and (is_plain if re.search(r"\d", typed) else not after)
        if opening["kind"] or (is_bare and kind not in (Kind.DAYS, Kind.HOURS)):
            pin = Pin(By.SECTION, f"{known_kind(opening['kind'] or '')}:{typed}")
            if any(map(pin.matches, near or every)):
                return pin
        if opening["kind"] or opening["number"] or kind == Kind.FILLER:
            return None
        name = re.sub(r"(?i)['’]s$|[.!?]$", "", typed)
        teacher, parts = Pin(By.TEACHER, name), name_parts(name)
        # With no "with", it takes a surname, and one that is not also a course.
        for each in teacher.teachers_among(every):
            is_surname = name_parts(each)[-1] in parts and is_plain
            if (
                opening["link"]
                or opening["title"]
                or (is_surname and (own or not self._is_title(name)))
            ):
                return teacher
        campus = Pin(By.CAMPUS, name)
        is_a_place = is_said or re.match(r"(?i) (?:campus|only)\b", after)
        is_word = kind in (Kind.WORD, Kind.TRAIT) and parts and parts != ["campus"]
        return campus if is_a_place and is_word and any(map(campus.matches, every)) else None

    def _unlisted_pin(self, text: str, opening: re.Match[str], own: Course | None) -> _Match | None:
        """One that is plainly asked for, though no section meets it. The plan will say so."""
        rest, is_wanted = text[opening.end() :], not opening["negation"]
        tokens = tokens_of(rest)
        if opening["kind"] and (own or self.last):
            name = rest.split()[0]
            if (
                not re.fullmatch(r"\w*\d\w*|[A-Z]{1,3}", name)
                or first_token(rest).kind == Kind.HOURS
            ):
                return None
            pin = Pin(By.SECTION, f"{known_kind(opening['kind'])}:{name}", is_wanted)
            return _Match(pin, opening.end() + len(name))
        is_with = (opening["link"] or "").casefold() in ("with ", "w/ ", "w ", "taught by ")
        is_said = bool(opening["title"] or is_with)
        if opening["number"] or not (is_said or (own and not opening[0])):
            return None
        words = takewhile(
            lambda token: token.kind == Kind.WORD and not self._named_at(rest[token.start :])[1],
            tokens[:3],
        )
        if not (name := rest[: max((token.end for token in words), default=0)]):
            return None
        length = opening.end() + len(name)
        if is_name(self.context, name) and (is_said or not self._is_title(name)):
            return _Match(Pin(By.TEACHER, name, is_wanted), length)
        if not is_said:
            return None
        self._offer_near_names(name, own)
        is_a_title = not opening["title"] and (not own or self._is_title(name))
        return None if is_a_title else _Match(None, length)

    def _offer_near_names(self, typed: str, own: Course | None) -> None:
        courses = [own] if own else self.named
        names = {n for course in courses for s in self.sections_of(course) for n in s.teachers}
        near = Speller(name_parts(name)[-1] for name in names if name_parts(name)).near
        surnames = {surname for word in name_parts(typed) for surname in near(word)}
        if close := sorted(name for name in names if set(name_parts(name)[-1:]) & surnames):
            line = ", ".join(self.clauses)
            retries = [Choice(name, line.replace(typed, name, 1)) for name in close]
            raise Unclear(f"No teacher is listed as “{typed}”. Did you mean {close[0]}?", retries)

    def _is_title(self, text: str) -> bool:
        return bool(matching_courses(self.context, text))
