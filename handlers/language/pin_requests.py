"""Taking the pins out of a line that names courses, each with the course that it is for."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import chain
from typing import NamedTuple

from db.answers import courses as queries
from db.answers import lookup
from db.errors import UserError
from db.schema.campus import Course
from db.schema.keys import handle
from handlers.choosing.default_term import by_likelihood, planned_terms
from handlers.choosing.pinning import TypedPin
from handlers.core.command import Choice, Unclear
from handlers.core.context import Context
from handlers.language.conditions import first_token, tokens_of
from handlers.language.course_names import code_length, exact_course, matching_courses, title_length
from handlers.language.grammar import family
from handlers.language.pin_phrases import FEWEST_DIGITS, Misspelt, Phrase, Phrases, opening_of
from handlers.language.tokens import Kind
from handlers.language.traits import SEASON
from models.timetable.pins import By, Pin
from models.timetable.sections import Section, choices

_JOINERS = ("or", "nor", "and", "+", "&", "/")
_SMALL = (Kind.FILLER, Kind.SELF)
_NEGATIONS = (Kind.NOT, Kind.EXCEPT)


class Pinned(NamedTuple):
    rest: str  # The line with commas in their place. A class number leaves its course there.
    pins: list[TypedPin]
    unknown: list[str]  # Such as "with friends".
    term: int  # As given, or else that of a class number.


@dataclass
class _Clause:
    """As far as it has been read."""

    unread: str
    first_pin: int  # How many came before it.
    left: list[str] = field(default_factory=list)
    pending: list[str] = field(default_factory=list)  # The words since its last course or pin.
    course: Course | None = None
    # What follows "or" shares how the last pin opened, as in "not with Li or Wu".
    last_opening: str = ""
    was_negated: bool = False

    @property
    def kinds(self) -> list[Kind]:
        """Of the pending words, but for those such as "i want" that say nothing."""
        return [t.kind for t in tokens_of(" ".join(self.pending)) if t.kind not in _SMALL]

    @property
    def goes_on(self) -> bool:
        return len(self.pending) == 1 and self.pending[0].casefold() in _JOINERS

    def take(self, length: int) -> str:
        taken, self.unread = self.unread[:length], self.unread[length:].lstrip()
        return taken


def read_pins(context: Context, text: str, planned: Sequence[Course], term: int) -> Pinned:
    """`planned` are courses that the line need not name. `term` is 0 unless it was said."""
    try:
        return _Reader(context, text, planned, term).read()
    except Misspelt as misspelt:
        retries = [Choice(name, text.replace(misspelt.typed, name, 1)) for name in misspelt.close]
        raise Unclear(str(misspelt), retries) from None


class _Reader:
    def __init__(self, context: Context, text: str, planned: Sequence[Course], term: int) -> None:
        self.context, self.term = context, term
        spaced = re.sub(r"(?i)\bw/(?!o\b|out\b) ?", "with ", re.sub(r" ?[()] ?", " ", text))
        self.clauses = [clause.strip() for clause in re.split(r"[,;]", spaced)]
        self.sections_of, self.named_at = cache(self._listed), cache(self._named_at)
        self.planned = planned
        self.last: Course | None = None  # The latest in the line so far.
        self.pins: list[TypedPin] = []
        self.unknown: list[str] = []

    @cached_property
    def courses(self) -> list[Course]:
        """All that a pin with a clause of its own may be for."""
        return [*self.planned, *(c for clause in self.clauses for c in self._courses_in(clause))]

    def read(self) -> Pinned:
        rest = ", ".join(self._read_clause(_Clause(text, len(self.pins))) for text in self.clauses)
        rest = re.sub(r"(?: ?,)+", ",", rest).strip(", ")
        return Pinned(rest, self.pins, self.unknown, self.term)

    def _read_clause(self, clause: _Clause) -> str:
        """Returns what is left of it."""
        while clause.unread:
            if opening_of(clause.unread)[0] and (titled := self._only_course(clause.pending)):
                title, clause.pending = " ".join(clause.pending), []
                self._begin(clause, titled, title)
            course, length = self.named_at(clause.unread)
            if course and exact_course(self.context, clause.unread[:length]):
                self._read_course(clause, course, length)
            elif self._read_own_pin(clause) or self._read_class_number(clause, not course):
                continue
            elif length:
                self._read_course(clause, course, length)
            elif clause.course or not self._read_pin(clause):
                self._pass_over(clause)
        return " ".join([*clause.left, *(clause.pending if clause.kinds else [])])

    def _pass_over(self, clause: _Clause) -> None:
        """One word, or one whole token, as "done by 1" and "fall 2026" hold no pin."""
        token = first_token(clause.unread)
        is_whole = token.kind in (Kind.HOURS, Kind.DAYS, *_NEGATIONS) or family(token) == SEASON
        end = token.end if is_whole else 0
        clause.pending.append(clause.take(end + len(clause.unread[end:].partition(" ")[0])))

    def _read_course(self, clause: _Clause, course: Course | None, length: int) -> None:
        has_section = re.match(r"[-./]\w", clause.unread[length:])  # As in "CS124-002".
        self._begin(clause, course, clause.take(length))
        if has_section:
            clause.unread = f"section {clause.unread[1:]}"

    def _begin(self, clause: _Clause, course: Course | None, typed: str) -> None:
        if clause.kinds:
            clause.left += clause.pending
        elif course and not clause.course:  # As in "with Sudan for CS124".
            for at, each in enumerate(self.pins[clause.first_pin :], clause.first_pin):
                self.pins[at] = each._replace(course_id=course.course_id, is_apart=False)
        clause.left.append(typed)
        clause.course = self.last = course
        clause.pending, clause.last_opening, clause.was_negated = [], "", False

    def _read_class_number(self, clause: _Clause, may_be_bare: bool) -> bool:
        opening = opening_of(clause.unread)
        if not (digits := re.match(r"\d+\b", clause.unread[opening.end() :])):
            return False
        number, answers = digits[0], self.context.answers
        is_bare = may_be_bare and not opening[0] and len(number) >= FEWEST_DIGITS
        if not (opening["number"] or (is_bare and not lookup.codes_numbered(answers, number))):
            return False
        if not (rows := queries.with_class_number(answers, number)):
            if is_bare:
                return False
            raise UserError(f"No catalog has a section with the class number {number}.")
        # Registrars use the same numbers again each term.
        terms = {row.term for row in rows}
        likeliest = [self.term, *planned_terms(self.context), *by_likelihood(self.context, terms)]
        term = next(each for each in likeliest if each in terms)
        self.term = self.term or term
        key = next(handle(row.course_id) for row in rows if row.term == term)
        course = lookup.course_by_id(answers, key)
        assert course
        is_wanted = not self._take_negation(clause)
        typed = clause.take(opening.end() + len(number))
        self._begin(clause, course, f", {key}," if is_wanted else ",")
        self.pins.append(TypedPin(Pin(By.CLASS_NUMBER, number, is_wanted), typed, course.course_id))
        return True

    def _read_own_pin(self, clause: _Clause) -> bool:
        """Beside its course, a section's name comes before any other reading."""
        return bool(clause.course) and self._read_pin(clause)

    def _read_pin(self, clause: _Clause) -> bool:
        carried = clause.last_opening if clause.goes_on else ""
        if not (phrase := self._phrase(clause, carried + clause.unread)):
            return False
        negation = self._take_negation(clause)
        if clause.goes_on and clause.left[-1:] == [","]:
            negation = "not" if clause.was_negated and not opening_of(clause.unread)[0] else ""
            clause.pending = []
        typed = carried + clause.take(phrase.length - len(carried))
        words, kinds = f"{negation} {typed}".strip(), clause.kinds
        if kinds[-1:] == [Kind.WORD] and set(kinds) & set(_NEGATIONS):
            # "No lectures given by Li" may well reach as far as the name.
            self.unknown.append(" ".join([*clause.pending, words]))
        else:
            clause.left += clause.pending if kinds else []
            self._add(phrase.pin and phrase.pin._replace(is_wanted=not negation), words, clause)
        clause.left.append(",")
        clause.pending, clause.last_opening = [], opening_of(typed)[0]
        clause.was_negated = bool(negation)
        return True

    def _phrase(self, clause: _Clause, text: str) -> Phrase | None:
        nearest = self.sections_of(self.last) if self.last else []
        every = nearest if clause.course else list(chain(*map(self.sections_of, self.courses)))
        is_negated = bool(set(clause.kinds[-1:]) & set(_NEGATIONS))
        return Phrases(self.context, nearest, every, bool(clause.course), is_negated).read(text)

    def _take_negation(self, clause: _Clause) -> str:
        """The pending words that rule out what comes next, as "I don't want" does."""
        text = " ".join(clause.pending)
        tokens = [token for token in tokens_of(text) if token.kind not in _SMALL]
        if not tokens or tokens[-1].kind not in _NEGATIONS:
            return ""
        is_after_but = len(tokens) > 1 and tokens[-2].kind in (Kind.BUT, Kind.AND)
        clause.pending = text[: tokens[-2 if is_after_but else -1].start].split()
        return text[tokens[-1].start :]

    def _add(self, pin: Pin | None, words: str, clause: _Clause) -> None:
        if pin:
            nearest = self.last.course_id if self.last else ""
            self.pins.append(TypedPin(pin, words, nearest, is_apart=not clause.course))
        else:
            self.unknown.append(words)

    def _listed(self, course: Course) -> list[Section]:
        """Its sections in every catalog."""
        rows = queries.schedule(self.context.answers, course.course_id)
        by_term = ([row for row in rows if row.term == term] for term in {r.term for r in rows})
        return [section for own in by_term for section in chain(*choices(own))]

    def _only_course(self, words: list[str]) -> Course | None:
        kept = [word for word in words if word.casefold() not in _JOINERS]
        kinds = {token.kind for token in tokens_of(" ".join(kept))}
        is_plain = Kind.WORD in kinds and kinds.isdisjoint([*_NEGATIONS, Kind.DAYS, Kind.HOURS])
        found = matching_courses(self.context, " ".join(kept)) if is_plain else []
        return found[0] if len(found) == 1 else None

    def _courses_in(self, clause: str) -> list[Course]:
        starts = [0, *(space.end() for space in re.finditer(" ", clause))]
        return [course for at in starts if (course := self.named_at(clause[at:])[0])]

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
