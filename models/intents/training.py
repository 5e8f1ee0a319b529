"""Fitting the classifier to the examples."""

from collections import Counter
from functools import cache
from importlib.resources import files
from itertools import chain

import numpy as np
import yaml
from scipy import sparse

from db.schema.keys import words
from models.intents.classifier import (
    Classifier,
    Vocabulary,
    name_features,
    term_counts,
)
from models.text.terms import idf

# Their examples have topics and places in them, which elsewhere may be the names of courses.
_OPEN_ENDED = ("search", "gems", "campus", "off_topic")
# These two were chosen by cross-validation on the examples. Logistic regression is as accurate
# there, and takes ten times as long.
_VECTOR_WEIGHT = 2.5
_SHARPNESS = 4.3  # Turns the margins into log odds.
_TOLERANCE = 0.01


@cache
def examples() -> tuple[list[str], list[str]]:
    """The masked requests, and the intent of each."""
    listed = yaml.safe_load((files("models.intents") / "examples.yaml").read_bytes())
    pairs = [(line, intent) for intent, lines in listed.items() for line in lines.splitlines()]
    return [text for text, _ in pairs], [intent for _, intent in pairs]


@cache
def by_words() -> Classifier:
    """It is the same for every campus."""
    return train(*examples())


def train(texts: list[str], intents: list[str], vectors: np.ndarray | None = None) -> Classifier:
    from sklearn.svm import LinearSVC

    frequency = Counter(term for text in texts for term in chain(*term_counts(text)))
    # An n-gram of one example says no more than its word does.
    terms = [term for term, count in frequency.items() if count > 1 or term[0] != "#"]
    vocabulary = Vocabulary(np.array(terms), idf([frequency[t] for t in terms], len(texts)))
    columns, values = zip(*map(vocabulary.tf_idf, texts), strict=True)
    starts = np.cumsum([0, *map(len, columns)])
    by_term = sparse.csr_matrix((np.concatenate(values), [*chain(*columns)], starts))
    dense = np.array([name_features(text) for text in texts])
    scale = np.ones(dense.shape[1])
    if vectors is not None:
        dense = np.hstack([dense, vectors])
        scale = np.append(scale, np.full(vectors.shape[1], _VECTOR_WEIGHT))
    features = sparse.hstack([by_term, dense * scale], "csr", np.float32)
    fit = LinearSVC(tol=_TOLERANCE, random_state=0).fit(features, intents)
    weights = _SHARPNESS * fit.coef_.T
    asking = (
        text for text, intent in zip(texts, intents, strict=True) if intent not in _OPEN_ENDED
    )
    return Classifier(
        intents=np.array(fit.classes_, str),
        terms=vocabulary.terms,
        idf=vocabulary.idf,
        term_weights=weights[: len(terms)].astype(np.float16),
        dense_weights=weights[len(terms) :] * scale[:, None],
        bias=_SHARPNESS * fit.intercept_,
        asking_words=np.unique(words(" ".join(asking))),
    )
