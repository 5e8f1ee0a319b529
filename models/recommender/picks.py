"""Answers a query: filter the catalog, find what fits the words or the example, then rank."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace

import numpy as np

from models.recommender.catalog import Catalog
from models.recommender.history import preference
from models.recommender.query import Query
from models.recommender.ranker import SIGNALS, Ranker
from models.recommender.words import stems
from models.text.terms import bigrams

POSTING = np.dtype([("course", "<i4"), ("weight", "<f2")])
Postings = Callable[[Collection[str]], dict[str, np.ndarray]]

_RESEMBLANCE = {"text": 1.0, "co_occurrence": 0.2, "item_cosine": 0.5, "reviews": 0.3}
_LEAST_FIT = 0.2  # Of the best match for the words, whether or not that passes the filters.
_FIT_WEIGHT = 8.0  # What was asked for counts for more than who is asking.
_SHORTLIST = 200


@dataclass(frozen=True)
class Recommender:
    catalog: Catalog
    ranker: Ranker
    postings: Postings

    def picks(
        self, history: np.ndarray, query: Query, like: int | None = None, count: int = 10
    ) -> np.ndarray:
        """The best courses, best first. `like` is the position of the course to resemble."""
        allowed = self.catalog.allowed(query)
        if stems(query.unwanted):
            allowed &= self._match(query.unwanted) < 2 * _LEAST_FIT
        fits = [self._match(query.topic)] if query.topic else []
        if like is not None:
            fits.append(self.resemblance(like))
        if not fits:
            return self.ranker.top(history, allowed, count)

        allowed[history["course"]] = False
        fit = np.prod(fits, axis=0) ** (1 / len(fits))
        courses = np.flatnonzero(allowed & (fit > 0))
        courses = courses[np.argsort(-fit[courses], kind="stable")[:_SHORTLIST]]
        scores = _FIT_WEIGHT * np.log(fit[courses]) + self.ranker.scores(history, courses)
        return courses[np.argsort(-scores, kind="stable")[:count]]

    def lightest(self, history: np.ndarray, query: Query, like: int | None) -> np.ndarray:
        """The few picks with the fewest hours, for when none is light enough to be easy."""
        picks = self.picks(history, replace(query, easy=False, min_hours=0), like, count=20)
        return picks[np.argsort(self.catalog.hours[picks], kind="stable")[:5]]

    def resemblance(self, course: int) -> np.ndarray:
        (links,) = self.ranker.links(np.array([course]))
        departments = self.catalog.departments
        # A course of which nothing is written still has its department.
        fellows = (departments == departments[course]) & bool(departments[course])
        alike = np.bincount(links["course"], _resemblance(links), len(fellows)) + 0.01 * fellows
        alike[course] = 0
        return alike

    def prompts(self, history: np.ndarray, picks: np.ndarray) -> list[int | None]:
        """For each pick, the student's own course that leads to it most strongly, if any does."""
        liked = history["course"][preference(history["stars"]) == 1]
        best: dict[int, tuple[float, int | None]] = dict.fromkeys(picks.tolist(), (0, None))
        for course, links in zip(liked.tolist(), self.ranker.links(liked), strict=True):
            for pick in best.keys() & links["course"].tolist():
                strength = _resemblance(links[links["course"] == pick]).sum()
                best[pick] = max(best[pick], (strength, course), key=lambda lead: lead[0])
        return [course for _, course in best.values()]

    def knows(self, word: str) -> bool:
        return bool(self.postings(stems(word)))

    def matched_words(self, topic: str, picks: np.ndarray) -> list[list[str]]:
        """For each pick, the student's words that were found in it."""
        words = {word: stems(word) for word in topic.split()}
        found = self.postings(stems(topic))
        holders = {stem: set(postings["course"].tolist()) for stem, postings in found.items()}
        return [
            [word for word, own in words.items() if any(pick in holders.get(s, ()) for s in own)]
            for pick in picks.tolist()
        ]

    def _match(self, text: str) -> np.ndarray:
        """How well each course matches, from 1 for the best to 0 for a passing mention."""
        words = stems(text)
        match = np.zeros(len(self.catalog.running))
        for terms, worth in ((words, 1), (bigrams(words), 2)):
            for postings in self.postings(terms).values():
                match[postings["course"]] += worth * postings["weight"]
        match /= max(match.max(initial=0), 1e-9)
        return np.where(match >= _LEAST_FIT, match, 0)


def _resemblance(links: np.ndarray) -> np.ndarray:
    weights = np.array([_RESEMBLANCE.get(signal, 0) for signal in SIGNALS])
    return weights[links["signal"]] * links["strength"]
