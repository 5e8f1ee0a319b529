"""Who taught. Two spellings are one person only where one department shows that they are.

A full name is one person everywhere. A surname, or an initial and a surname, joins a full name
only if that is the only one it could be: in the same class, or else course, or else department.
Otherwise an initial and a surname are one person in a department, unless it has two whom they
could be. What is left stands for that course's teacher alone. The config can overrule all of this.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import permutations
from typing import NamedTuple

from scipy.cluster.hierarchy import DisjointSet

from db.schema.campus import Course, Instructor
from db.schema.keys import code_key, name_parts
from db.schema.records import Report
from db.settings import Settings


@dataclass(frozen=True)
class Name:
    text: str
    surname_only: bool = False
    place: str = ""  # Where the config parts two people of one name.

    @cached_property
    def parts(self) -> tuple[str, ...]:
        return tuple(name_parts(self.text))

    @cached_property
    def key(self) -> str:
        return " ".join(self.parts) + (f"#{self.place}" if self.place else "")

    @cached_property
    def is_full(self) -> bool:
        spelled_out = [bool(re.search(r"[^\W\d]{2}", word)) for word in self._words]
        # Scripts without case, such as Chinese, write a whole name as one word.
        caseless = self.text.lower() == self.text.upper()
        return not self.surname_only and (caseless or (any(spelled_out[:-1]) and spelled_out[-1]))

    @cached_property
    def has_initials(self) -> bool:
        """In place of its given names."""
        is_short = not self.is_full and not self.surname_only
        return is_short and len(self.parts[0]) == 1 < len(self.parts[-1])

    @property
    def _words(self) -> list[str]:
        """Before a comma, several words are one surname."""
        surname, comma, given = self.text.partition(",")
        return [*given.split(), surname] if comma else surname.split()

    def could_be(self, full: Name) -> bool:
        """If it is full too, the other must spell out more of the same middle names."""
        if self.is_full:
            ends_agree = (self.parts[0], self.parts[-1]) == (full.parts[0], full.parts[-1])
            own, other = self.parts[1:-1], full.parts[1:-1]
            is_begun = len(own) <= len(other) and all(
                whole == part or whole[0] == part for part, whole in zip(own, other, strict=False)
            )
            return ends_agree and is_begun and own != other
        initials = [part for part in self.parts[:-1] if len(part) == 1]
        surname = self.parts[len(initials) :]
        return full.parts[-len(surname) :] == surname and full.key.startswith("".join(initials[:1]))

    def drops_first_name_of(self, full: Name) -> bool:
        """As someone does who goes by their middle name."""
        return self.place == full.place and self.parts == full.parts[1:]


name_of = lru_cache(2**15)(Name)  # So that what a Name works out is kept.


def names_in(report: Report) -> list[Name]:
    names = (name_of(text, report.surnames_only) for text in report.instructors)
    return [name for name in names if name.parts]


class Staff(NamedTuple):
    """Those whom one record names for a course."""

    course: Course
    names: list[Name]
    in_sections: bool = False  # The course ran in several that term.


class _Mention(NamedTuple):
    """ "Wei Li" in the config; or with a course or a department, "Wei Li (MATH)"."""

    text: str
    name: Name
    place: str

    def means(self, name: Name, course: Course) -> bool:
        places = "", code_key(course.code), code_key(course.department)
        return name.parts == self.name.parts and self.place in places


def _mention(text: str) -> _Mention:
    name, _, place = text.partition("(")
    return _Mention(text, Name(name.strip()), code_key(place))


class People:
    def __init__(
        self, staffs: Sequence[Staff], settings: Settings, note: Callable[[str], None]
    ) -> None:
        self._different = [_mention(text) for group in settings.different_people for text in group]
        # Full names by course or department, and surname.
        self._full: dict[tuple[str, str], set[Name]] = defaultdict(set)
        self._initialled: dict[tuple[str, str], set[Name]] = defaultdict(set)  # By department.
        self._namesakes: dict[str, list[Name]] = defaultdict(list)
        self._sectioned = {staff.course.course_id for staff in staffs if staff.in_sections}
        self._names: dict[str, Name] = {}
        self._unjoined: dict[str, str] = {}
        self._joined: dict[str, Instructor] = {}
        self._without_first_name: set[str] = set()
        appearances = [(staff.course, name) for staff in staffs for name in staff.names]
        for course, written in appearances:
            if written.is_full:
                name = self._placed(written, course)
                name = self._names.setdefault(name.key, name)
                for place in _places(course):
                    self._full[place, name.parts[-1]].add(name)
            elif written.has_initials:
                self._initialled[course.department, written.parts[-1]].add(written)
        self._same = DisjointSet(self._names)
        self._join_fuller_names(staffs)
        for name in self._names.values():
            self._namesakes[name.parts[-1]].append(name)
        self._joined = self._follow(settings, appearances, note)

    def identify(self, name: Name, course: Course, class_id: int, beside: list[Name]) -> Instructor:
        """`beside` is every name that the reports of the same class give."""
        person = self._identify(self._placed(name, course), course, class_id, beside)
        return self._joined.get(person.instructor_id.partition("//")[0], person)

    def _identify(
        self, name: Name, course: Course, class_id: int, beside: list[Name]
    ) -> Instructor:
        if name.is_full:
            return self._person(name.key)
        surname, is_parted = name.parts[-1], self._is_parted(name)
        in_class = self._candidates(name, (self._placed(n, course) for n in beside if n.is_full))
        near = (self._candidates(name, self._full[place, surname]) for place in _places(course))
        nearest = next(filter(None, near), set[str]())
        # Among a large staff, a common surname may well be someone whom no source names in full.
        is_large = course.course_id in self._sectioned
        is_risky = is_large and len(self._candidates(name, self._namesakes[surname])) > 1
        if not is_parted and (len(in_class) == 1 or (len(nearest) == 1 and not is_risky)):
            return self._person(min(in_class or nearest))
        spelled = self._unjoined.setdefault(name.key, name.text)  # Of "Chen" and "CHEN", the first.
        if not nearest and self._is_one_in_department(name, course):
            return Instructor(f"{name.key}@{_places(course)[-1]}", spelled, identified=False)
        in_course = self._candidates(name, self._full[course.course_id, surname])
        own_class = f"//{class_id}" if is_risky or len(in_course) > 1 else ""
        return Instructor(f"{name.key}@{course.course_id}{own_class}", spelled, identified=False)

    def _is_one_in_department(self, name: Name, course: Course) -> bool:
        """ "Rook, A" is not, where the department has both "Rook, A M" and "Rook, A T"."""
        if not name.has_initials or not course.department:
            return False
        given = name.parts[:-1]
        others = (other.parts[:-1] for other in self._initialled[course.department, name.parts[-1]])
        return len({own for own in others if own != given and own[: len(given)] == given}) < 2

    def _placed(self, name: Name, course: Course) -> Name:
        places = (each.place for each in self._different if each.means(name, course))
        return replace(name, place=place) if (place := next(filter(None, places), "")) else name

    def _is_parted(self, name: Name) -> bool:
        return any(each.name.parts == name.parts for each in self._different)

    def _join_fuller_names(self, staffs: Sequence[Staff]) -> None:
        """A middle name may be left out within a department, and a first name within a course."""
        courses = {staff.course.course_id for staff in staffs}
        co_teachers = {
            (one.parts, other.parts)
            for staff in staffs
            for one, other in permutations(staff.names, 2)
        }
        longer: dict[Name, set[Name]] = defaultdict(set)
        for (place, _), names in self._full.items():
            for name, other in permutations(names, 2):
                is_dropped = place in courses and name.drops_first_name_of(other)
                if name.could_be(other) or (
                    is_dropped and (name.parts, other.parts) not in co_teachers
                ):
                    longer[name].add(other)
        for name, others in longer.items():
            # "Ana M Rook" and "Ana Maria Rook" are one candidate for "Ana Rook".
            fullest = [one for one in others if not any(map(one.could_be, others))]
            if len(fullest) == 1 and not (self._is_parted(name) and self._is_parted(fullest[0])):
                self._same.merge(name.key, fullest[0].key)
                if name.drops_first_name_of(fullest[0]):
                    self._without_first_name.add(name.key)

    def _follow(
        self,
        settings: Settings,
        appearances: Sequence[tuple[Course, Name]],
        note: Callable[[str], None],
    ) -> dict[str, Instructor]:
        """Each person whom the config joins to others, and who they then are."""

        def meant(mention: _Mention) -> list[Instructor]:
            found = [self.identify(n, c, 0, []) for c, n in appearances if mention.means(n, c)]
            if not found:
                note(f"The config names the person “{mention.text}”, whom no source has.")
            return found

        for mention in self._different:
            meant(mention)
        joined = {}
        for group in settings.same_people:
            people = [person for text in group for person in meant(_mention(text))]
            for person in people:
                first = next((each for each in people if each.identified), people[0])
                joined[person.instructor_id.partition("//")[0]] = first
        return joined

    def _candidates(self, name: Name, full_names: Iterable[Name]) -> set[str]:
        return {self._same[full.key] for full in full_names if name.could_be(full)}

    def _person(self, key: str) -> Instructor:
        # With the first name, so that a search for either given name finds them.
        keys = self._same.subset(key) - self._without_first_name
        shortest = min(keys, key=lambda other: (len(other), other))
        return Instructor(shortest, self._names[shortest].text, identified=True)


def _places(course: Course) -> list[str]:
    """The nearer first. A department's name could be a course's id, so it is marked."""
    return [course.course_id, *([f"/{course.department}"] if course.department else [])]
