"""Fitting the classifier to the examples."""

from dataclasses import asdict
from functools import cache
from importlib.resources import files

import numpy as np

from db.schema.keys import words
from models.intents.classifier import Classifier, name_features, term_counts
from models.text import linear

# Their examples have topics and places in them, which elsewhere may be the names of courses.
_OPEN_ENDED = ("search", "gems", "campus", "off_topic")
# These two were chosen by cross-validation on the examples.
_VECTOR_WEIGHT = 2.5
_SHARPNESS = 4.3  # Turns the margins into log odds.


@cache
def examples() -> tuple[list[str], list[str]]:
    """The masked requests, and the intent of each."""
    return linear.read_examples(files("models.intents") / "examples.yaml")


@cache
def by_words() -> Classifier:
    """It is the same for every campus."""
    return train(*examples())


def train(texts: list[str], intents: list[str], vectors: np.ndarray | None = None) -> Classifier:
    dense = np.array([name_features(text) for text in texts])
    scale = np.ones(dense.shape[1])
    if vectors is not None:
        dense = np.hstack([dense, vectors])
        scale = np.append(scale, np.full(vectors.shape[1], _VECTOR_WEIGHT))
    fitted = linear.fit(list(map(term_counts, texts)), dense, intents, _SHARPNESS, scale)
    asking = (
        text for text, intent in zip(texts, intents, strict=True) if intent not in _OPEN_ENDED
    )
    return Classifier(
        **asdict(fitted),
        intents=np.unique(intents),
        asking_words=np.unique(words(" ".join(asking))),
    )
