"""Predicts the stars that go with a comment.

heads  = sum of the weights of the comment's known terms / sqrt(their number)
inputs = heads, VADER's four scores, the log of its length
stars  = base + direct . inputs + output . tanh(hidden . inputs + bias)
"""

import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from db.schema.keys import fold
from models.recommend.ratings import BEST
from models.text.terms import bigrams, character_ngrams, tokens
from models.text.vader import polarity_scores

VADER_SCORES = ("neg", "neu", "pos", "compound")
DENSE_FEATURES = (*VADER_SCORES, "length")
MAX_CHARACTERS = 2_000
_TYPICAL_LOG_LENGTH = 5  # Dividing by this puts the length on the scale of VADER's scores.

WeightLookup = Callable[[Collection[str]], np.ndarray]  # A row for each term that is known.


@dataclass(frozen=True)
class Network:
    base: float
    direct: np.ndarray
    hidden: np.ndarray
    bias: np.ndarray
    output: np.ndarray

    def __call__(self, inputs: np.ndarray) -> np.ndarray:
        nonlinear = np.tanh(inputs @ self.hidden + self.bias) @ self.output
        return np.clip(self.base + inputs @ self.direct + nonlinear, 1, BEST)


@dataclass(frozen=True)
class Predictor:
    weights: WeightLookup
    network: Network

    def stars(self, comments: Sequence[str]) -> np.ndarray:
        return np.array([self.network(self._inputs(comment)) for comment in comments], float)

    def _inputs(self, comment: str) -> np.ndarray:
        known = self.weights(terms(comment))
        heads = known.sum(axis=0, dtype=float) / math.sqrt(max(len(known), 1))
        return np.concatenate([heads, dense_features(comment)])


def unigrams(comment: str) -> list[str]:
    """Punctuation and emoji stay, because they carry feeling."""
    return tokens(fold(comment[:MAX_CHARACTERS]))


def terms(comment: str) -> set[str]:
    """Unigrams, bigrams and character n-grams."""
    own = unigrams(comment)
    return set(own).union(bigrams(["^", *own, "$"]), *map(_marked_ngrams, own))


@lru_cache(maxsize=5_000)
def _marked_ngrams(token: str) -> tuple[str, ...]:
    """The mark keeps the "not" of "another" apart from the word."""
    return tuple(f"#{ngram}" for ngram in character_ngrams(token))


def dense_features(comment: str) -> list[float]:
    comment = comment[:MAX_CHARACTERS]
    scores = polarity_scores(comment)
    length = math.log1p(len(comment)) / _TYPICAL_LOG_LENGTH
    return [*(scores[name] for name in VADER_SCORES), length]
