"""Reads a comment and proposes stars.

heads  = sum of the weights of the comment's known terms / sqrt(their number)
inputs = heads, VADER's four scores, the log of its length
stars  = base + direct . inputs + output . tanh(hidden . inputs + bias)
"""

import math
import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise

import numpy as np
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from models.recommender.history import BEST

TONE = ("neg", "neu", "pos", "compound", "length")
READ_CHARACTERS = 2_000  # VADER's time grows with the square of a text's length.
_TOKEN = re.compile(r"\w+(?:'\w+)?|[^\w\s]")

Weights = Callable[[Collection[str]], np.ndarray]  # A row for each term that is known.


@dataclass(frozen=True)
class Network:
    base: float
    direct: np.ndarray
    hidden: np.ndarray
    bias: np.ndarray
    output: np.ndarray

    def __call__(self, inputs: np.ndarray) -> np.ndarray:
        bent = np.tanh(inputs @ self.hidden + self.bias) @ self.output
        return np.clip(self.base + inputs @ self.direct + bent, 1, BEST)


@dataclass(frozen=True)
class Reader:
    weights: Weights
    network: Network

    def stars(self, comments: Sequence[str]) -> np.ndarray:
        return np.array([self.network(self._inputs(comment)) for comment in comments], float)

    def _inputs(self, comment: str) -> np.ndarray:
        known = self.weights(terms(comment))
        heads = known.sum(axis=0, dtype=float) / math.sqrt(max(len(known), 1))
        return np.concatenate([heads, tone(comment)])


def tokens(comment: str) -> list[str]:
    return _TOKEN.findall(comment[:READ_CHARACTERS].casefold().replace("’", "'"))


def terms(comment: str) -> set[str]:
    """Words, pairs of words, and pieces of words, which see through typos and other languages."""
    words = tokens(comment)
    pairs = map(" ".join, pairwise(["^", *words, "$"]))
    return set(words).union(pairs, *map(_pieces, words))


@lru_cache(maxsize=5_000)
def _pieces(word: str) -> tuple[str, ...]:
    padded = f"<{word[:30]}>"
    return tuple(f"#{padded[i : i + n]}" for n in (3, 4, 5) for i in range(len(padded) - n + 1))


def tone(comment: str) -> list[float]:
    text = comment[:READ_CHARACTERS]
    scores = vader().polarity_scores(text)
    return [*(scores[name] for name in TONE[:-1]), math.log1p(len(text)) / 5]


@cache
def vader() -> SentimentIntensityAnalyzer:
    return SentimentIntensityAnalyzer()
