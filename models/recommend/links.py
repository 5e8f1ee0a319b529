"""Sparse similarities between courses, in memory and time that grow in step with the catalog."""

from collections.abc import Mapping
from itertools import pairwise

import numpy as np
from scipy import sparse

from models.recommend.ranker import LINK, SIGNALS

NEIGHBOURS = 100
_POSTINGS = 300
_BLOCK = 500


def strongest(matrix: sparse.csr_array, count: int = NEIGHBOURS) -> sparse.csr_array:
    """Keep the largest `count` entries of each row."""
    kept = sparse.csr_array(matrix, dtype=np.float32, copy=True)
    for row in np.flatnonzero(np.diff(kept.indptr) > count):
        entries = kept.data[kept.indptr[row] : kept.indptr[row + 1]]
        entries[np.argpartition(entries, -count)[:-count]] = 0
    kept.eliminate_zeros()
    return kept


def product(left: sparse.csr_array, right: sparse.csr_array) -> sparse.csr_array:
    """The strongest entries of left @ right, off the diagonal, a block of rows at a time."""
    blocks = []
    for start in range(0, max(left.shape[0], 1), _BLOCK):
        block = sparse.csr_array(left[start : start + _BLOCK] @ right)
        rows = np.repeat(np.arange(block.shape[0]) + start, np.diff(block.indptr))
        block.data[block.indices == rows] = 0
        blocks.append(strongest(block))
    return sparse.vstack(blocks, format="csr")


def alike(vectors: sparse.csr_array, among: np.ndarray | None = None) -> sparse.csr_array:
    """The nearest rows by dot product. A common column reaches only the rows it is strongest in."""
    targets = vectors if among is None else vectors * among[:, None]
    return product(vectors, strongest(targets.T.tocsr(), _POSTINGS))


def scaled(matrix: sparse.csr_array, order: int = 2) -> sparse.csr_array:
    """Each row divided by its norm."""
    norms = np.asarray(matrix.power(order).sum(axis=1)).ravel() ** (1 / order)
    return sparse.csr_array(sparse.diags_array(1 / np.where(norms > 0, norms, 1)) @ matrix)


def link_lists(signals: Mapping[str, sparse.csr_array]) -> list[np.ndarray]:
    """Each course's LINK array. In every signal, a typical best link has strength 1."""
    width = next(iter(signals.values())).shape[1]
    if not width:
        return []
    typical = [_typical_best(matrix) for matrix in signals.values()]
    joined = sparse.hstack(list(signals.values()), format="csr")
    which = joined.indices // width
    links = np.empty(joined.nnz, LINK)
    links["course"] = joined.indices % width
    links["signal"] = np.array([SIGNALS.index(name) for name in signals])[which]
    links["strength"] = joined.data / np.array(typical)[which]
    return [links[start:end] for start, end in pairwise(joined.indptr)]


def link_matrix(lists: list[np.ndarray]) -> sparse.csr_array:
    """One signal's lists as a matrix again."""
    links = np.frombuffer(b"".join(own.data for own in lists), LINK)
    starts = np.cumsum([0, *map(len, lists)])
    entries = links["strength"].astype(np.float32), links["course"].copy(), starts
    return sparse.csr_array(entries, (len(lists), len(lists)))


def _typical_best(matrix: sparse.csr_array) -> float:
    return float(matrix.max(axis=1).data.mean()) if matrix.nnz else 1.0
