"""Coordinates in which two variances that the data can hardly tell apart are easy to sample.

Where nearly every series has one course, only sigma_series^2 + sigma_course^2 is well known. In log
scales that is a ridge with a sharp bend, on which a chain sticks. Adding log cosh(a - b) / 2 to
both logs, a and b, straightens it: their mean is then half the log of that sum, plus a constant.
The shear leaves a - b as it is, so it is undone by subtracting the same, and its Jacobian is 1.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pytensor.tensor as pt
from pymc.distributions.transforms import Transform


class Straightened(Transform):
    name = "straightened"

    def __init__(self, scales: Sequence[str], rivals: Sequence[tuple[str, str]]) -> None:
        """No scale may be in two pairs."""
        self._contrasts = np.zeros((len(rivals), len(scales)))
        for row, (one, other) in zip(self._contrasts, rivals, strict=True):
            row[[scales.index(one), scales.index(other)]] = 1, -1

    def forward(self, value: Any, *_: Any) -> Any:
        return value + self._shear(value)

    def backward(self, value: Any, *_: Any) -> Any:
        return value - self._shear(value)

    def log_jac_det(self, value: Any, *_: Any) -> Any:
        return pt.zeros_like(value)

    def _shear(self, value: Any) -> Any:
        return pt.dot(pt.log(pt.cosh(pt.dot(self._contrasts, value))), abs(self._contrasts) / 2)
