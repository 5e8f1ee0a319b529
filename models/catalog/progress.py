"""What a student's own courses say about the next ones.

    bonus = next step + same department + own level - unmet prerequisites - unlisted + taste

The bonus is added to the ranker's score. That score favours a high GEM, and so light courses. For
someone who has liked heavy ones, `taste` ranks by students' recommendations in GEM's place.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from db.schema.campus import Level, Standing
from models.catalog.attributes import Catalog
from models.catalog.graph import Transcript
from models.catalog.rules import Rule, Take, remaining
from models.recommend.ratings import HISTORY, LIKED, UNDATED, preference

NEXT_STEP, SAME_DEPARTMENT, UNMET, OWN_LEVEL, UNLISTED = 1.0, 1.0, 0.8, 0.5, 0.6
GRADUATE_PENALTY = 4.0
GEM_WEIGHT, TOO_LIGHT = 0.4, 0.5


@dataclass(frozen=True)
class Progress:
    catalog: Catalog
    history: np.ndarray
    standing: Standing = Standing.UNDERGRADUATE

    @cached_property
    def transcript(self) -> Transcript:
        return Transcript(self.catalog.graph, np.flatnonzero(self._taken).tolist())

    def barred_by(self, course: int) -> list[int]:
        return [other for other in self.catalog.barred_after(course) if self._taken[other]]

    def having(self, courses: Iterable[int]) -> Progress:
        """As it will be once these are taken too."""
        more = np.array([(course, np.nan, 1, UNDATED) for course in courses], HISTORY)
        return replace(self, history=np.concatenate([self.history, more]))

    @cached_property
    def ruled_out(self) -> np.ndarray:
        """What is taken, may have come before that, or is barred or introduced by it."""
        catalog, ruled_out = self.catalog, np.zeros_like(self._taken)
        ruled_out[self.transcript.behind] = True
        course, other = np.concatenate([catalog.bars, catalog.introductions]).T
        ruled_out[course[self._taken[other]]] = True
        return ruled_out

    @cached_property
    def outgrown(self) -> np.ndarray:
        """Entry-level courses of the departments in which they have taken a later one."""
        catalog, found = self.catalog, np.zeros_like(self._taken)
        if not len(self.history):
            return found
        entries = np.flatnonzero(catalog.is_entry_level)
        departments, levels = catalog.departments[entries], catalog.level[entries]
        for taken in self.history["course"][catalog.departments[self.history["course"]] != ""]:
            is_earlier = (levels == catalog.level[taken]) & catalog.is_introduction[entries]
            is_earlier &= catalog.number[entries] < catalog.number[taken]
            is_earlier |= levels < catalog.level[taken]
            found[entries[is_earlier & (departments == catalog.departments[taken])]] = True
        return found

    def missing(self, course: int) -> Rule | None:
        """The courses that they still need before it. Its corequisites can wait."""
        return remaining(
            self.transcript.lacks(course), lambda rule: isinstance(rule, Take) and rule.concurrent
        )

    def builds_on(self, course: int) -> list[int]:
        """The student's courses that this one follows."""
        earlier = self.catalog.follows[self.catalog.follows[:, 0] == course, 1]
        return earlier[self._taken[earlier]].tolist()

    @cached_property
    def bonus(self) -> np.ndarray:
        catalog, bonus = self.catalog, np.zeros(len(self._taken))
        liking = preference(self.history["stars"])
        liked = self.history["course"][liking > 0]
        course, earlier = catalog.follows.T
        bonus[course[np.isin(earlier, liked)]] = NEXT_STEP
        if len(self.history) or self.standing == Standing.FIRST_YEAR:
            bonus[self._is_unready] = -UNMET
        if self.standing:
            level = min(Level.GRADUATE, (self.standing - 1) // 2)
            bonus += OWN_LEVEL * (catalog.level == level)
        if self.standing != Standing.GRADUATE:  # They are listed only when asked for.
            bonus -= GRADUATE_PENALTY * (catalog.level == Level.GRADUATE)
        departments = catalog.departments[liked].tolist()
        for name in {*departments} - {""}:
            share = departments.count(name) / len(departments)
            bonus += SAME_DEPARTMENT * np.sqrt(share) * catalog.having("department", name)
        # Catalogs are partial, so a course that they lack is only put lower.
        coming = catalog.listed[:, catalog.terms > catalog.last_reported]
        if coming.size:
            bonus -= UNLISTED * ~coming.any(axis=1)
        return bonus + self._workload_taste()

    def _workload_taste(self) -> np.ndarray | float:
        catalog = self.catalog
        liked = self.history["course"][self.history["stars"] >= LIKED]
        known = catalog.hours_score[liked][~np.isnan(catalog.hours_score[liked])]
        heaviness = float(np.clip(known.mean(), 0, 1)) if len(known) else 0
        if not heaviness:
            return 0.0
        praise_for_gem = np.nan_to_num(catalog.praise_score / 2 - catalog.gem_score)
        lightness = np.nan_to_num(-catalog.hours_score).clip(min=0)
        return heaviness * (GEM_WEIGHT * praise_for_gem - TOO_LIGHT * lightness)

    @cached_property
    def _taken(self) -> np.ndarray:
        taken = np.zeros_like(self.catalog.running)
        taken[self.history["course"]] = True
        renumbered = self.catalog.renumbered
        taken[renumbered[taken[renumbered].any(axis=1)]] = True
        return taken

    @cached_property
    def _is_unready(self) -> np.ndarray:
        """Only the rules that name something behind them need to be looked at."""
        catalog = self.catalog
        course, needed = catalog.needs.T
        is_unready = np.zeros_like(self._taken)
        is_unready[course] = catalog.has_prerequisites[course]
        for each in np.unique(course[np.isin(needed, self.transcript.behind)]).tolist():
            is_unready[each] = self.missing(each) is not None
        return is_unready
