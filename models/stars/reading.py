"""Learns to read stars from a comment, from the best evidence that the campus has.

Starred comments: three logistic heads (over 2.75, 3.75 and 4.75 stars) on terms scaled by their
naive Bayes log ratio, then small networks fitted to the heads' out-of-fold scores and the tone.

Else class reports: a class's score is the mean of its students' stars, so a linear model of one
comment can be fitted by ridge regression on each class's mean comment.

Else VADER's compound, on a fixed line.
"""

import warnings
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import KFold
from sklearn.neural_network import MLPRegressor

from models.recommender.links import scaled
from models.recommender.tfidf import counted, summed
from models.stars.reader import TONE, Network, Reader, terms, tokens, tone

FEWEST_COMMENTS = 200
_MOST_COMMENTS = 50_000
_FEWEST_CLASSES = 30
_CUTS = (2.75, 3.75, 4.75)
_NETWORKS, _UNITS = 4, 6
_VADER_BASE, _VADER_SLOPE = 3.3, 1.6


@dataclass(frozen=True)
class Reading:
    source: str
    vocabulary: np.ndarray
    weights: np.ndarray  # vocabulary x heads
    network: Network

    def reader(self) -> Reader:
        rows = {term: row for row, term in enumerate(self.vocabulary)}

        def weights(wanted: Collection[str]) -> np.ndarray:
            return self.weights[sorted(rows[term] for term in wanted if term in rows)]

        return Reader(weights, self.network)


def learn_reading(reviews: pd.DataFrame, class_comments: pd.DataFrame | None = None) -> Reading:
    """reviews: comment, rating. class_comments: offering_id, text, polarity, the class's rating."""
    starred = reviews[(reviews["comment"].str.strip() != "") & reviews["rating"].notna()]
    if len(starred) >= FEWEST_COMMENTS:
        sample = starred.sample(min(len(starred), _MOST_COMMENTS), random_state=0)
        return _from_stars(sample["comment"], sample["rating"].to_numpy(float))
    if class_comments is not None:
        scored = class_comments.dropna(subset=["polarity", "rating"])
        if scored["offering_id"].nunique() >= _FEWEST_CLASSES:
            return _from_classes(scored.sample(min(len(scored), _MOST_COMMENTS), random_state=0))
    network = _linear(_VADER_BASE, _VADER_SLOPE)
    return Reading("VADER alone", np.array([], object), np.empty((0, 1), np.float32), network)


def _from_stars(comments: pd.Series, stars: np.ndarray) -> Reading:
    present, vocabulary = counted(comments, terms, least=2)
    vectors = scaled(present)
    heads = np.zeros((len(stars), len(_CUTS)))
    weights = np.zeros((len(vocabulary), len(_CUTS)), np.float32)
    for known, held_out in KFold(5, shuffle=True, random_state=0).split(stars):
        fold = np.column_stack([_head(vectors[known], stars[known] > cut) for cut in _CUTS])
        heads[held_out] = vectors[held_out] @ fold
        weights += fold / 5
    inputs = np.column_stack([heads, [tone(comment) for comment in comments]])
    return Reading("starred comments", vocabulary, weights, _network(inputs, stars))


def _head(vectors: sparse.csr_array, above: np.ndarray) -> np.ndarray:
    if above.all() or not above.any() or not vectors.nnz:
        return np.zeros(vectors.shape[1])
    holds = vectors.sign()
    high, low = above @ holds, ~above @ holds
    share = (high.sum() + 1) / (high.sum() + low.sum() + 2)
    evidence = np.abs(np.log((high / share + 4) / (low / (1 - share) + 4)))
    scaled_terms = sparse.csr_matrix(vectors @ sparse.diags_array(evidence))
    logistic = LogisticRegression(C=4, solver="liblinear", dual=True, tol=0.1, random_state=0)
    return logistic.fit(scaled_terms, above).coef_[0] * evidence


def _network(inputs: np.ndarray, stars: np.ndarray) -> Network:
    """The mean of a few small networks, which is one wider network."""
    centre, spread = inputs.mean(axis=0), inputs.std(axis=0) + 1e-3
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        fitted = [
            MLPRegressor(
                hidden_layer_sizes=(_UNITS,),
                activation="tanh",
                solver="lbfgs",
                alpha=5,
                max_iter=100,
                random_state=seed,
            ).fit((inputs - centre) / spread, stars - stars.mean())
            for seed in range(_NETWORKS)
        ]
    hidden = np.hstack([network.coefs_[0] for network in fitted]) / spread[:, None]
    return Network(
        base=stars.mean() + np.mean([network.intercepts_[1] for network in fitted]),
        direct=np.zeros(inputs.shape[1]),
        hidden=hidden,
        bias=np.concatenate([network.intercepts_[0] for network in fitted]) - centre @ hidden,
        output=np.concatenate([network.coefs_[1][:, 0] for network in fitted]) / _NETWORKS,
    )


def _from_classes(comments: pd.DataFrame) -> Reading:
    classes = pd.factorize(comments["offering_id"])[0]
    sizes = np.bincount(classes)
    present, vocabulary = counted(comments["text"], lambda text: set(tokens(text)))
    # Words that many classes share are about the experience, not the subject or the teacher.
    shared = summed(present, classes, len(sizes)).sign().sum(axis=0) >= _FEWEST_CLASSES
    polarity = comments["polarity"].to_numpy()
    each = sparse.hstack([scaled(present[:, shared]), polarity[:, None]], format="csr")
    means = sparse.diags_array(1 / sizes) @ summed(each, classes, len(sizes))
    scores = np.bincount(classes, comments["rating"] - _VADER_SLOPE * polarity) / sizes
    ridge = Ridge(alpha=2).fit(means, scores, sample_weight=sizes)
    network = _linear(ridge.intercept_, _VADER_SLOPE + ridge.coef_[-1])
    weights = ridge.coef_[:-1, None].astype(np.float32)
    return Reading("class comments and scores", vocabulary[shared], weights, network)


def _linear(base: float, slope: float) -> Network:
    """base + the one head + slope x VADER's compound."""
    direct = np.array([1.0, *(slope * (name == "compound") for name in TONE)])
    return Network(base, direct, np.empty((len(direct), 0)), np.empty(0), np.empty(0))
