"""Trains the model of comment_model.py on the best labels that the campus has.

Starred comments: three logistic heads (over 2.75, 3.75 and 4.75 stars) on terms scaled by their
naive Bayes log ratio, then small networks fitted to the heads' out-of-fold scores and VADER's.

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

from models.recommend.comment_model import (
    DENSE_FEATURES,
    Network,
    Predictor,
    dense_features,
    terms,
    unigrams,
)
from models.recommend.similarity import count_terms, normalized, sum_by_group

FEWEST_COMMENTS = 200
_MOST_COMMENTS = 50_000
_FEWEST_CLASSES = 30
_CUTS = (2.75, 3.75, 4.75)
_FOLDS = 5
_SMOOTHING = 4  # Added to each count of a term in the naive Bayes ratio.
_NETWORKS, _UNITS = 4, 6
_VADER_BASE, _VADER_SLOPE = 3.3, 1.6  # Stars = base + slope x compound.
_LEAST_SPREAD = 1e-3  # Keeps a constant input from dividing by zero.


@dataclass(frozen=True)
class CommentModel:
    source: str  # What it was trained on, in words.
    vocabulary: np.ndarray
    weights: np.ndarray  # vocabulary x heads
    network: Network

    def predictor(self) -> Predictor:
        rows = {term: row for row, term in enumerate(self.vocabulary)}

        def weights(wanted: Collection[str]) -> np.ndarray:
            return self.weights[sorted(rows[term] for term in wanted if term in rows)]

        return Predictor(weights, self.network)


def train(reviews: pd.DataFrame, class_comments: pd.DataFrame | None = None) -> CommentModel:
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
    return CommentModel("VADER alone", np.array([], object), np.empty((0, 1), np.float32), network)


def _from_stars(comments: pd.Series, stars: np.ndarray) -> CommentModel:
    present, vocabulary = count_terms(comments, terms, min_df=2)
    vectors = normalized(present)
    heads = np.zeros((len(stars), len(_CUTS)))
    weights = np.zeros((len(vocabulary), len(_CUTS)), np.float32)
    for known, held_out in KFold(_FOLDS, shuffle=True, random_state=0).split(stars):
        fold = np.column_stack([_head(vectors[known], stars[known] > cut) for cut in _CUTS])
        heads[held_out] = vectors[held_out] @ fold
        weights += fold / _FOLDS
    inputs = np.column_stack([heads, [dense_features(comment) for comment in comments]])
    return CommentModel("starred comments", vocabulary, weights, _network(inputs, stars))


def _head(vectors: sparse.csr_array, above: np.ndarray) -> np.ndarray:
    if above.all() or not above.any() or not vectors.nnz:
        return np.zeros(vectors.shape[1])
    present = vectors.sign()
    high, low = above @ present, ~above @ present
    share = (high.sum() + 1) / (high.sum() + low.sum() + 2)
    log_ratio = np.abs(np.log((high / share + _SMOOTHING) / (low / (1 - share) + _SMOOTHING)))
    scaled_terms = sparse.csr_matrix(vectors @ sparse.diags_array(log_ratio))
    logistic = LogisticRegression(alpha=0.25, solver="newton-cg")
    return logistic.fit(scaled_terms, above).coef_[0] * log_ratio


def _network(inputs: np.ndarray, stars: np.ndarray) -> Network:
    """The mean of a few small networks, which is one wider network."""
    centre, spread = inputs.mean(axis=0), inputs.std(axis=0) + _LEAST_SPREAD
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


def _from_classes(comments: pd.DataFrame) -> CommentModel:
    classes = pd.factorize(comments["offering_id"])[0]
    sizes = np.bincount(classes)
    present, vocabulary = count_terms(comments["text"], lambda text: set(unigrams(text)))
    # Words that many classes share are about the experience, not the subject or the teacher.
    shared = sum_by_group(present, classes, len(sizes)).sign().sum(axis=0) >= _FEWEST_CLASSES
    polarity = comments["polarity"].to_numpy()
    each = sparse.hstack([normalized(present[:, shared]), polarity[:, None]], format="csr")
    means = sparse.diags_array(1 / sizes) @ sum_by_group(each, classes, len(sizes))
    scores = np.bincount(classes, comments["rating"] - _VADER_SLOPE * polarity) / sizes
    ridge = Ridge(alpha=2).fit(means, scores, sample_weight=sizes)
    network = _linear(ridge.intercept_, _VADER_SLOPE + ridge.coef_[-1])
    weights = ridge.coef_[:-1, None].astype(np.float32)
    return CommentModel("class comments and scores", vocabulary[shared], weights, network)


def _linear(base: float, slope: float) -> Network:
    """base + the one head + slope x VADER's compound."""
    direct = np.array([1.0, *(slope if name == "compound" else 0 for name in DENSE_FEATURES)])
    return Network(base, direct, np.empty((len(direct), 0)), np.empty(0), np.empty(0))
