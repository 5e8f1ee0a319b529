"""A trained tagger as plain arrays: one table of weights, and how far to trust it."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple, Self

import numpy as np

from models.errors import ModelError
from models.tagger import features
from models.tagger.purposes.reading import Reading

# Raise this with any change that makes an older file wrong, and the next build retrains.
FORMAT = 2
MAX_TAGS = 300
# Chat is terser than a forum, so posts are also tried cut to each of these numbers of words.
LENGTHS = (5, 8, 15, 30, np.inf)
# The lengths of the two kinds of topic, beside the encoder's vector, whose length is 1.
GENERAL_WEIGHT, UNIT_WEIGHT = 0.4, 0.7

_empty = partial(np.zeros, 0)


class Prediction(NamedTuple):
    logits: np.ndarray  # For each tag, calibrated.
    relevance: float  # Above zero, it reads more like the course's posts than like chatter.
    threshold: float  # The confidence that a message of this length needs.
    fit: float  # Above zero, it is near enough to its tag's examples, as far as can be told.


def meaning(reading: Reading, with_encoder: bool) -> np.ndarray:
    """The encoder's vector, then the topics that courses share."""
    general, units = map(np.sqrt, reading.topics(with_encoder))
    topics = np.append(GENERAL_WEIGHT * general, UNIT_WEIGHT * units)
    return np.append(reading.vector, topics) if with_encoder else topics


@dataclass(frozen=True)
class Weights:
    """Without `tags` it is untrained, and stands for a tagger that has keywords alone."""

    tags: list[str] = field(default_factory=list)
    examples: dict[str, int] = field(default_factory=dict)
    keywords: dict[str, list[str]] = field(default_factory=dict)  # Those of the training files.
    accuracy: float = 0  # On held-out posts.
    hashes: np.ndarray = field(default_factory=_empty)  # Sorted. The words themselves are not kept.
    # These two have a row for each hash, and a last row for any feature that training never saw.
    table: np.ndarray = field(default_factory=_empty)  # A column for each tag.
    relevance: np.ndarray = field(default_factory=_empty)
    intercepts: np.ndarray = field(default_factory=_empty)
    # These two have an entry for each of LENGTHS.
    inverse_temperature: np.ndarray = field(default_factory=_empty)
    thresholds: np.ndarray = field(default_factory=_empty)
    # Added to a message's log odds of asking for help. Some courses' own examples read as chatter.
    help_allowance: float = 0
    # Only a tagger with few examples has these: see nearest_centroid.py.
    reads_topics: bool = False
    encoder: str = ""  # Its identity.
    centres: np.ndarray = field(default_factory=_empty)
    directions: np.ndarray = field(default_factory=_empty)
    least_closeness: float = 0

    def vector_of(self, reading: Reading) -> np.ndarray | None:
        """As in training. None if the tagger reads none, its encoder is gone, or it is no use."""
        if self.reads_topics and reading.is_surely_chatter(self.help_allowance):
            return None
        if not self.encoder:
            return meaning(reading, with_encoder=False) if self.reads_topics else None
        if not reading.encoder or reading.encoder.identity != self.encoder:
            return None
        return meaning(reading, with_encoder=True) if self.reads_topics else reading.vector

    def predict(self, words: list[str], vector: np.ndarray | None = None) -> Prediction:
        """If it was trained with an encoder, the threshold is infinite without its `vector`."""
        hashes, values = features.features(words)
        rows = self.hashes.searchsorted(hashes)
        rows[self.hashes.take(rows, mode="clip") != hashes] = -1
        size = features.length(words)
        band = sum(size > most for most in LENGTHS)
        scores = values @ self.table.take(rows, axis=0).astype(np.float32) + self.intercepts
        relevance = float((values * values) @ self.relevance.take(rows))
        threshold, fit = np.inf if self.encoder else self.thresholds[band], np.inf
        if vector is not None:
            scores += vector @ self.directions[:-1] + self.directions[-1]
            threshold = self.thresholds[band]
            fit = float(self.centres[scores.argmax()] @ vector) - self.least_closeness
        return Prediction(scores * self.inverse_temperature[band], relevance, float(threshold), fit)

    def arrays(self) -> dict[str, Any]:
        arrays = {name: part for name, part in vars(self).items() if isinstance(part, np.ndarray)}
        plain = {name: part for name, part in vars(self).items() if name not in arrays}
        return {"format": FORMAT, "plain": json.dumps(plain), **arrays}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Any]) -> Self:
        parts = dict(arrays)
        if parts.pop("format") != FORMAT:
            raise ModelError("This tagger is out of date. A build or a reload retrains it.")
        return cls(**json.loads(parts.pop("plain").item()), **parts)
