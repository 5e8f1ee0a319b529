"""Finds the courses that fit some words or an example, and ranks them for one student."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

import numpy as np

from models.catalog.topics import Topics
from models.recommend.history import preference
from models.recommend.ranker import SIGNALS, Ranker
from models.text.terms import bigrams, stems

POSTING = np.dtype([("course", "<i4"), ("weight", "<f2")])
Postings = Callable[[Collection[str]], dict[str, np.ndarray]]

_RESEMBLANCE = {"text": 1.0, "co_occurrence": 0.2, "item_cosine": 0.5, "reviews": 0.3}
_MEANING_WEIGHT = 0.5  # Beside those.
_LEAST_FIT = 0.2  # Of the best match for the words, whether or not that passes the filters.
_FIT_WEIGHT = 8.0  # What was asked for counts for more than who is asking.
_SHORTLIST = 200


@dataclass(frozen=True)
class Recommender:
    departments: np.ndarray
    ranker: Ranker
    postings: Postings

    def picks(
        self,
        history: np.ndarray,
        allowed: np.ndarray,
        fit: np.ndarray | None = None,
        bonus: np.ndarray | None = None,
        count: int = 10,
    ) -> np.ndarray:
        """The best of the allowed courses, best first. `bonus` is added to their scores."""
        if fit is None:
            return self.ranker.top(history, allowed, count, bonus)
        courses = np.setdiff1d(np.flatnonzero(allowed & (fit > 0)), history["course"])
        courses = courses[np.argsort(-fit[courses], kind="stable")[:_SHORTLIST]]
        scores = _FIT_WEIGHT * np.log(fit[courses]) + self.ranker.scores(history, courses)
        scores += 0 if bonus is None else bonus[courses]
        return courses[np.argsort(-scores, kind="stable")[:count]]

    def fit(self, topic: str, like: int | None, topics: Topics | None = None) -> np.ndarray | None:
        """How well each course fits the words, and resembles the course at that position."""
        fits = [self._about(topic, topics)] if topic else []
        if like is not None:
            by_meaning = _MEANING_WEIGHT * topics.resemblance(like) if topics else 0
            fits.append(self.resemblance(like) + by_meaning)
        return np.prod(fits, axis=0) ** (1 / len(fits)) if fits else None

    def is_about(self, topic: str, topics: Topics | None) -> np.ndarray:
        return self._about(topic, topics) >= 2 * _LEAST_FIT

    def _about(self, topic: str, topics: Topics | None) -> np.ndarray:
        return topics.fit(topic, self._match(topic)) if topics else self._match(topic)

    def resemblance(self, course: int) -> np.ndarray:
        (links,) = self.ranker.links(np.array([course]))
        departments = self.departments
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

    def knows_phrase(self, pair: str) -> bool:
        """Whether some title has these two words together."""
        return bool(self.postings(bigrams(stems(pair))))

    def matched_words(self, topic: str, picks: np.ndarray) -> list[list[str]]:
        """For each pick, the student's words that were found in it."""
        typed = {word: stems(word) for word in topic.split()}
        found = self.postings(stems(topic))
        holders = {stem: set(postings["course"].tolist()) for stem, postings in found.items()}
        return [
            [word for word, own in typed.items() if any(pick in holders.get(s, ()) for s in own)]
            for pick in picks.tolist()
        ]

    def _match(self, text: str) -> np.ndarray:
        """How well each course matches, from 1 for the best to 0 for a passing mention."""
        stemmed = stems(text)
        match = np.zeros(len(self.departments))
        for terms, worth in ((stemmed, 1), (bigrams(stemmed), 2)):
            for postings in self.postings(terms).values():
                match[postings["course"]] += worth * postings["weight"]
        match /= max(match.max(initial=0), 1e-9)
        return np.where(match >= _LEAST_FIT, match, 0)


def _resemblance(links: np.ndarray) -> np.ndarray:
    weights = np.array([_RESEMBLANCE.get(signal, 0) for signal in SIGNALS])
    return weights[links["signal"]] * links["strength"]
