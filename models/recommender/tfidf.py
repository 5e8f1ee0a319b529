"""Texts as sparse vectors."""

from collections.abc import Callable, Iterable
from typing import TypeVar

import numpy as np
from scipy import sparse

from models.recommender.links import scaled

Text = TypeVar("Text")


def counted(
    texts: Iterable[Text], analyzer: Callable[[Text], Iterable[str]], least: int = 1
) -> tuple[sparse.csr_array, np.ndarray]:
    """Texts x terms, and the terms: those in `least` texts or more. There may be none."""
    texts = list(texts)
    nothing = sparse.csr_array((len(texts), 0), dtype=np.float32), np.array([], object)
    if not any(texts):
        return nothing
    from sklearn.feature_extraction.text import CountVectorizer

    vectorizer = CountVectorizer(analyzer=analyzer, min_df=least, dtype=np.float32)
    try:
        return sparse.csr_array(vectorizer.fit_transform(texts)), vectorizer.get_feature_names_out()
    except ValueError:
        return nothing


def rarity(counts: sparse.csr_array) -> np.ndarray:
    holders = np.bincount(counts.indices, minlength=counts.shape[1])
    return np.log((counts.shape[0] + 1) / (holders + 0.5)).astype(np.float32)


def tfidf(counts: sparse.csr_array) -> sparse.csr_array:
    return scaled(sparse.csr_array(counts.log1p() * rarity(counts)))


def summed(rows: sparse.csr_array, groups: np.ndarray, count: int) -> sparse.csr_array:
    """Add up the rows of each of `count` groups."""
    ones = np.ones(len(groups), np.float32)
    members = sparse.csr_array((ones, (groups, np.arange(len(groups)))), (count, len(groups)))
    return members @ rows
