"""Who taught. Two spellings are one person only where one course shows that they are.

A full name is one person everywhere. A surname, or an initial and a surname, joins a full name
only if that is the only one it could be, in the same class or else in the same course.
Otherwise it stands for that course's teacher alone.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from scipy.cluster.hierarchy import DisjointSet

from db.schema.campus import Instructor
from db.schema.spelling import name_parts


@dataclass(frozen=True)
class Name:
    text: str
    surname_only: bool = False

    @cached_property
    def parts(self) -> tuple[str, ...]:
        return tuple(name_parts(self.text))

    @cached_property
    def key(self) -> str:
        return " ".join(self.parts)

    @cached_property
    def is_full(self) -> bool:
        spelled_out = [word for word in self.text.split() if re.search(r"[^\W\d]{2}", word)]
        # Scripts without case, such as Chinese, write a whole name as one word.
        caseless = self.text.lower() == self.text.upper()
        return not self.surname_only and (len(spelled_out) > 1 or caseless)

    def could_be(self, full: "Name") -> bool:
        if self.is_full:
            ends_agree = (self.parts[0], self.parts[-1]) == (full.parts[0], full.parts[-1])
            return ends_agree and len(self.parts) == 2 < len(full.parts)
        initials = [part for part in self.parts[:-1] if len(part) == 1]
        surname = self.parts[len(initials) :]
        return full.parts[-len(surname) :] == surname and full.key.startswith("".join(initials[:1]))


class People:
    def __init__(self, sightings: Iterable[tuple[str, Name, bool]]) -> None:
        """Each sighting is a course, a name, and whether that course ran in several sections."""
        self._full: dict[str, dict[str, Name]] = defaultdict(dict)
        self._namesakes: dict[str, set[str]] = defaultdict(set)
        self._sectioned: set[str] = set()
        self._spelling: dict[str, str] = {}
        for course_id, name, in_sections in sightings:
            if in_sections:
                self._sectioned.add(course_id)
            if name.is_full and name.parts:
                self._full[course_id][name.key] = name
                self._spelling.setdefault(name.key, name.text)
        self._same = DisjointSet(self._spelling)
        self._join_middle_names()
        for key in self._spelling:
            self._namesakes[key.split()[-1]].add(self._same[key])

    def identify(self, name: Name, course_id: str, class_id: int, beside: list[Name]) -> Instructor:
        """`beside` is every name that the reports of the same class give."""
        if name.is_full:
            return self._person(name.key)
        in_class = self._candidates(name, [other for other in beside if other.is_full])
        in_course = self._candidates(name, self._full[course_id].values())
        # Among a large staff, a common surname may well be someone whom no source names in full.
        is_risky = course_id in self._sectioned and len(self._namesakes[name.parts[-1]]) > 1
        if len(in_class) == 1 or (len(in_course) == 1 and not is_risky):
            return self._person(min(in_class or in_course))
        scope = f"{course_id}/{class_id}" if is_risky or len(in_course) > 1 else course_id
        return Instructor(f"{name.key}@{scope}", name.text, identified=False)

    def _join_middle_names(self) -> None:
        longer: dict[str, set[str]] = defaultdict(set)
        for names in self._full.values():
            by_surname = defaultdict(list)
            for name in names.values():
                by_surname[name.parts[-1]].append(name)
            for name in names.values():
                longer[name.key] |= {o.key for o in by_surname[name.parts[-1]] if name.could_be(o)}
        for key, others in longer.items():
            if len(others) == 1:
                self._same.merge(key, min(others))

    def _candidates(self, name: Name, full_names: Iterable[Name]) -> set[str]:
        return {self._same[full.key] for full in full_names if name.could_be(full)}

    def _person(self, key: str) -> Instructor:
        shortest = min(self._same.subset(key), key=lambda other: (len(other), other))
        return Instructor(shortest, self._spelling[shortest], identified=True)
