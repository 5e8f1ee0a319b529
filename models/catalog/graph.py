"""Every course's requisites, and which of them a student's courses meet."""

import json
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from models.catalog.prerequisites import Requisites
from models.catalog.rules import (
    AtLeast,
    Rule,
    Take,
    courses_only,
    decoded,
    encoded,
    positions,
    remaining,
    takes,
)


def stored(every: Iterable[Requisites]) -> bytes:
    """A line of JSON for each course. Bars are kept in the catalog's arrays."""
    lines = (json.dumps([encoded(each.rule), each.notes, each.is_loose]) for each in every)
    return "\n".join(lines).encode()


class Graph:
    """Courses are positions. Each is decoded when it is first asked for."""

    def __init__(self, stored: bytes) -> None:
        self._lines = stored.splitlines()
        self._requisites: dict[int, Requisites] = {}
        self._needs: dict[int, Rule | None] = {}

    def requisites(self, course: int) -> Requisites:
        if course not in self._requisites:
            rule, notes, is_loose = json.loads(self._lines[course])
            self._requisites[course] = Requisites(rule and decoded(rule), notes, is_loose)
        return self._requisites[course]

    def needs(self, course: int) -> Rule | None:
        """The courses of its rule, without what is only written."""
        if course not in self._needs:
            self._needs[course] = courses_only(self.requisites(course).rule)
        return self._needs[course]

    def before(self, courses: Iterable[int]) -> list[int]:
        """These and all that they may rest on, the nearest first."""
        found = list(dict.fromkeys(courses))
        seen = set(found)
        for course in found:
            fresh = [each for each in positions(self.needs(course)) if each not in seen]
            found += fresh
            seen.update(fresh)
        return found


class Transcript:
    """Students record only some of their courses, so what those needed counts as met too.

    A course that needs "A or B" shows that one of them is met, and not which.
    """

    def __init__(self, graph: Graph, taken: Iterable[int]) -> None:
        self.graph, self.taken = graph, frozenset(taken)
        self._known: dict[frozenset[int | str], bool] = {}

    @cached_property
    def behind(self) -> list[int]:
        """What they have taken, and whatever may have come before it."""
        return self.graph.before(self.taken)

    def remaining(self, rule: Rule | None) -> Rule | None:
        return remaining(rule, self._meets)

    def lacks(self, course: int) -> Rule | None:
        """The courses that they still need for it."""
        return self.remaining(self.graph.needs(course))

    def _meets(self, rule: Rule) -> bool:
        if isinstance(rule, AtLeast) and rule.count > 1:
            return False  # `remaining` goes on to its parts.
        choices = rule.parts if isinstance(rule, AtLeast) else (rule,)
        keys = frozenset(each.key for each in choices if isinstance(each, Take))
        if keys not in self._known:
            self._known[keys] = self._has_one_of(keys)
        return self._known[keys]

    def _has_one_of(self, keys: frozenset[int | str]) -> bool:
        """Whether some course that they took could not be reached without one of these."""
        found, queue = set(keys), list(keys)
        for key in queue:
            if key in self.taken:
                return True
            for later in self._later.get(key, ()):
                if later not in found and _is_through(self.graph.needs(later), found):
                    found.add(later)
                    queue.append(later)
        return False

    @cached_property
    def _later(self) -> dict[int | str, list[int]]:
        later = defaultdict(list)
        for course in self.behind:
            for take in takes(self.graph.needs(course)):
                later[take.key].append(course)
        return later


def _is_through(rule: Rule | None, keys: set[int | str]) -> bool:
    """Whether every way to meet the rule uses one of these."""
    if isinstance(rule, AtLeast):
        return sum(not _is_through(part, keys) for part in rule.parts) < rule.count
    return isinstance(rule, Take) and rule.key in keys
