"""The collapsed likelihood as a term of a PyMC model. collapsed.py has the maths."""

from collections.abc import Sequence
from typing import Any

import pytensor.tensor as pt
from pytensor.graph import Apply, Op, Variable
from pytensor.tensor import TensorVariable

from models.analytics.collapsed import Collapsed
from models.analytics.hierarchy import Hierarchy


def collapsed_log_likelihood(
    hierarchy: Hierarchy,
    log_sigma: dict[str, TensorVariable],
    sampled_columns: Sequence[int] = (),
    sampled_effects: TensorVariable | None = None,
) -> Variable:
    """log p(data | scales), for a `pm.Potential`. Every effect not sampled is integrated out."""
    op = LogLikelihood(Collapsed(hierarchy, log_sigma, sampled_columns))
    scales = pt.exp(pt.stack(list(log_sigma.values())))
    inputs = [scales] if sampled_effects is None else [scales, sampled_effects]
    return op.make_node(*inputs).outputs[0]


class LogLikelihood(Op):
    """Outputs the log likelihood and then its gradients, as one factorisation gives them all."""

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
