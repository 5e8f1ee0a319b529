"""The four linear classifiers that a tagger blends, and the flattening of one into weights.

Complement naive Bayes is at its best on few examples, the naive-Bayes-weighted SVM on long
posts, and multinomial naive Bayes with the plain SVM on short texts with many tags.
"""

from collections.abc import Callable
from functools import partial
from typing import Self

import numpy as np
from scipy import sparse
from scipy.special import entr
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.multiclass import OneVsRestClassifier
from sklearn.naive_bayes import ComplementNB, MultinomialNB
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.svm import LinearSVC

from models.text.terms import idf

_SMOOTHING = 0.5
_EPSILON = 1e-12


class Reweighted(TransformerMixin, BaseEstimator):
    """Scales each feature by a function of how many posts of each tag hold it."""

    def __init__(self, weigh: Callable[[np.ndarray], np.ndarray]) -> None:
        self.weigh = weigh

    def fit(self, posts: sparse.csr_array, tags: np.ndarray) -> Self:
        kinds, rows = np.unique(tags, return_inverse=True)
        cells = np.repeat(rows, np.diff(posts.indptr)) * posts.shape[1] + posts.indices
        counts = np.bincount(cells, minlength=len(kinds) * posts.shape[1]).reshape(len(kinds), -1)
        self.scale_ = np.where(counts.any(axis=0), self.weigh(counts), 0)
        return self

    def transform(self, posts: sparse.csr_array) -> sparse.csr_array:
        scaled = posts.data * self.scale_[posts.indices]
        return sparse.csr_array((scaled, posts.indices, posts.indptr), shape=posts.shape)


def _scaled_idf(counts: np.ndarray) -> np.ndarray:
    """One more than the idf, scaled to leave a typical post's norm as it was."""
    frequency = counts.sum(axis=0)
    # The commonest feature is in nearly every post, so its frequency stands for their number.
    weights = 1 + idf(frequency, frequency.max())
    return weights / np.sqrt(np.average(weights**2, weights=frequency))


def _entropy_weighted_idf(counts: np.ndarray) -> np.ndarray:
    """Lower for a feature that is spread evenly over the tags."""
    rates = counts / counts.sum(axis=1, keepdims=True)
    entropy = entr(rates / (rates.sum(axis=0) + _EPSILON)).sum(axis=0) / np.log(len(counts))
    return _scaled_idf(counts) * np.sqrt(np.clip(1 - entropy, 0, 1))


def _log_count_ratio(counts: np.ndarray) -> np.ndarray:
    """Naive Bayes' own weight of a feature, for one tag against the rest."""
    smoothed = counts + _SMOOTHING
    rest, tag = np.log(smoothed / smoothed.sum(axis=1, keepdims=True))
    return tag - rest


def members() -> list[BaseEstimator]:
    svm = partial(LinearSVC, dual=True, tol=0.05, random_state=0)
    return [
        make_pipeline(Reweighted(_entropy_weighted_idf), ComplementNB(alpha=0.1)),
        make_pipeline(Reweighted(_scaled_idf), MultinomialNB(alpha=0.02, fit_prior=False)),
        svm(C=1),
        OneVsRestClassifier(make_pipeline(Reweighted(_log_count_ratio), svm(C=0.5))),
    ]


def scores(member: BaseEstimator, posts: sparse.csr_array) -> np.ndarray:
    """A fitted member's score for each post and tag, centred on zero for each post."""
    if isinstance(member, Pipeline):
        found = member[-1].predict_joint_log_proba(member[0].transform(posts))
    else:
        found = member.decision_function(posts)
    if found.ndim == 1:
        found = np.column_stack([-found, found])
    return (found - found.mean(axis=1, keepdims=True)).astype(np.float32)


def flattened(member: BaseEstimator, features: int) -> np.ndarray:
    """A row of weights for each feature, then a row of intercepts.

    Every member is linear. Its score for an empty post is the intercept, and its score for a
    post with one feature is the intercept plus that feature's weight.
    """
    table = scores(member, sparse.eye_array(features + 1, features, format="csr"))
    table[:-1] -= table[-1]
    return table
