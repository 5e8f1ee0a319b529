"""What a student has said of a course's sections: which to take, with whom, or where."""

from collections import defaultdict
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from db.schema.keys import fold, name_parts, words
from models.timetable.sections import Choice, Section

_UNWANTED = "!"


class By(StrEnum):
    """What a pin goes by. Each value opens a stored pin of that kind, so none may change."""

    TEACHER = "@"
    SECTION = "="
    CLASS_NUMBER = "#"
    CAMPUS = "^"
    KEY = ""  # Of a section that was kept with a button.


class Pin(NamedTuple):
    by: By
    value: str  # A section's name follows its kind, if one was said, and a colon.
    is_wanted: bool = True

    def encode(self) -> str:
        return f"{'' if self.is_wanted else _UNWANTED}{self.by}{self.value}"

    @classmethod
    def decode(cls, text: str) -> Pin:
        rest = text.removeprefix(_UNWANTED)
        by = next(each for each in By if rest.startswith(each))
        return cls(by, rest.removeprefix(by), rest == text)

    def matches(self, section: Section) -> bool:
        rows = (*section.meetings, *section.cross_listed)
        match self.by:
            case By.TEACHER:
                return bool(self.teachers_among([section]))
            case By.SECTION:
                kind, _, name = self.value.partition(":")
                is_of_kind = not kind or any(row.kind in (kind, "") for row in rows)
                return is_of_kind and any(_is_named(row.section, name) for row in rows)
            case By.CLASS_NUMBER:
                return any(row.class_number == self.value for row in rows)
            case By.CAMPUS:
                return set(words(self.value)) <= set(words(section.campus))
            case By.KEY:
                return section.key == self.value

    def teachers_among(self, sections: Sequence[Section]) -> list[str]:
        """Those whom it names in full, or else those whose names have all of its words."""
        typed = name_parts(self.value)
        every = dict.fromkeys(name for section in sections for name in section.teachers)
        return [name for name in every if name_parts(name) == typed] or [
            name for name in every if typed and set(typed) <= set(name_parts(name))
        ]

    def choice_in(self, course: Sequence[Choice]) -> int:
        """The first that has such a section, or else the main one.

        So a teacher who also runs one of the labs leaves the other labs open.
        """
        return next((at for at, own in enumerate(course) if any(map(self.matches, own))), 0)

    def can_apply_to(self, course: Sequence[Choice]) -> bool:
        """False where the catalog says nothing of what it goes by."""
        sections = [section for choice in course for section in choice]
        match self.by:
            case By.TEACHER:
                return any(section.teachers for section in sections)
            case By.SECTION:
                return any(section.name for section in sections)
            case By.CLASS_NUMBER:
                return any(section.class_numbers for section in sections)
            case By.CAMPUS:
                return any(section.campus for section in sections)
            case By.KEY:
                return any(map(self.matches, sections))


def _is_named(name: str, typed: str) -> bool:
    """ "2" names 002. Where sections A01 and A02 share a lecture, "A00" names both."""
    own, wanted = (fold(each).replace(" ", "") for each in (name, typed))
    if wanted.endswith("00") and wanted[:-2].isalpha() and own[-2:].isdigit():
        return own[:-2] == wanted[:-2]
    return bool(own) and own.lstrip("0") == wanted.lstrip("0")


def grouped(pins: Sequence[Pin], course: Sequence[Choice]) -> list[tuple[Pin, ...]]:
    """Those that apply, as conditions. Two teachers for one lecture mean that either will do."""
    groups: dict[object, list[Pin]] = defaultdict(list)
    for pin in pins:
        if pin.can_apply_to(course):
            choice = 0 if pin.by == By.KEY else pin.choice_in(course)
            groups[(pin.by, choice) if pin.is_wanted else pin].append(pin)
    return [tuple(group) for group in groups.values()]


def ruled_out(group: Sequence[Pin], course: Sequence[Choice]) -> list[Section]:
    first, sections = group[0], [section for choice in course for section in choice]
    if not first.is_wanted:
        return list(filter(first.matches, sections))
    if first.by == By.CAMPUS:
        among = [section for section in sections if section.campus]
    else:
        among = [s for at in {pin.choice_in(course) for pin in group} for s in course[at]]
    return [section for section in among if not any(pin.matches(section) for pin in group)]
