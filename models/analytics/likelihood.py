"""The collapsed likelihood as a term of a PyMC model. collapsed.py has the maths."""

from typing import Any

import pytensor.tensor as pt
from pytensor.graph import Apply, Op, Variable
from pytensor.tensor import TensorVariable

from models.analytics.collapsed import Collapsed
from models.analytics.hierarchy import Hierarchy


def collapsed_log_likelihood(
    hierarchy: Hierarchy, log_sigma: dict[str, TensorVariable]
) -> Variable:
    """log p(data | scales), for a `pm.Potential`. Every effect is integrated out."""
    scales = pt.exp(pt.stack(list(log_sigma.values())))
    return LogLikelihood(Collapsed(hierarchy, log_sigma)).make_node(scales).outputs[0]


class LogLikelihood(Op):
    """Outputs the log likelihood and then its gradient, as one factorisation gives both."""

    def __init__(self, collapsed: Collapsed) -> None:
        self.collapsed = collapsed

    def make_node(self, *inputs: Any) -> Apply:
        return Apply(self, inputs, [pt.dscalar(), *(each.type() for each in inputs)])

    def perform(self, node: Apply, inputs: Any, outputs: Any) -> None:
        for cell, result in zip(outputs, self.collapsed.log_likelihood(*inputs), strict=True):
            cell[0] = result

    def pullback(self, inputs: Any, outputs: Any, output_grads: Any) -> list[Any]:
        return [output_grads[0] * gradient for gradient in outputs[1:]]

    L_op = pullback  # Its name under PyMC 5, the last version for Python 3.11.
