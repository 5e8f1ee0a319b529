"""What a query can filter courses by, as arrays in catalog order."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from db.schema.levels import Level
from db.schema.terms import SEASONS
from models.recommender.query import Query

_LIGHTEST = 0.4  # "Easy" is this share of the courses, by hours.


@dataclass(frozen=True)
class Catalog:
    departments: np.ndarray
    seasons: np.ndarray  # courses x SEASONS
    hours: np.ndarray
    gem_share: np.ndarray  # Of courses with a lower GEM.
    level: np.ndarray
    running: np.ndarray
    grounded: np.ndarray  # Whether enough is known of the course to show predicted stars.

    @cached_property
    def ordinary(self) -> np.ndarray:
        """What may be suggested unasked. A graduate school has only graduate courses to offer."""
        undergraduate = self.running & (self.level != Level.GRADUATE)
        return undergraduate if undergraduate.any() else self.running

    @cached_property
    def easy_hours(self) -> float | None:
        known = self.hours[self.ordinary & ~np.isnan(self.hours)]
        return float(np.ceil(np.quantile(known, _LIGHTEST) * 2) / 2) if len(known) else None

    def hours_limit(self, query: Query) -> float | None:
        return self.easy_hours if query.easy and query.max_hours is None else query.max_hours

    def allowed(self, query: Query) -> np.ndarray:
        """A course whose season or hours are unknown does not pass a filter on them."""
        if query.level == Level.GRADUATE:
            allowed = self.running & (self.level == Level.GRADUATE)
        else:
            allowed = self.ordinary.copy()
        if query.level == Level.INTRODUCTORY:
            allowed &= ~(self.level > Level.INTRODUCTORY)
        if query.department:
            allowed &= self.departments == query.department
        if query.season:
            allowed &= self.seasons[:, SEASONS.index(query.season)]
        if (limit := self.hours_limit(query)) is not None:
            allowed &= self.hours <= limit
        if query.min_hours is not None:
            allowed &= self.hours >= query.min_hours
        return allowed
