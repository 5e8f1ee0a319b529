"""Coordinates in which variances that the data can hardly tell apart are easy to sample.

Where each course has run once, only sigma_course^2 + sigma_offering^2 is well known. In log scales
that is a ridge with a sharp bend, on which a chain sticks. So the log scales of such rivals are all
shifted by one amount, which makes their weighted mean a function of that sum alone:

    shift = log(sum(w exp(2 (d - sum(w d))))) / 2

d is their distance from the mode, and w each one's share of the sum there. A common shift does not
change this, so subtracting it undoes it, and its Jacobian is 1. It is flat at the mode, so the
Laplace approximation holds as before.
"""

from typing import Any

import numpy as np
import pytensor.tensor as pt
from pymc.distributions.transforms import Transform

LEAST_SHARE = 0.01  # Beside that of the best known of the rivals.
LOOSE_SD = 0.2  # A log scale that is known better than this cannot go round a bend.


class Straightened(Transform):
    name = "straightened"

    def __init__(self, mode: np.ndarray, precision: np.ndarray) -> None:
        """Takes the Laplace approximation of the log scales."""
        self._mode, self._shares = mode, _shares_among_rivals(precision)
        self._members = (self._shares > 0).astype(float)
        self._centring = np.diag(self._members.sum(axis=0)) - self._members.T @ self._shares

    def forward(self, value: Any, *_: Any) -> Any:
        return value + self._shift(value)

    def backward(self, value: Any, *_: Any) -> Any:
        return value - self._shift(value)

    def log_jac_det(self, value: Any, *_: Any) -> Any:
        return pt.zeros_like(value)

    def _shift(self, value: Any) -> Any:
        relative_variances = pt.exp(pt.dot(2 * self._centring, value - self._mode))
        return pt.dot(pt.log(pt.dot(self._shares, relative_variances)), self._members / 2)


def _shares_among_rivals(precision: np.ndarray) -> np.ndarray:
    """A row for each group. It has a well-known scale, and the loose ones that stand in for it."""
    own, is_free, groups = np.diag(precision), np.ones(len(precision), bool), []
    for leader in np.argsort(-own):
        if is_free[leader]:
            shares = precision[leader] / own[leader]
            is_loose = own - shares**2 * own[leader] < LOOSE_SD**-2
            is_rival = is_free & is_loose & (shares > LEAST_SHARE) & (own[leader] > LOOSE_SD**-2)
            is_rival[leader] = True
            groups.append(np.where(is_rival, shares, 0) / shares[is_rival].sum())
            is_free &= ~is_rival
    return np.array(groups)
