"""A trained tagger as plain arrays: one table of weights, and how far to trust it."""

import json
import zipfile
from dataclasses import dataclass, field, fields
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np

from models.errors import ModelError
from models.tagger import text

# Raise this with any change to the tokenizer or the file, and the next build retrains.
FORMAT = 2
MAX_TAGS = 300
# Chat is terser than a forum, so posts are also tried cut to each of these numbers of words.
LENGTHS = (5, 8, 15, 30, np.inf)

_empty = partial(np.zeros, 0)


class Prediction(NamedTuple):
    logits: np.ndarray  # For each tag, calibrated.
    relevance: float  # Above zero, it reads more like the course's posts than like chatter.
    threshold: float  # The confidence that a message of this length needs.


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

    def predict(self, words: list[str]) -> Prediction:
        hashes, values = text.features(words)
        rows = self.hashes.searchsorted(hashes)
        rows[self.hashes.take(rows, mode="clip") != hashes] = -1
        size = text.length(words)
        band = sum(size > most for most in LENGTHS)
        scores = values @ self.table.take(rows, axis=0).astype(np.float32) + self.intercepts
        relevance = float((values * values) @ self.relevance.take(rows))
        logits = scores * self.inverse_temperature[band]
        return Prediction(logits, relevance, float(self.thresholds[band]))

    def save(self, path: Path, source: str = "") -> None:
        """`source` identifies what it was trained on; `source_of` reads it back."""
        parts = {part.name: getattr(self, part.name) for part in fields(self)}
        arrays: dict[str, Any] = {k: v for k, v in parts.items() if isinstance(v, np.ndarray)}
        plain = {name: part for name, part in parts.items() if name not in arrays}
        with path.open("wb") as file:
            np.savez(file, format=FORMAT, source=source, plain=json.dumps(plain), **arrays)

    @classmethod
    def load(cls, path: Path) -> Self:
        arrays = [part.name for part in fields(cls) if part.type is np.ndarray]
        parts = _read(path, "plain", *arrays)
        return cls(**json.loads(parts.pop("plain").item()), **parts)


def path_of(directory: Path, tagger: str) -> Path:
    return directory / f"{tagger}.npz"


def source_of(path: Path) -> str | None:
    """What a weights file was trained on, or None if it is missing or of no use."""
    try:
        return _read(path, "source")["source"].item()
    except ModelError:
        return None


def _read(path: Path, *names: str) -> dict[str, Any]:
    try:
        with path.open("rb") as file, np.load(file, allow_pickle=False) as saved:
            if saved["format"] == FORMAT:
                return {name: saved[name] for name in names}
    except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile):
        pass
    raise ModelError(f"{path.name} is damaged or out of date. A build or a reload retrains it.")
