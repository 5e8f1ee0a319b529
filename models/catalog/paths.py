"""One student's way to one course: the catalog's graph and seasons, put to the route finder.

The count of terms includes the course's own. It is exact under these assumptions:

- A course runs in the seasons of its last two years and of the coming catalogs that list it. With
  fewer than two full seasons in the data, every course may run in any term.
- A term holds any number of courses. Clashes of time are left to the planner.
- A corequisite is taken in the same term or earlier, and a year-long course takes the whole year.
- Consent or a test score never stands in for a course. A condition such as a standing is shown,
  and costs no term.
"""

from collections.abc import Set
from functools import cached_property
from typing import NamedTuple

from db.schema.campus import Level
from db.schema.terms import WHOLE_YEAR
from models.catalog.progress import Progress
from models.catalog.routes import Doubt, Network, Offer, Route
from models.catalog.rules import Rule, conjuncts, is_unread, positions

ANY_SEASON = ""  # Of every term, where the data shows too little of the year.


class Way(NamedTuple):
    route: Route
    seasons: list[str]  # Of each of its terms.
    network: Network


class Path:
    def __init__(self, progress: Progress, target: int) -> None:
        self.progress, self.catalog, self.target = progress, progress.catalog, target

    @cached_property
    def rules(self) -> dict[int, Rule | None]:
        """What is left to take for the target, and for all that it may rest on."""
        found, queue = {}, [self.target]
        for course in queue:
            if course not in found:
                found[course] = self.progress.transcript.lacks(course)
                queue += positions(found[course]) if self._can_be_taken(course) else []
        return found

    def way(self, first: str, without: Set[int] = frozenset()) -> Way | None:
        """A short term, such as summer, counts only if it is the first or a course needs it."""
        extra = {first}
        while True:
            year = self.year(extra)
            network, place = self.network(year), year.index(first) if first in year else 0
            if not (route := network.route(self.target, place, without)):
                return None
            unplaced = [c for c in route.starts if self._runs(c).isdisjoint([*year, WHOLE_YEAR])]
            needed = {season for course in unplaced for season in self._runs(course)}
            if needed <= extra:
                seasons = [year[(place + term) % len(year)] for term in range(route.length)]
                return Way(route, seasons, network)
            extra |= needed

    def year(self, extra: Set[str] = frozenset()) -> list[str]:
        every, minor = self.catalog.year.tolist(), self.catalog.minor_seasons.tolist()
        if len(every) - len(minor) < 2:
            return [ANY_SEASON]
        return [season for season in every if season not in minor or season in extra]

    def network(self, year: list[str]) -> Network:
        offers = {c: self._offer(c, year) for c in self.rules if self._can_be_taken(c)}
        bars = {(a, b) for a in offers for b in self.catalog.barred_after(a) if b in offers}
        return Network(self.rules, offers, len(year), {(a, b) for a, b in bars if (b, a) in bars})

    def obstacle(self) -> list[int]:
        return self.network(self.year()).obstacle(self.target)

    def lacks_seasons(self, course: int) -> bool:
        return self.year() != [ANY_SEASON] and not self._runs(course)

    def _offer(self, course: int, year: list[str]) -> Offer:
        catalog, runs = self.catalog, self._runs(course)
        is_beyond = catalog.level[course] == Level.GRADUATE != catalog.level[self.target]
        # Unread prose costs no term, so such a course would otherwise look like a short cut.
        rule = catalog.graph.requisites(course).rule
        is_unknown = catalog.lacks_entry[course] or any(map(is_unread, conjuncts(rule)))
        is_unsure = course != self.target and (is_beyond or is_unknown)
        doubt = Doubt.UNSURE if is_unsure else Doubt.NONE
        if year == [ANY_SEASON]:
            return Offer(frozenset([0]), 1, doubt)
        if places := frozenset(at for at, season in enumerate(year) if season in runs):
            return Offer(places, 1, doubt)
        if WHOLE_YEAR in runs:
            opens, *_, closes = map(year.index, self.year())
            return Offer(frozenset([opens]), closes - opens + 1, doubt)
        return Offer(frozenset(range(len(year))), 1, Doubt(course != self.target))

    def _runs(self, course: int) -> set[str]:
        return set(self.catalog.season_names[self.catalog.seasons[course]].tolist())

    def _can_be_taken(self, course: int) -> bool:
        is_open = self.catalog.running[course] and not self.progress.barred_by(course)
        return course == self.target or bool(is_open)
