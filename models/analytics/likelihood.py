"""The collapsed likelihood as a term of a PyMC model. collapsed.py has the maths."""

from functools import lru_cache
from typing import Any

import numpy as np
import pytensor.tensor as pt
from pytensor.graph import Apply, Op

from models.analytics.collapsed import Collapsed

# A trajectory starts where the last one started or ended, and that point need not be solved again.
_POINTS_KEPT = 16


class LogLikelihood(Op):
    """log p(data | scales). Its gradient is a second output, as one factorisation gives both."""

    default_output = 0

    def __init__(self, collapsed: Collapsed) -> None:
        self._at = lru_cache(_POINTS_KEPT)(lambda point: collapsed.log_likelihood(np.array(point)))

    def make_node(self, *inputs: Any) -> Apply:
        return Apply(self, inputs, [pt.dscalar(), *(each.type() for each in inputs)])

    def perform(self, node: Apply, inputs: Any, outputs: Any) -> None:
        for cell, result in zip(outputs, self._at(tuple(*inputs)), strict=True):
            cell[0] = result.copy()  # PyTensor may overwrite it.

    def pullback(self, inputs: Any, outputs: Any, output_grads: Any) -> list[Any]:
        return [output_grads[0] * gradient for gradient in outputs[1:]]

    L_op = pullback  # Its name under PyMC 5, the last version for Python 3.11.
