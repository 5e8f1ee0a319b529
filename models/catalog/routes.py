"""The fewest terms in which a course can be reached.

With no limit on courses a term, taking a course sooner never delays another. So taking everything
as soon as it is allowed gives the exact least. The route is what is left of that, once each course
whose absence costs no term has been dropped.
"""

from collections.abc import Mapping, Set
from dataclasses import dataclass
from enum import IntEnum
from itertools import count
from typing import NamedTuple

from models.catalog.rules import (
    AtLeast,
    Rule,
    Take,
    at_least,
    conjuncts,
    holds,
    positions,
    remaining,
    takes,
)


class Doubt(IntEnum):
    """An alternative is used only where no less doubtful one can be reached."""

    NONE = 0
    UNSURE = 1  # Its seasons or its own prerequisites are not known.
    GONE = 2  # It cannot be taken. It is reported, and costs no term.
    UNREACHABLE = 3


class Offer(NamedTuple):
    starts: frozenset[int]  # The places in the year at which it can be begun.
    length: int = 1  # In terms.
    doubt: Doubt = Doubt.NONE


class Route(NamedTuple):
    starts: dict[int, int]  # The term of each course, from 0.
    length: int
    doubt: Doubt


type Rules = Mapping[int, Rule | None]


@dataclass(frozen=True)
class Network:
    """A course and all that it may rest on, the nearest first."""

    rules: Rules  # Of courses only, less what the student has.
    offers: Mapping[int, Offer]  # A course that has none is gone.
    terms_a_year: int
    exclusive: Set[tuple[int, int]] = frozenset()  # A route holds only one of each pair, if it can.

    def route(self, target: int, first: int, without: Set[int] = frozenset()) -> Route | None:
        """`first` is the place in the year of the first term. None if no order of courses works."""
        found = self._quickest(target, first, without)
        return found and (self._without_pairs(found, target, first, without) or found)

    def _without_pairs(self, route: Route, target: int, first: int, out: Set[int]) -> Route | None:
        pair = next((p for p in sorted(self.exclusive) if route.starts.keys() >= set(p)), None)
        if not pair:
            return route
        ways = []
        for fewer in ({*out, course} for course in pair):
            if other := self._quickest(target, first, fewer):
                ways.append(self._without_pairs(other, target, first, fewer))
        return min(filter(None, ways), key=lambda way: (way.doubt, way.length), default=None)

    def _quickest(self, target: int, first: int, without: Set[int]) -> Route | None:
        doubts = self._doubts(without)
        if target not in doubts:
            return None
        rules = {course: self._least_doubtful(self.rules[course], doubts)[0] for course in doubts}
        rules = {course: remaining(rule, self._is_gone) for course, rule in rules.items()}
        starts = self._soonest(rules, first, target)
        named = {course: at for at, course in enumerate(self.rules)}

        def reluctance(course: int) -> tuple[int, ...]:
            """Of ways that are as quick: the sure, the often run, the short, the first named."""
            seasons, needs = len(self.offers[course].starts), len(conjuncts(rules[course]))
            return doubts[course], -seasons, starts[course], needs, named[course]

        for course in sorted(starts, key=reluctance, reverse=True):
            if course != target and course in starts:
                kept = {each: rules[each] for each in starts if each != course}
                fewer = self._soonest(kept, first, target)
                starts = fewer if fewer.get(target) == starts[target] else starts
        return Route(starts, starts[target] + self.offers[target].length, doubts[target])

    def _doubts(self, without: Set[int]) -> dict[int, Doubt]:
        """For each course that can be reached, the least doubt with which it can be."""
        found: dict[int, Doubt] = {}
        for doubt in (Doubt.NONE, Doubt.UNSURE, Doubt.GONE):
            rules = {
                course: remaining(self.rules[course], self._is_gone)
                if doubt == Doubt.GONE
                else self.rules[course]
                for course, offer in self.offers.items()
                if offer.doubt <= doubt and course not in without
            }
            found = dict.fromkeys(self._soonest(rules, 0), doubt) | found
        return found

    def _least_doubtful(
        self, rule: Rule | None, doubts: Mapping[int, Doubt]
    ) -> tuple[Rule | None, Doubt]:
        if isinstance(rule, AtLeast):
            parts = [self._least_doubtful(part, doubts) for part in rule.parts]
            least = sorted(doubt for _, doubt in parts)[rule.count - 1]
            return at_least(rule.count, [part for part, doubt in parts if doubt <= least]), least
        if not isinstance(rule, Take):
            return None, Doubt.NONE
        if rule.course is None or self._is_gone(rule):
            return rule, Doubt.GONE
        return rule, doubts.get(rule.course, Doubt.UNREACHABLE)

    def _is_gone(self, rule: Rule) -> bool:
        return isinstance(rule, Take) and rule.course not in self.offers

    def _soonest(self, rules: Rules, first: int, target: int | None = None) -> dict[int, int]:
        """The first term in which each of these courses can be begun, up to the target's."""
        starts: dict[int, int] = {}
        settled = 0  # The term by which all that was begun has ended.
        for term in count():
            if target in starts or term >= settled + self.terms_a_year:
                break
            place = (first + term) % self.terms_a_year
            offered = {c for c in rules if c not in starts and place in self.offers[c].starts}
            for course in self._allowed(offered, rules, starts, term):
                starts[course] = term
                settled = max(settled, term + self.offers[course].length)
        return starts

    def _allowed(self, now: set[int], rules: Rules, starts: dict[int, int], term: int) -> set[int]:
        """The most of `now` that can be begun together. Corequisites may need one another."""

        def is_met(take: Take) -> bool:
            if take.course is None or take.course not in starts:
                return take.concurrent and take.course in now
            return take.concurrent or starts[take.course] + self.offers[take.course].length <= term

        while refused := {course for course in now if not holds(rules[course], is_met)}:
            now = now - refused
        return now

    def obstacle(self, target: int) -> list[int]:
        """Where there is no route: courses that each need the next, and the last the first."""
        reachable, trail = self._doubts(frozenset()), [target]

        def is_had(rule: Rule) -> bool:
            return self._is_gone(rule) or (isinstance(rule, Take) and rule.course in reachable)

        while blocked := positions(remaining(self.rules[trail[-1]], is_had)):
            if blocked[0] in trail:
                return trail[trail.index(blocked[0]) :]
            trail.append(blocked[0])
        return trail[-1:]

    def missing(self, route: Route, course: int) -> list[Take]:
        """The gone courses that this step of a route cannot do without."""
        left = remaining(
            self.rules[course], lambda rule: isinstance(rule, Take) and rule.course in route.starts
        )
        return [take for take in takes(left) if self._is_gone(take)]
