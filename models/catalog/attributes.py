"""What courses are filtered by, as arrays in the order of their ids."""

import re
from dataclasses import dataclass
from functools import cached_property
from statistics import NormalDist

import numpy as np

from db.schema.campus import Level, Standing
from models.catalog.graph import Graph
from models.catalog.query import Query

_SHARE = 0.4  # "Easy" is this share of the courses, by hours. So are "hard" and the like.
_SMALLEST_TERM_SHARE = 0.05
GENERAL_EDUCATION = "Gen Ed"  # The requirement that all of a campus's Gen Eds meet.


def credit_values(written: str) -> set[float]:
    """Of a catalog's "4", "2 or 4" or "1-4"."""
    values = set(map(float, re.findall(r"\d+(?:\.\d+)?", written)))
    for first, last in re.findall(r"\b(\d\d?) ?(?:-|–|to) ?(\d\d?)\b", written):
        values.update(range(int(first), int(last)))
    return values


@dataclass(frozen=True)
class Catalog:
    """A figure that is unknown is NaN."""

    departments: np.ndarray
    labels: np.ndarray  # Such as "department:CS", "division:Sciences" and "requirement:Ethics".
    labelled: np.ndarray  # Rows of a label and a course that has it.
    level: np.ndarray
    number: np.ndarray
    is_introduction: np.ndarray  # By its title.
    running: np.ndarray
    individual: np.ndarray
    open_to: np.ndarray  # A bit for each Standing.
    requisites: bytes  # For `graph`.
    has_prerequisites: np.ndarray  # Its rule names a course that comes first.
    lacks_entry: np.ndarray  # The catalog describes most courses, and says nothing of this one.
    needs: np.ndarray  # Rows of a course, and one that its rule names.
    bars: np.ndarray  # Rows of a course, and one after which it gives no credit.
    renumbered: np.ndarray  # Rows of a course, and the one that its entry says it used to be.
    introductions: np.ndarray  # Rows of an introduction, and a later course on its topic.
    follows: np.ndarray  # Rows of a course, and one that leads to it.

    terms: np.ndarray  # Those that have a catalog, in order. Zero is an undated one.
    is_short: np.ndarray  # By term.
    has_times: bool  # Whether any of them gives days or times.
    last_reported: int  # The latest term with evaluations or grades.
    listed: np.ndarray  # courses x terms
    season_names: np.ndarray  # The parts of the campus's year, in order: "fall" or "semester 1".
    seasons: np.ndarray  # courses x season_names: those in which it is to be expected.
    year: np.ndarray  # The seasons as an academic year passes, without "full year".
    minor_seasons: np.ndarray  # Those of them in which few students take courses.

    hours: np.ndarray  # The forecast.
    hours_reported: np.ndarray  # In its latest report.
    gpa: np.ndarray
    gem: np.ndarray
    gem_score: np.ndarray  # These three are normal scores: each course's rank, as a z-score.
    hours_score: np.ndarray
    praise_score: np.ndarray

    def names(self, kind: str) -> list[str]:
        prefix = f"{kind}:"
        return [name.removeprefix(prefix) for name in self._members if name.startswith(prefix)]

    def having(self, kind: str, *names: str) -> np.ndarray:
        """The courses that have any of these labels."""
        found = np.zeros(len(self.running), bool)
        for name in names:
            found[self._members.get(f"{kind}:{name}", [])] = True
        return found

    @cached_property
    def main_terms(self) -> list[int]:
        """Without those that only a few stray or mistyped rows name."""
        sizes = self.listed.sum(axis=0)
        return self.terms[sizes >= _SMALLEST_TERM_SHARE * sizes.max(initial=0)].tolist()

    @cached_property
    def graph(self) -> Graph:
        return Graph(self.requisites)

    def barred_after(self, course: int) -> list[int]:
        return self.bars[self.bars[:, 0] == course, 1].tolist()

    def opened_by(self, course: int) -> list[int]:
        """The running courses whose rules name it."""
        return self.nearest_first(course, self.needs[self.needs[:, 1] == course, 0])

    def nearest_first(self, course: int, others: np.ndarray) -> list[int]:
        """The running ones: its own department's, then by level and number."""
        others = np.unique(others[self.running[others]])
        is_elsewhere = self.departments[others] != self.departments[course]
        return others[np.lexsort((self.number[others], self.level[others], is_elsewhere))].tolist()

    def listed_in(self, term: int) -> np.ndarray:
        return self.listed[:, self.terms.tolist().index(term)]

    def open_for(self, standing: Standing, query: Query) -> np.ndarray:
        """What this student can take. Asking for graduate courses lets them in."""
        if query.level == "any":
            return np.ones_like(self.running)
        is_graduate = self.level == Level.GRADUATE
        # A graduate school has only graduate courses to offer.
        if query.level == "graduate" or not (self.running & ~is_graduate).any():
            standing = Standing.GRADUATE
        is_open = (self.open_to >> standing & 1).astype(bool) & ~self.individual
        if standing != Standing.GRADUATE and query.hundreds is None:
            is_open &= ~is_graduate
        return is_open

    @cached_property
    def open_to_all(self) -> np.ndarray:
        """What may be suggested to someone of whom nothing is known."""
        return self.running & self.open_for(Standing.UNDERGRADUATE, Query())

    def matching(self, query: Query) -> np.ndarray:
        """Checks all but the topic, the term and the times. An unknown figure fails its filter."""
        met = self.running | query.retired
        if query.departments:
            met &= self.having("department", *query.departments)
        if query.division:
            met &= self.having("division", query.division)
        for kind in ("department", "division", "requirement") if query.outside else ():
            met &= ~self.having(kind, *query.outside)
        if query.requirements:
            met &= self.having("requirement", *query.requirements)
        for chore in query.without:
            met &= self.having("without", chore)
        if query.reserved and query.standing:
            met &= self.open_to == 1 << query.standing
        if query.no_prerequisites:
            met &= ~self.has_prerequisites
        return met & self._of_level(query) & self._of_effort(query)

    @cached_property
    def is_entry_level(self) -> np.ndarray:
        """Introductory by level, or by title if it is numbered like STAT 104 and not like 121."""
        opens_level = (
            self.is_introduction & (self.number % 100 < 10) & (self.level < Level.GRADUATE)
        )
        return (self.level == Level.INTRODUCTORY) | opens_level

    def in_season(self, season: str) -> np.ndarray:
        return self.seasons[:, self.season_names == season].any(axis=1)

    @cached_property
    def easy_hours(self) -> float | None:
        return self._quantile(self.hours, _SHARE, step=0.5)

    @cached_property
    def hard_hours(self) -> float | None:
        return self._quantile(self.hours, 1 - _SHARE, step=0.5)

    @cached_property
    def high_gpa(self) -> float | None:
        gpa = self._quantile(-self.gpa, _SHARE, step=0.05)
        return gpa and -gpa

    def hours_limits(self, query: Query) -> tuple[float | None, float | None]:
        fewest = self.hard_hours if query.hard and query.min_hours is None else query.min_hours
        most = self.easy_hours if query.easy and query.max_hours is None else query.max_hours
        return fewest, most

    @cached_property
    def by_gem(self) -> np.ndarray:
        """The courses that have one, the highest first."""
        return np.argsort(-self.gem, kind="stable")[: np.count_nonzero(~np.isnan(self.gem))]

    def _of_level(self, query: Query) -> np.ndarray:
        met = np.ones_like(self.running)
        if query.level == "introductory":
            met &= self.is_entry_level | np.isnan(self.level)
        elif query.level == "undergraduate":
            met &= self.level != Level.GRADUATE
        elif query.level in ("intermediate", "graduate"):
            met &= self.level == Level[query.level.upper()]
        if query.hundreds is not None:
            met &= self.number // 100 == query.hundreds
        return met

    def _of_effort(self, query: Query) -> np.ndarray:
        met = np.ones_like(self.running)
        fewest, most = self.hours_limits(query)
        if fewest is not None:
            met &= self.hours >= fewest
        if most is not None:
            # Its card shows both figures, so both must be within the limit.
            met &= (self.hours <= most) & ~(self.hours_reported > most)
        if query.well_liked:
            met &= self.praise_score >= NormalDist().inv_cdf(1 - _SHARE)
        if query.high_grades:
            met &= self.gpa >= self.high_gpa
        return met

    def _quantile(self, figures: np.ndarray, share: float, step: float) -> float | None:
        """Among the courses that are open to all, rounded up to a step."""
        known = figures[self.open_to_all & ~np.isnan(figures)]
        return (
            round(float(np.ceil(np.quantile(known, share) / step) * step), 2)
            if len(known)
            else None
        )

    @cached_property
    def _members(self) -> dict[str, np.ndarray]:
        ends = np.searchsorted(self.labelled[:, 0], range(1, len(self.labels)))
        return dict(zip(self.labels.tolist(), np.split(self.labelled[:, 1], ends), strict=False))
