"""Ranks courses for one history. The build, the back-tests and chat all use this code.

Each course has a few lists of linked courses, one list for each signal. For a history H,

    pull[s, j] = mean over i in H of link[s, i, j], weighted by the preference for i
    score[j]   = weights . (pull[:, j], log(pull[:, j] + floor), traits[j], personal[j])

The personal features are popularity, which fades as H grows; the cosine of j's embedding with
those of H; and how busy j was in the periods of H.

Only linked courses and the most appealing others are scored, so a large catalog costs little.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from models.recommend.history import NO_HISTORY, PERIODS, UNDATED, preference

SIGNALS = ("text", "co_occurrence", "two_step", "item_cosine", "confidence", "via_text", "reviews")
TRAITS = ("popularity", "liking", "quality")
_PERSONAL = ("fading", "affinity", "timing")
FEATURES = (*SIGNALS, *(f"log {signal}" for signal in SIGNALS), *TRAITS, *_PERSONAL)

_POPULARITY, _FADING, _AFFINITY, _TIMING = map(FEATURES.index, ("popularity", *_PERSONAL))
LINK = np.dtype([("course", "<i4"), ("signal", "u1"), ("strength", "<f2")])
FLOOR = 0.02
SHORTLIST = 100

Links = Callable[[np.ndarray], list[np.ndarray]]  # The LINK array of each course given.


@dataclass(frozen=True)
class Ranker:
    links: Links
    traits: np.ndarray  # courses x TRAITS
    embeddings: np.ndarray  # courses x any number: close for courses that the same people take.
    activity: np.ndarray  # courses x PERIODS: how busy each course was then; 1 is its average.
    weights: np.ndarray  # One for each of FEATURES.

    def top(
        self,
        history: np.ndarray,
        allowed: np.ndarray,
        count: int = 10,
        bonus: np.ndarray | None = None,
    ) -> np.ndarray:
        """The best allowed courses that are not in the history, best first."""
        courses, features = self.candidates(history, allowed, None if bonus is None else bonus > 0)
        scores = self.weights @ features + (0 if bonus is None else bonus[courses])
        return courses[np.argsort(-scores, kind="stable")[:count]]

    def candidates(
        self, history: np.ndarray, allowed: np.ndarray, favoured: np.ndarray | None = None
    ) -> tuple[np.ndarray, np.ndarray]:
        """The courses worth scoring, and FEATURES x those courses."""
        linked, pull = self._pull(history)
        appealing = self._by_appeal[allowed[self._by_appeal]][: SHORTLIST + len(history)]
        wanted = np.zeros_like(allowed) if favoured is None else favoured.copy()
        wanted[linked["course"]] = wanted[appealing] = True
        wanted[history["course"]] = False
        courses = np.flatnonzero(wanted & allowed)
        return courses, self._features(history, courses, linked, pull)

    def scores(self, history: np.ndarray, courses: np.ndarray) -> np.ndarray:
        return self.weights @ self._features(history, courses, *self._pull(history))

    def _pull(self, history: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Every link out of the courses that were liked, and how much each one counts."""
        liked = preference(history["stars"])
        lists = self.links(history["course"][liked > 0])
        linked = np.frombuffer(b"".join(links.data for links in lists), LINK)
        shares = np.repeat(liked[liked > 0], [len(links) for links in lists]) / max(liked.sum(), 1)
        return linked, shares * linked["strength"]

    def _features(
        self, history: np.ndarray, courses: np.ndarray, linked: np.ndarray, pull: np.ndarray
    ) -> np.ndarray:
        count, signals = len(courses), len(SIGNALS)
        column = np.full(len(self.traits), count)  # Links to other courses fall off the end.
        column[courses] = np.arange(count)
        cells = linked["signal"].astype(int) * (count + 1) + column[linked["course"]]
        pulls = np.bincount(cells, pull, signals * (count + 1)).reshape(signals, -1)[:, :count]

        features = np.zeros((len(FEATURES), count), np.float32)
        features[:signals] = pulls
        features[signals : 2 * signals] = np.log1p(features[:signals] / FLOOR)
        features[2 * signals : _FADING] = self.traits.take(courses, axis=0).T
        liked = preference(history["stars"])
        total = max(liked.sum(), 1)
        features[_FADING] = features[_POPULARITY] * np.log(total)
        features[_AFFINITY] = self.embeddings.take(courses, axis=0) @ (
            liked @ self.embeddings[history["course"]]
        )
        features[_AFFINITY] /= total
        periods = history["period"][history["period"] != UNDATED]
        if len(periods):
            when = (np.bincount(periods, minlength=PERIODS) / len(periods)).astype(np.float32)
            features[_TIMING] = np.log(self.activity.take(courses, axis=0) @ when)
        return features

    @cached_property
    def _by_appeal(self) -> np.ndarray:
        appeal = self.scores(NO_HISTORY, np.arange(len(self.traits)))
        return np.argsort(-appeal, kind="stable")
