"""Which course a record means, through renumbering, cross-listing and the reuse of codes."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from itertools import combinations
from typing import Any, NamedTuple

from scipy.cluster.hierarchy import DisjointSet

from db.merge.titles import Use, courses_under
from db.schema.keys import code_key, surnames, words
from db.schema.records import AboutCourse
from db.settings import Settings


class ConfiguredCourse(NamedTuple):
    """ "CS 490", or for one of the courses under that code, "CS 490: Kernel Hacking"."""

    text: str
    key: str
    title_words: frozenset[str]

    def means(self, key: str, title: str) -> bool:
        return key == self.key and self.title_words <= set(words(title))


def _mention(text: str) -> ConfiguredCourse:
    code, _, title = text.partition(": ")
    return ConfiguredCourse(text, code_key(code), frozenset(words(title)))


class CourseRules:
    def __init__(self, settings: Settings) -> None:
        self.same = [list(map(_mention, group)) for group in settings.same_courses]
        self.different = [list(map(_mention, group)) for group in settings.different_courses]
        self._apart = {
            (one.key, other.key): position > 0
            for group in self.different
            for position, one in enumerate(group)
            for other in group
            if one.key != other.key
        }

    def parted(self, records: list[Any]) -> list[Any]:
        """Without the cross-listings and shared ids that the config denies."""
        if not self._apart:
            return records
        # The first of each group keeps its id, so that ratings given under that id stay with it.
        loses_id = {one for (one, _), is_later in self._apart.items() if is_later}
        changed = []
        for record in records:
            first = code_key(record.codes[0])
            codes = [code for code in record.codes if (first, code_key(code)) not in self._apart]
            course_id = "" if first in loses_id else record.course_id
            changed.append(record._replace(codes=codes, course_id=course_id))
        return changed

    def own_course(self, key: str, title: str) -> str:
        """The mention, if any, that makes this title a course apart from the code's others."""
        mentions = (mention for group in self.different for mention in group)
        return next((m.text for m in mentions if m.title_words and m.means(key, title)), "")


class Identities:
    """Every record has an id: its own; or that of its code's holder, by its title or its term."""

    def __init__(
        self, records: Sequence[AboutCourse], rules: CourseRules, note: Callable[[str], None]
    ) -> None:
        self._holders: dict[str, set[tuple[int, str]]] = defaultdict(set)
        self._by_title: dict[tuple[str, str], str] = {}
        self._teachers: dict[str, set[str]] = {}  # Of each course that shares its code.
        self._joined = DisjointSet()
        self._smallest: dict[str, str] = {}
        self._apart: list[tuple[set[str], set[str]]] = []
        for record in records:
            if record.course_id:
                self._joined.add(record.course_id)
                for code in record.codes:
                    self._holders[code_key(code)].add((record.term, record.course_id))
        self._part_by_title(records, rules)
        self._follow(rules, records, note)
        for record in records:
            for code in record.codes[1:]:
                self.join(self.of(record), self._under(code, record))

    def of(self, record: AboutCourse) -> str:
        return record.course_id or self._under(record.codes[0], record)

    def of_code(self, code: str, term: int = 0, teachers: Sequence[str] = ()) -> str:
        """The code's holder in the nearest term; with no term, its latest holder."""
        if code in self._joined and code_key(code) not in self._holders:
            return code
        holders = self._holders[code_key(code) or code]
        if not holders:
            holders.add((term, code))
            self._joined.add(code)
        term, names = term or max(holders)[0], surnames(teachers)

        def distance(held: tuple[int, str]) -> tuple[bool, int, str]:
            return names.isdisjoint(self._teachers.get(held[1], ())), abs(held[0] - term), held[1]

        return min(holders, key=distance)[1]

    def join(self, one: str, other: str) -> bool:
        """Make two ids one course. False if the config keeps them apart."""
        if self._apart:
            together = self._joined.subset(one) | self._joined.subset(other)
            if any(together & first and together & second for first, second in self._apart):
                return False
        if self._joined.merge(one, other):
            self._smallest.clear()
        return True

    def course(self, any_id: str) -> str:
        """The smallest of the ids that are cross-listed with this one."""
        if any_id not in self._smallest:
            self._smallest[any_id] = min(self._joined.subset(any_id), key=_numbers_first)
        return self._smallest[any_id]

    def _under(self, code: str, record: AboutCourse) -> str:
        titled = self._by_title.get((code_key(code), getattr(record, "title", "")))
        return titled or self.of_code(code, record.term, getattr(record, "instructors", ()))

    def _part_by_title(self, records: Sequence[AboutCourse], rules: CourseRules) -> None:
        """Where no id says which course a code meant, its titles do."""
        uses: dict[str, dict[str, Use]] = defaultdict(dict)
        spelled: dict[str, str] = {}
        for record in records:
            for code in () if record.course_id else record.codes:
                spelled.setdefault(key := code_key(code), code)
                if (title := getattr(record, "title", "")) and key not in self._holders:
                    use = uses[key].get(title) or uses[key].setdefault(title, Use([title]))
                    use.terms.add(record.term)
                    use.surnames |= surnames(getattr(record, "instructors", ()))
        for key, own in uses.items():
            courses = courses_under(own, partial(rules.own_course, key)) if len(own) > 1 else []
            for number, course in enumerate(courses if len(courses) > 1 else []):
                # The earliest keeps the bare code, so that its id outlasts the arrival of others.
                course_id = f"{spelled[key]}: {course.titles[0]}" if number else spelled[key]
                self._joined.add(course_id)
                self._teachers[course_id] = course.surnames
                self._holders[key].update((term, course_id) for term in course.terms)
                self._by_title.update({(key, title): course_id for title in course.titles})

    def _follow(
        self, rules: CourseRules, records: Sequence[AboutCourse], note: Callable[[str], None]
    ) -> None:
        meant: dict[ConfiguredCourse, set[str]] = {
            mention: set() for group in [*rules.same, *rules.different] for mention in group
        }
        keys = {mention.key for mention in meant}
        for record in records if meant else ():
            for code in filter(lambda code: code_key(code) in keys, record.codes):
                for mention, ids in meant.items():
                    if mention.means(code_key(code), getattr(record, "title", "")):
                        ids.add(record.course_id or self._under(code, record))
        for mention in (mention for mention, ids in meant.items() if not ids):
            note(f"The config names the course “{mention.text}”, which no source has.")
        for group in rules.different:
            pairs = combinations((meant[mention] for mention in group), 2)
            self._apart += [(one - other, other - one) for one, other in pairs]
        for group in rules.same:
            members = sorted({each for mention in group for each in meant[mention]})
            for other in members[1:]:
                self.join(members[0], other)


def _numbers_first(course_id: str) -> tuple[float, str]:
    return (len(course_id) if course_id.isdecimal() else math.inf, course_id)
