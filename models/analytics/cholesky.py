"""Weighted least squares by sparse Cholesky factorisation, for one design under many weightings.

    Q = X' W X = L D L'

A campus is nearly a tree, so with its leaves eliminated first L is about as sparse as Q. The
pattern is worked out once. Each weighting then costs one pass to factor Q, and one pass back for
the entries of its inverse that lie in the pattern (Takahashi's recurrence), which are all that the
variances need. SciPy has neither a sparse Cholesky factor nor this partial inverse.

The last columns, the core, are nearly all tied to each other, and LAPACK solves them as one dense
block. Where large teams teach together, most of the work is there.
"""

import heapq
import math
from collections.abc import Callable
from typing import NamedTuple

import numba
import numpy as np
from scipy import sparse
from scipy.linalg import lapack

# Working out a column's updates takes ten times the memory that keeping them does.
_COLUMNS_AT_ONCE = 200
# The core starts at the first column that is tied to this share of those after it.
_CORE_DENSITY = 0.45


class Solution(NamedTuple):
    fitted: np.ndarray
    variance: np.ndarray
    log_determinant: float


def minimum_degree_order(
    design: sparse.csr_array, max_degree: float = math.inf
) -> dict[int, set[int]]:
    """The columns in elimination order, each with its neighbours: its rows in the factor L.

    Stops early once every column left has more than `max_degree` neighbours.
    """
    adjacency = (abs(design).T @ abs(design)).tolil().rows
    neighbours = [set(row) - {column} for column, row in enumerate(adjacency)]
    size = len(neighbours)
    # Each entry is a degree and a column as one number, which compares faster than a pair.
    queue = sorted(len(near) * size + column for column, near in enumerate(neighbours))
    order: dict[int, set[int]] = {}
    while queue:
        degree, column = divmod(heapq.heappop(queue), size)
        near = neighbours[column]
        if column in order or degree != len(near):
            continue
        if degree > max_degree:
            break
        order[column] = near
        for other in near:
            theirs = neighbours[other]
            before = len(theirs)
            theirs |= near
            theirs -= {other, column}
            if len(theirs) != before:
                heapq.heappush(queue, len(theirs) * size + other)
    return order


class LeastSquares:
    """A design matrix, ready to be solved. A row of zero weight is predicted, not fitted."""

    def __init__(self, design: sparse.csr_array) -> None:
        order = minimum_degree_order(design)
        size = len(order)
        self._design = design[:, list(order)].sorted_indices()
        self._transpose = self._design.T.tocsr()

        # The pattern of L in compressed sparse columns, each starting at its diagonal.
        position = {column: index for index, column in enumerate(order)}
        columns = [sorted(map(position.__getitem__, near | {own})) for own, near in order.items()]
        core = next(at for at, own in enumerate(columns) if len(own) >= _CORE_DENSITY * (size - at))
        columns[core:] = [list(range(at, size)) for at in range(core, size)]
        self._core_triangle = np.tri(size - core, dtype=bool).T
        starts = np.cumsum([0, *map(len, columns)])
        rows = np.array([row for column in columns for row in column])
        cells = np.repeat(np.arange(size), np.diff(starts)) * size + rows
        starts = starts[: core + 1]  # The compiled loops stop at the core.

        def cell(low: np.ndarray, high: np.ndarray) -> np.ndarray:
            return np.searchsorted(cells, low.astype(np.int64) * size + high)

        def updated_by(columns: slice) -> np.ndarray:
            """The cells that eliminating these updates, in the order that the loops visit them."""
            own = starts[columns.start : columns.stop + 1]
            column, first, second = _pairs(own - own[0])
            below = first + own[0] > own[column]
            return cell(rows[own[0] + first[below]], rows[own[0] + second[below]]).astype(np.uint32)

        firsts = range(0, core + 1, _COLUMNS_AT_ONCE)
        batches = (slice(first, first + _COLUMNS_AT_ONCE) for first in firsts)
        updates = np.concatenate([updated_by(batch) for batch in batches])
        # Unsigned indices spare the compiled loops their check for negative ones.
        self._pattern = tuple(
            part.astype(np.uint32, copy=False) for part in (starts, rows, updates)
        )

        # Q is linear in the weights, and the rows' variances are linear in the inverse of Q.
        row, first, second = _pairs(self._design.indptr)
        values, indices = self._design.data, self._design.indices
        products = values[first] * values[second]
        where = (row, cell(indices[first], indices[second]))
        shape = (design.shape[0], len(rows))
        self._to_precision = sparse.csr_array((products, where), shape).T
        both_triangles = np.where(first == second, products, 2 * products)
        self._to_variance = sparse.csr_array((both_triangles, where), shape)

    def solve(self, y: np.ndarray, weight: np.ndarray) -> Solution:
        """Each row's fitted value and its variance, and the log determinant of Q."""
        estimate = self._transpose @ (weight * y)
        factor = self._to_precision @ weight
        covariance = np.zeros_like(factor)
        arrays = factor, estimate, covariance
        log_determinant = _factor(*self._pattern, *arrays) + self._solve_core(*arrays)
        _invert(*self._pattern, *arrays)
        return Solution(self._design @ estimate, self._to_variance @ covariance, log_determinant)

    def _solve_core(
        self, factor: np.ndarray, estimate: np.ndarray, covariance: np.ndarray
    ) -> float:
        """Fills in the core's estimate and covariance, and returns its log determinant."""
        triangle, starts = self._core_triangle, self._pattern[0]
        cells, columns = slice(starts[-1], None), slice(len(starts) - 1, None)
        precision = np.zeros(triangle.shape)
        precision[triangle] = factor[cells]
        lower, has_failed = lapack.dpotrf(precision.T, lower=True)
        if has_failed:  # Only at absurd weights, which a sampler then rejects.
            return math.nan
        estimate[columns] = lapack.dpotrs(lower, estimate[columns], lower=True)[0]
        covariance[cells] = lapack.dpotri(lower, lower=True)[0].T[triangle]
        return 2 * np.log(lower.diagonal()).sum()


def _pairs(starts: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Every pair of positions first <= second within a segment, and the segment of each."""
    segment = np.repeat(np.arange(len(starts) - 1), np.diff(starts))
    partners = starts[segment + 1] - np.arange(len(segment))
    first = np.repeat(np.arange(len(segment)), partners)
    second = first + np.arange(len(first)) - (np.cumsum(partners) - partners)[first]
    return segment[first], first, second


def _compiled(function: Callable) -> Callable:
    try:
        return numba.njit(function, error_model="numpy", cache=True)
    except RuntimeError:  # Numba has no folder that it may write to.
        return numba.njit(function, error_model="numpy")


@_compiled
def _factor(
    starts: np.ndarray,
    rows: np.ndarray,
    updates: np.ndarray,
    factor: np.ndarray,
    estimate: np.ndarray,
    covariance: np.ndarray,
) -> float:
    """In place: factor Q up to the core, and solve L D z = X'Wy. Returns log det D."""
    one = np.uint32(1)
    step = np.uint64(0)
    log_determinant = 0.0
    for column in range(len(starts) - 1):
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
    return log_determinant


@_compiled
def _invert(
    starts: np.ndarray,
    rows: np.ndarray,
    updates: np.ndarray,
    factor: np.ndarray,
    estimate: np.ndarray,
    covariance: np.ndarray,
) -> None:
    """Takahashi's recurrence, which visits `updates` in reverse, and back substitution."""
    one = np.uint32(1)
    step = np.uint64(len(updates))
    for column in range(len(starts) - 2, -1, -1):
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
