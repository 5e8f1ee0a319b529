"""Weighted least squares with standard errors, for one sparse design under many weightings.

    Q = X' W X = L D L'

A campus is nearly a tree, so with its leaves eliminated first L is about as sparse as Q. The
pattern is worked out once. Each weighting then costs one pass to factor Q, and one pass back for
the entries of its inverse that lie in the pattern (Takahashi's recurrence), which are all that the
variances need. SciPy has neither a sparse Cholesky factor nor this partial inverse.
"""

import heapq
import math
from typing import NamedTuple

import numba
import numpy as np
from scipy import sparse


class Solution(NamedTuple):
    fitted: np.ndarray
    variance: np.ndarray
    log_determinant: float


def eliminate(design: sparse.csr_array, most_neighbours: float = math.inf) -> dict[int, set[int]]:
    """Columns in minimum-degree order, each with the later columns that it is tied to.

    Stops early once every column left has more than `most_neighbours`.
    """
    ties = (abs(design).T @ abs(design)).tolil().rows
    neighbours = [set(row) - {column} for column, row in enumerate(ties)]
    queue = sorted((len(near), column) for column, near in enumerate(neighbours))
    order: dict[int, set[int]] = {}
    while queue:
        degree, column = heapq.heappop(queue)
        near = neighbours[column]
        if column in order or degree != len(near):
            continue
        if degree > most_neighbours:
            break
        order[column] = near
        for other in near:
            neighbours[other] |= near
            neighbours[other] -= {other, column}
            heapq.heappush(queue, (len(neighbours[other]), other))
    return order


class LeastSquares:
    """A design matrix, ready to be solved. A row of weight zero is a question, not a datum."""

    def __init__(self, design: sparse.csr_array) -> None:
        order = eliminate(design)
        size = len(order)
        self._design = design[:, list(order)].sorted_indices()
        self._transpose = self._design.T.tocsr()

        # The lower triangle, column by column, each starting at its diagonal.
        place = {column: index for index, column in enumerate(order)}
        columns = [sorted(map(place.__getitem__, near | {own})) for own, near in order.items()]
        starts = np.cumsum([0, *map(len, columns)])
        rows = np.array([row for column in columns for row in column])
        cells = np.repeat(np.arange(size), np.diff(starts)) * size + rows

        def cell(low: np.ndarray, high: np.ndarray) -> np.ndarray:
            return np.searchsorted(cells, low.astype(np.int64) * size + high)

        column, first, second = _pairs(starts)
        below = first > starts[column]
        updates = cell(rows[first[below]], rows[second[below]])
        # Unsigned indices spare the compiled loops their check for negative ones.
        self._pattern = tuple(part.astype(np.uint32) for part in (starts, rows, updates))

        row, first, second = _pairs(self._design.indptr)
        values, indices = self._design.data, self._design.indices
        products = values[first] * values[second]
        where = (row, cell(indices[first], indices[second]))
        shape = (design.shape[0], len(rows))
        self._to_precision = sparse.csr_array((products, where), shape).T
        self._to_variance = sparse.csr_array((products * (1 + (first != second)), where), shape)

    def solve(self, target: np.ndarray, weight: np.ndarray) -> Solution:
        """Each row's fitted value and its variance, and the log determinant of Q."""
        estimate = self._transpose @ (weight * target)
        factor = self._to_precision @ weight
        covariance = np.zeros_like(factor)
        log_determinant = _factor_and_invert(*self._pattern, factor, estimate, covariance)
        return Solution(self._design @ estimate, self._to_variance @ covariance, log_determinant)


def _pairs(starts: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Every pair of positions first <= second within a run, in order, and the run of each."""
    run = np.repeat(np.arange(len(starts) - 1), np.diff(starts))
    partners = starts[run + 1] - np.arange(len(run))
    first = np.repeat(np.arange(len(run)), partners)
    second = first + np.arange(len(first)) - (np.cumsum(partners) - partners)[first]
    return run[first], first, second


@numba.njit(nogil=True, error_model="numpy")
def _factor_and_invert(
    starts: np.ndarray,
    rows: np.ndarray,
    updates: np.ndarray,
    factor: np.ndarray,
    estimate: np.ndarray,
    covariance: np.ndarray,
) -> float:
    """In place: turn Q into its factor and X'Wy into the estimate, and fill in the covariance."""
    one = np.uint32(1)
    step = np.uint64(0)
    log_determinant = 0.0
    for column in range(len(estimate)):
        diagonal, end = starts[column], starts[column + 1]
        log_determinant += math.log(factor[diagonal])
        inverse = 1 / factor[diagonal]
        for first in range(diagonal + one, end):
            multiplier = factor[first] * inverse
            estimate[rows[first]] -= multiplier * estimate[column]
            for second in range(first, end):
                factor[updates[step]] -= multiplier * factor[second]
                step += one
            factor[first] = multiplier
        estimate[column] *= inverse
        covariance[diagonal] = inverse

    for column in range(len(estimate) - 1, -1, -1):
        diagonal, end = starts[column], starts[column + 1]
        for back in range(one, np.uint64(end - diagonal)):
            first = end - back
            total = 0.0
            for ahead in range(one, back):
                step -= one
                shared = covariance[updates[step]]
                total += shared * factor[end - ahead]
                covariance[end - ahead] -= shared * factor[first]
            step -= one
            covariance[first] = -total - covariance[updates[step]] * factor[first]
        for first in range(diagonal + one, end):
            estimate[column] -= factor[first] * estimate[rows[first]]
            covariance[diagonal] -= factor[first] * covariance[first]
    return log_determinant
