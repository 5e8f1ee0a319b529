"""Where a request in plain words names courses, people and departments."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from db.answers import instructors, lookup
from db.answers.store import Answers
from db.errors import UserError
from db.schema.keys import name_parts, split_code, words
from handlers.choosing.search import is_known_word, is_title_phrase
from handlers.core.context import Context
from handlers.core.vectors import encoder_of
from handlers.language import people
from handlers.language.course_names import (
    code_length,
    exact_course,
    matching_courses,
    title_length,
)
from handlers.language.intents import asking_words
from handlers.language.subjects import department_or_subject, expand_slang
from models.intents.classifier import COURSE, PERSON, SUBJECT
from models.text.english import LINKING_WORDS, STOP_WORDS

MOST_WORDS = 60
_LONGEST_NAME = 4  # In words.
_SHORTEST_MISSPELT = 6  # In letters.
_PARTS = ("1", "2", "3", "4")  # As in "calculus 2".
_ALTERNATIVES = {"or", "vs", "versus", "than"}
_LINKS = _ALTERNATIVES | {"and", "before", "after"}
_BEFORE_A_NAME = _ALTERNATIVES | {"", "is", "does", "with", "about", "hows", "by", "on"}
_BEFORE_A_TIME = {"at", "after", "before", "by", "from", "until", "till", "past", "under", "over"}
_AFTER_A_COUNT = re.compile(
    r"[ap]m|h|hrs?|hours?|units?|credits?|days?|weeks?|years?|levels?|class(es)?|courses?|times"
)
_NUMBER = re.compile(r"(?!\d+[ap]m$|\d+(?:st|nd|rd|th)$)\d{1,4}[a-z]{0,2}", re.IGNORECASE)


class Name(NamedTuple):
    start: int  # Among the request's words.
    end: int
    kind: str  # Its mask.
    text: str  # To look it up by.
    is_sure: bool  # Otherwise these may be ordinary words, as "game theory" and "Park" may.


class Names(NamedTuple):
    typed: list[str]
    found: list[Name]  # In order.
    unknown: list[str]  # Words that neither ask nor name anything.

    @property
    def courses(self) -> list[Name]:
        return self.of(COURSE)

    def of(self, kind: str) -> list[Name]:
        return [name for name in self.found if name.kind == kind]

    @property
    def maskings(self) -> list[str]:
        """With every name masked, and with only the sure ones. A doubtful course is more often an
        ordinary word than a doubtful person is, so those words are left in once more."""
        sure = [name for name in self.found if name.is_sure]
        likely = [name for name in self.found if name.is_sure or name.kind != COURSE]
        ways = [self.found, self.found, likely, sure, sure]
        return [self.replaced({name: name.kind for name in own}) for own in ways]

    def replaced(self, replacements: dict[Name, str]) -> str:
        typed = list(self.typed)
        for name in sorted(replacements, reverse=True):
            mark = re.sub(r"^.*\w", "", typed[name.end - 1])
            typed[name.start : name.end] = [replacements[name] + mark]
        return " ".join(filter(None, typed))

    def word_before(self, name: Name) -> str:
        return "".join(words(self.typed[name.start - 1])) if name.start else ""


def find_names(context: Context, text: str) -> Names:
    if len(text.split()) > MOST_WORDS:
        raise UserError(f"That is over {MOST_WORDS} words. Ask one thing at a time.")
    # The masks are in capitals, so a student's own capitals must not look like one.
    text = re.sub(rf"\b(?:{COURSE}|{PERSON}|{SUBJECT})\b", lambda word: word[0].lower(), text)
    spaced = re.sub(r"(?<=\w),(?=\w)", ", ", text)
    spaced = re.sub(r"(\d[^\W\d]{0,2})([+/&])(?=\w)", r"\1 \2 ", spaced)
    return _Finder(context, spaced.split()[: 2 * MOST_WORDS]).names()


def _title_vocabulary(answers: Answers) -> frozenset[str]:
    return frozenset(lookup.title_words(answers))


class _Finder:
    """The surest kinds of name are found first, and take their words from the rest."""

    def __init__(self, context: Context, typed: list[str]) -> None:
        self.context, self.answers, self.typed = context, context.answers, typed
        self.bare = [re.sub(r"^\W+|(?:['’]s)?\W*$", "", word) for word in typed]
        self.plain = ["".join(words(word)) for word in self.bare]
        self.asking = self.answers.derived(asking_words)
        self._title_vocabulary = self.answers.derived(_title_vocabulary)
        self.found: list[Name] = []
        self.free = [bool(word) for word in self.plain]

    def names(self) -> Names:
        for find in (self._code, self._number, self._title, self._person, self._department):
            for at in range(len(self.typed)):
                if self.free[at] and (name := find(at)):
                    self._take(name)
        titles = list(map(self._widened, self._title_words()))
        longest = max(titles, key=lambda name: len(name.text), default=None)
        for name in titles:
            # One that stands apart from the others is more likely some ordinary word.
            if name == longest or {self._word(name.start - 1), self._word(name.end)} & _LINKS:
                self._take(name)
        unknown = [word for at, word in enumerate(self.plain) if self._is_open(at)]
        return Names(self.typed, sorted(self.found), unknown)

    def _take(self, name: Name) -> None:
        self.found = [old for old in self.found if old.end <= name.start or old.start >= name.end]
        self.found.append(name)
        self.free[name.start : name.end] = [False] * (name.end - name.start)

    def _run(self, at: int, most: int) -> list[str]:
        """The free words from here, up to a comma or the like."""
        run = []
        for index in range(at, min(at + most, len(self.typed))):
            if not self.free[index]:
                break
            run.append(self.bare[index])
            if self.typed[index][-1] in ",;?!":
                break
        return run

    def _word(self, at: int) -> str:
        return self.plain[at] if 0 <= at < len(self.plain) else ""

    def _is_open(self, at: int) -> bool:
        return self.free[at] and self._may_name(at)

    def _may_name(self, at: int) -> bool:
        word = self.plain[at]
        return (
            len(word) > 1
            and word[0].isalpha()
            and word not in self.asking
            and word not in STOP_WORDS
        )

    def _is_ordinary(self, word: str) -> bool:
        return word in self.asking or word in STOP_WORDS or is_known_word(self.answers, word)

    @property
    def _codes(self) -> list[Name]:
        return [name for name in self.found if name.kind == COURSE and name.is_sure]

    def _is_alternative(self, start: int, end: int) -> bool:
        return bool({self._word(start - 1), self._word(end)} & _ALTERNATIVES)

    def _code(self, at: int) -> Name | None:
        """In "cs 1 a good class" and "math 5 days a week", ordinary words are no part of a code."""
        run = self._run(at, _LONGEST_NAME)
        size = code_length(self.context, run)
        if size > 1 and run[size - 1].casefold() in ("a", "i"):
            size = code_length(self.context, run[: size - 1]) or size
        code = " ".join(run[:size])
        if not size or (code.isdigit() and len(code) < 5):
            return None
        exists = exact_course(self.context, code) is not None
        if not re.search(r"\d", code):  # As in LPS A.
            is_word = not self._may_name(at) or self.plain[at] in self._title_vocabulary
            is_code = code.isupper() or not is_word
            is_code |= size > 1 and self.plain[at + size - 1] not in STOP_WORDS
        elif self.plain[at] in STOP_WORDS and not run[0].isupper():  # As in "am 21a".
            is_code = exists and self._word(at - 1) != "i"
        else:
            # "cse 100 hours" may ask for a course's hours, but "cse 100 level" names none.
            after = self._word(at + size)
            is_count = size > 1 and _AFTER_A_COUNT.fullmatch(after) is not None
            is_code = not is_count or (exists and not after.startswith(("am", "pm", "level")))
            is_code &= exists or not re.search(r"(?i)\d[ap]m$|\b20\d\d$", code)
        return Name(at, at + size, COURSE, code, is_sure=True) if is_code else None

    def _number(self, at: int) -> Name | None:
        """The 22a of "math 21a vs 22a" has the subject of the nearest code."""
        number = self.bare[at]
        is_time = number.isdigit() and int(number) <= 12 and self._word(at - 1) in _BEFORE_A_TIME
        is_count = number.isdigit() and _AFTER_A_COUNT.fullmatch(self._word(at + 1))
        if not _NUMBER.fullmatch(number) or is_time or is_count:
            return None
        nearest = sorted(self._codes, key=lambda name: (name.start > at, abs(name.start - at)))
        last = self.context.last_request
        for text in [*(name.text for name in nearest), *(last.courses if last else ())]:
            course = exact_course(self.context, text)
            subject = split_code(course.code if course else text)[0]
            if subject and exact_course(self.context, code := f"{subject} {number}"):
                return Name(at, at + 1, COURSE, code, is_sure=bool(nearest))
        if len(number) > 2 and not nearest and matching_courses(self.context, number):
            return Name(at, at + 1, COURSE, number, is_sure=False)
        return None

    def _title(self, at: int) -> Name | None:
        """Beside a code a title is only a topic, unless it is offered as the other choice."""
        run = self._run(at, 2 * _LONGEST_NAME)
        end = at + title_length(self.context, run)
        if not any(map(self._may_name, range(at, end))):
            return None
        if self._codes and not self._is_alternative(at, end):
            return None
        is_capitalised = run[0].istitle() and run[end - at - 1].istitle()
        return Name(at, end, COURSE, " ".join(run[: end - at]), is_sure=is_capitalised)

    def _person(self, at: int) -> Name | None:
        is_addressed = self._word(at - 1) in people.HONORIFICS
        run = self._run(at, _LONGEST_NAME)
        for size in range(len(run), 1, -1):
            typed = words(" ".join(run[:size]))
            ends = (self.plain[at], self.plain[at + size - 1])
            is_spelled_out = min(map(len, ends)) > 1
            if is_spelled_out and STOP_WORDS.isdisjoint(ends) and not self.asking.issuperset(ends):
                matches = lookup.people_with_words(self.answers, lookup.exactly(typed))
                if any(person.words.split()[-1] in typed for person in matches):
                    return Name(at, at + size, PERSON, " ".join(run[:size]), is_sure=True)
        word, typed = self.plain[at], words(run[0])
        is_capitalised = is_addressed and run[0].istitle()
        if not (self._may_name(at) or is_capitalised) or expand_slang(word) != word:
            return None
        if department_or_subject(self.context, word) and not is_addressed:
            return None
        is_sure = is_addressed or word in self._teachers_names()
        matches = lookup.people_with_words(self.answers, lookup.exactly(typed))
        is_ordinary = self._is_ordinary(word)
        if matches:
            is_surname = any(person.words.split()[-1] in typed for person in matches)
            is_alone = not any(self._is_open(i) for i in (at - 1, at + 1) if self._word(i))
            may_be = is_alone and (not self._codes or self._is_alternative(at, at + 1))
            is_name = is_sure or not is_ordinary or (is_surname and may_be)
            is_sure |= is_surname and not is_ordinary and not self._is_common(word)
        elif is_ordinary:
            return None
        else:
            is_name = is_addressed or bool(people.surnames_starting(self.context, typed))
            may_be_misspelt = len(word) >= _SHORTEST_MISSPELT and not self._is_common(word)
            if not is_name and may_be_misspelt and self._word(at - 1) in _BEFORE_A_NAME:
                near = people.near_names(self.context, typed)
                known = self._teachers_names() if self._codes else None
                is_name = any(known is None or p.words.split()[-1] in known for p in near)
            if not is_name and word.endswith("s"):  # "malans class"
                run[0] = run[0][:-1]
                is_name = people.is_name(self.context, run[0])
        if not is_name:
            return None
        # A first name that is not this person's must not be passed over: it may be someone else.
        has_first_name = at > 0 and self._is_open(at - 1) and self._is_first_name(at - 1)
        previous = next((n for n in self.found if n.end == at and n.kind == PERSON), None)
        if (previous and self.typed[at - 1][-1].isalpha()) or has_first_name:
            start = previous.start if previous else at - 1
            return Name(start, at + 1, PERSON, " ".join(self.bare[start : at + 1]), is_sure)
        return Name(at, at + 1, PERSON, run[0], is_sure)

    def _is_first_name(self, at: int) -> bool:
        is_capitalised = self.bare[at].istitle() and self.bare[at + 1].istitle()
        return is_capitalised or not self._is_ordinary(self.plain[at])

    def _is_common(self, word: str) -> bool:
        encoder = encoder_of(self.context)
        return encoder is not None and encoder.knows(word)

    def _teachers_names(self) -> set[str]:
        courses = filter(None, (exact_course(self.context, name.text) for name in self._codes))
        records = [r for c in courses for r in instructors.of_course(self.answers, c.course_id)]
        return {word for record in records for word in name_parts(record.name)}

    def _department(self, at: int) -> Name | None:
        if self._codes or self.plain[at] in STOP_WORDS:
            return None
        run = self._run(at, _LONGEST_NAME)
        for size in range(len(run), 0, -1):
            text = " ".join(run[:size])
            is_small_word = len(text) < 4 and not self._may_name(at) and not text.isupper()
            if not is_small_word and department_or_subject(self.context, text):
                return Name(at, at + size, SUBJECT, text, is_sure=False)
        return None

    def _title_words(self) -> Iterator[Name]:
        """Runs of words that are some of a title's, such as "orgo" or "intro to psych"."""
        subjects = {i for n in self.found if n.kind == SUBJECT for i in range(n.start, n.end)}

        def may_be_title(at: int) -> bool:
            is_link = self.plain[at] in LINKING_WORDS | {"to"} and self.plain[at] != "or"
            is_part = self.plain[at] in _PARTS
            return self._is_open(at) or at in subjects or (self.free[at] and (is_link or is_part))

        for is_run, grouped in groupby(range(len(self.typed)), may_be_title):
            run = list(grouped) if is_run else []
            if opening := [at for at in run if self._is_open(at) or at in subjects]:
                yield from self._titles_in(opening[0], opening[-1] + 1, subjects)

    def _titles_in(self, start: int, end: int, subjects: set[int]) -> Iterator[Name]:
        """The whole run, or else each side of an "and", or else without words that no title has."""
        if start >= end:
            return
        if self._word(end) in _PARTS and self.free[end]:
            end += 1
        if subjects.issuperset(range(start, end)):
            return
        text = " ".join(self.bare[start:end])
        is_slang = expand_slang(text) != text
        may_be = not self._codes or (self._is_alternative(start, end) and is_slang)
        may_be &= not any(n.kind == COURSE and n.end == start for n in self.found)  # "1010b macro"
        if end - start == 1 and not is_slang:  # Beside a person, one word is too little to go on.
            may_be &= not any(name.kind == PERSON and name.is_sure for name in self.found)
        if may_be and matching_courses(self.context, text):
            yield Name(start, end, COURSE, text, is_sure=False)
        elif "and" in self.plain[start:end]:
            middle = self.plain.index("and", start)
            yield from self._titles_in(start, middle, subjects)
            yield from self._titles_in(middle + 1, end, subjects)
        elif is_slang and self._is_filler(start):
            yield from self._titles_in(start + 1, end, subjects)
        elif is_slang and self._is_filler(end - 1):
            yield from self._titles_in(start, end - 1, subjects)

    def _widened(self, name: Name) -> Name:
        """A word that usually asks may be part of a title, as in "data structures"."""
        for at in (name.start - 1, name.end):
            if self._word(at) and self.free[at] and self.plain[at] not in STOP_WORDS:
                start, end = min(at, name.start), max(at + 1, name.end)
                text = " ".join(self.bare[start:end])
                if is_title_phrase(self.answers, text) and matching_courses(self.context, text):
                    name = name._replace(start=start, end=end, text=text)
        return name

    def _is_filler(self, at: int) -> bool:
        word = self.plain[at]
        return word.isalpha() and word not in self._title_vocabulary and expand_slang(word) == word
