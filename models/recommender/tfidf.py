"""Texts as sparse vectors."""

from collections.abc import Callable, Iterable

import numpy as np
from scipy import sparse

from models.recommender.links import scaled
from models.text.idf import idf


def count_terms[Text](
    texts: Iterable[Text], analyzer: Callable[[Text], Iterable[str]], min_df: int = 1
) -> tuple[sparse.csr_array, np.ndarray]:
    """Texts x terms, and the terms: those in `min_df` texts or more. There may be none."""
    texts = list(texts)
    nothing = sparse.csr_array((len(texts), 0), dtype=np.float32), np.array([], object)
    if not any(texts):
        return nothing
    from sklearn.feature_extraction.text import CountVectorizer

    vectorizer = CountVectorizer(analyzer=analyzer, min_df=min_df, dtype=np.float32)
    try:
        return sparse.csr_array(vectorizer.fit_transform(texts)), vectorizer.get_feature_names_out()
    except ValueError:  # No term is in enough texts.
        return nothing


def document_frequency(counts: sparse.csr_array) -> np.ndarray:
    return np.bincount(counts.indices, minlength=counts.shape[1])


def idf_weighted(counts: sparse.csr_array) -> sparse.csr_array:
    weights = idf(document_frequency(counts), counts.shape[0])
    return sparse.csr_array(counts * weights.astype(np.float32))


def tfidf(counts: sparse.csr_array) -> sparse.csr_array:
    return scaled(idf_weighted(counts.log1p()))


def sum_by_group(rows: sparse.csr_array, groups: np.ndarray, count: int) -> sparse.csr_array:
    """Add up the rows of each of `count` groups."""
    ones = np.ones(len(groups), np.float32)
    members = sparse.csr_array((ones, (groups, np.arange(len(groups)))), (count, len(groups)))
    return members @ rows
