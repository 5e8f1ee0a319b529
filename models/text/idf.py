"""Inverse document frequency."""

import numpy as np
from numpy.typing import ArrayLike


def idf(document_frequency: ArrayLike, documents: int) -> np.ndarray:
    """BM25's form, which stays above zero even for a term that is in every document."""
    return np.log((documents + 1) / np.add(document_frequency, 0.5))
