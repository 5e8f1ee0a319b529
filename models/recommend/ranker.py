"""Ranks courses for one history. The build, the back-tests and chat all use this code.

Each course has a list of linked courses for each signal. For a history H,

    signal[s, j] = mean over i in H of link[s, i, j], weighted by the preference for i
    affinity[j]  = the same mean of the cosine of the embeddings of i and j
    timing[j]    = log of how busy j was in the periods of H
    score[j]     = weights . (signal[:, j], log(signal[:, j] + floor), popularity[j], quality[j],
                              affinity[j], timing[j])

Only linked courses and a new student's favourites are scored, so a large catalog costs little.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from models.recommend.ratings import NO_HISTORY, PERIODS, UNDATED, preference

SIGNALS = ("text", "two_step", "item_cosine", "reviews")
FEATURES = (
    *SIGNALS,
    *(f"log {signal}" for signal in SIGNALS),
    *("popularity", "quality", "affinity", "timing"),
)
LINK = np.dtype([("course", "<i4"), ("signal", "u1"), ("strength", "<f2")])

_FLOOR = 0.02
_UNLINKED_CANDIDATES = 100
_RELEVANT_CANDIDATES = 200
_RELEVANCE_WEIGHT = 8.0  # What was asked for counts for more than who is asking.
_SIMILARITY_WEIGHTS = {"text": 1.0, "item_cosine": 0.5, "reviews": 0.3}


@dataclass(frozen=True)
class Ranker:
    links: Callable[[np.ndarray], list[np.ndarray]]  # The LINK array of each course given.
    popularity: np.ndarray  # The log of how many took each course and did not rate it under 4.
    quality: np.ndarray  # From its GEM.
    embeddings: np.ndarray  # courses x any number: close for courses that the same people take.
    activity: np.ndarray  # courses x PERIODS: how busy each course was then; 1 is its average.
    weights: np.ndarray  # One for each of FEATURES.

    def top(
        self,
        history: np.ndarray,
        allowed: np.ndarray,
        count: int = 10,
        bonus: np.ndarray | None = None,
        relevance: np.ndarray | None = None,
    ) -> np.ndarray:
        """The best allowed courses that are not in the history, best first.

        `bonus` is added to the scores. `relevance` is to a search, and zero rules a course out.
        """
        if bonus is None:
            bonus = np.zeros(len(allowed))
        if relevance is None:
            courses, features = self.candidates(history, allowed, also=bonus > 0)
            scores = self.weights @ features
        else:
            courses = np.setdiff1d(np.flatnonzero(allowed & (relevance > 0)), history["course"])
            courses = courses[np.argsort(-relevance[courses], kind="stable")[:_RELEVANT_CANDIDATES]]
            scores = self._scores(history, courses) + _RELEVANCE_WEIGHT * np.log(relevance[courses])
        return courses[np.argsort(-(scores + bonus[courses]), kind="stable")[:count]]

    def candidates(
        self, history: np.ndarray, allowed: np.ndarray, also: np.ndarray | None = None
    ) -> tuple[np.ndarray, np.ndarray]:
        """The courses worth scoring, and FEATURES x those courses."""
        links, strengths = self._links_from(history)
        unlinked = self._cold_start_order[allowed[self._cold_start_order]]
        wanted = np.zeros_like(allowed) if also is None else also.copy()
        wanted[links["course"]] = True
        wanted[unlinked[: _UNLINKED_CANDIDATES + len(history)]] = True
        wanted[history["course"]] = False
        courses = np.flatnonzero(wanted & allowed)
        return courses, self._features(history, courses, links, strengths)

    def similarity(self, course: int) -> np.ndarray:
        """Of every course to this one. Zero for those that it has no link to."""
        (links,) = self.links(np.array([course]))
        return np.bincount(links["course"], _similarities(links), len(self.quality))

    def nearest_liked(self, history: np.ndarray, picks: np.ndarray) -> list[int | None]:
        """For each pick, the liked course with the strongest links to it, if any has one."""
        liked = history["course"][preference(history["stars"]) == 1]
        nearest: dict[int, int] = {}
        best = dict.fromkeys(picks.tolist(), 0.0)
        for course, links in zip(liked.tolist(), self.links(liked), strict=True):
            for pick in best.keys() & links["course"].tolist():
                similarity = _similarities(links[links["course"] == pick]).sum()
                if similarity > best[pick]:
                    nearest[pick], best[pick] = course, similarity
        return [nearest.get(pick) for pick in picks.tolist()]

    def _scores(self, history: np.ndarray, courses: np.ndarray) -> np.ndarray:
        return self.weights @ self._features(history, courses, *self._links_from(history))

    def _links_from(self, history: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Every link out of the courses that were liked, and its strength weighted by that."""
        shares = _shares(history)
        lists = self.links(history["course"][shares > 0])
        links = np.frombuffer(b"".join(own.data for own in lists), LINK)
        return links, np.repeat(shares[shares > 0], [len(own) for own in lists]) * links["strength"]

    def _features(
        self, history: np.ndarray, courses: np.ndarray, links: np.ndarray, strengths: np.ndarray
    ) -> np.ndarray:
        # Links to other courses are summed in one spare column, which is dropped.
        width = len(courses) + 1
        column = np.full(len(self.quality), len(courses))
        column[courses] = np.arange(len(courses))
        cells = links["signal"].astype(int) * width + column[links["course"]]
        signals = np.bincount(cells, strengths, len(SIGNALS) * width).reshape(-1, width)[:, :-1]

        taste = _shares(history) @ self.embeddings[history["course"]]
        rows = [
            signals,
            np.log1p(signals / _FLOOR),
            self.popularity[courses],
            self.quality[courses],
            self.embeddings.take(courses, axis=0) @ taste,
            self._timing(history, courses),
        ]
        return np.vstack(rows, dtype=np.float32)

    def _timing(self, history: np.ndarray, courses: np.ndarray) -> np.ndarray:
        periods = history["period"][history["period"] != UNDATED]
        if not len(periods):
            return np.zeros(len(courses))
        shares = (np.bincount(periods, minlength=PERIODS) / len(periods)).astype(np.float32)
        return np.log(self.activity.take(courses, axis=0) @ shares)

    @cached_property
    def _cold_start_order(self) -> np.ndarray:
        """All courses, best first for someone with no history."""
        return np.argsort(-self._scores(NO_HISTORY, np.arange(len(self.quality))), kind="stable")


def _shares(history: np.ndarray) -> np.ndarray:
    """Each course's weight in a mean over the history."""
    liked = preference(history["stars"])
    return liked / max(liked.sum(), 1)


def _similarities(links: np.ndarray) -> np.ndarray:
    weights = np.array([_SIMILARITY_WEIGHTS.get(signal, 0) for signal in SIGNALS])
    return weights[links["signal"]] * links["strength"]
