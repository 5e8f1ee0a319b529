"""The PyMC model of a collapsed hierarchy, sampled by NUTS until it passes its diagnostics.

    scale = typical * softplus(z) / softplus(1),   z ~ Normal(1, 1)
    data | scales ~ the collapsed likelihood

Nine times in ten that prior is between a third of the typical value and twice it. Its softplus
keeps the ridge between two scales that trade off nearly straight, where a logarithm bends it.
"""

import logging
import time
import warnings
from collections.abc import Callable
from functools import partial, reduce
from typing import Any

import numpy as np
import pandas as pd
from scipy import linalg, optimize, special

from models.analytics.collapsed import Collapsed, Draws, entangled
from models.analytics.hierarchy import Hierarchy
from models.errors import ModelError

# PyTensor warns if there is no C compiler, which nothing here uses.
logging.getLogger("pytensor.configdefaults").setLevel(logging.ERROR)
with warnings.catch_warnings(action="ignore", category=FutureWarning):  # ArviZ announces its plans
    import arviz as az
    import nutpie
    import pymc as pm
    import pytensor
    import pytensor.tensor as pt
    from nutpie.compiled_pyfunc import from_pyfunc
    from pytensor.compile import Mode
    from pytensor.graph import Apply, Op
    from pytensor.link.utils import fgraph_to_python

MOST_RHAT = 1.01
LEAST_ESS = 1000
ATTEMPTS = [
    {"tune": 40, "draws": 500, "target_accept": 0.78},
    {"tune": 100, "draws": 600, "target_accept": 0.9},
    {"tune": 300, "draws": 2000, "target_accept": 0.95},
    {"tune": 1000, "draws": 8000, "target_accept": 0.99},
]
# With fewer unknowns the scales are too far from normal for the first attempt, and each step is
# too short for threads to pay.
LARGE = 1000
CHAINS = 4
SEED = 124
# Each draw gives exact means and variances, so a few hundred settle every interval.
DRAWS_KEPT = 200

NUMPY: dict[str, Callable] = {
    "Add": lambda *terms: reduce(np.add, terms),
    "Mul": lambda *factors: reduce(np.multiply, factors),
    "Sub": np.subtract,
    "Sqr": np.square,
    "Sigmoid": special.expit,
    "Softplus": lambda x: np.logaddexp(0, x),
    "Sum{axes=None}": np.sum,
}

Density = Callable[[np.ndarray], tuple[float, np.ndarray]]


class LogLikelihood(Op):
    """The collapsed likelihood as a PyTensor operation, whose further outputs are its gradient."""

    default_output = 0

    def __init__(self, collapsed: Collapsed) -> None:
        self.collapsed = collapsed

    def make_node(self, *inputs: Any) -> Apply:
        return Apply(self, inputs, [pt.dscalar(), *(each.type() for each in inputs)])

    def perform(self, node: Apply, inputs: Any, outputs: Any) -> None:
        for cell, result in zip(outputs, self.collapsed.log_likelihood(*inputs), strict=True):
            cell[0] = result

    def L_op(self, inputs: Any, outputs: Any, gradients: Any) -> list[Any]:
        return [gradients[0] * gradient for gradient in outputs[1:]]


def scale_prior(typical: pd.Series) -> Any:
    z = pm.Normal("z", 1, 1, shape=len(typical))
    return typical.to_numpy() / np.logaddexp(0, 1) * pt.softplus(z)


def sample(name: str, hierarchy: Hierarchy) -> tuple[Draws, pd.DataFrame]:
    """Draws from the posterior, and a one-row table of how the fit went."""
    held = entangled(hierarchy)
    with pytensor.config.change_flags(cxx=""), pm.Model() as model:
        sampled = [scale_prior(hierarchy.typical)]
        if held and hierarchy.crossing:
            # Sampled in units of their scale. Their prior is among the hierarchy's equations.
            spread = sampled[0][hierarchy.typical.index.get_loc(hierarchy.crossing[1])]
            sampled.append(spread * pm.Flat("held", shape=len(held)))
            pm.Potential("change_of_units", len(held) * pt.log(spread))
        pm.Potential("data", LogLikelihood(Collapsed(hierarchy, held))(*sampled))
        density, expand = _functions(model, sampled)

    started = time.perf_counter()
    target = _whitened(density, expand, len(hierarchy.typical), len(held))
    large = hierarchy.size >= LARGE
    run = partial(nutpie.sample, chains=CHAINS, cores=None if large else 1, progress_bar=False)
    for settings in ATTEMPTS[2 if held else 0 if large else 1 :]:
        trace = run(target, seed=SEED, save_warmup=False, **settings)
        fit = {"model": name, "seconds": time.perf_counter() - started, **diagnose(trace)}
        if fit["max_rhat"] <= MOST_RHAT and fit["min_ess"] >= LEAST_ESS and not fit["divergences"]:
            values = trace.posterior["values"].to_numpy().reshape(CHAINS * settings["draws"], -1)
            kept = pd.DataFrame(values[:: len(values) // DRAWS_KEPT])
            kept.columns = [*hierarchy.typical.index, *held]
            return Draws(kept[hierarchy.typical.index], kept[held]), pd.DataFrame([fit])
    raise ModelError(
        f"The {name} model did not converge even in its longest run (R-hat "
        f"{fit['max_rhat']:.3f}, ESS {fit['min_ess']:.0f}, {fit['divergences']} divergences). "
        "Look for wild figures in the sources added last."
    )


def diagnose(trace: Any) -> dict[str, Any]:
    """The worst R-hat and bulk effective sample size of any variable, and the divergences."""
    return {
        "max_rhat": float(np.max([each.max(skipna=False) for each in az.rhat(trace).values()])),
        "min_ess": float(np.min([each.min(skipna=False) for each in az.ess(trace).values()])),
        "divergences": int(trace["sample_stats"]["diverging"].sum()),
    }


def _functions(model: pm.Model, sampled: list[Any]) -> tuple[Callable, Callable]:
    """The log density with its gradient, and the sampled values, at a flat point."""
    outputs = [model.logp(), *model.replace_rvs_by_values([pt.concatenate(sampled)])]
    (logp, values), point = pm.pytensorf.join_nonshared_inputs(
        model.initial_point(), outputs, model.value_vars
    )
    return _in_numpy(point, [logp, pt.grad(logp, point)]), _in_numpy(point, [values])


def _in_numpy(point: Any, outputs: list[Any]) -> Callable:
    """A graph as plain NumPy calls.

    It has a dozen small operations. Compiling them would take longer than sampling does, and
    PyTensor's own interpreter spends several times as long on checks as on arithmetic.
    """

    def translate(op: Op, node: Apply, **_: Any) -> Callable:
        if direct := NUMPY.get(str(op)):
            return lambda *inputs: direct(*inputs)

        def perform(*inputs: Any) -> Any:
            cells: list[list[Any]] = [[None] for _ in node.outputs]
            op.perform(node, inputs, cells)
            return [cell[0] for cell in cells] if cells[1:] else cells[0][0]

        return perform

    mode = Mode("py", "fast_run").excluding("fusion", "inplace", "cxx_only")
    return fgraph_to_python(pm.compile([point], outputs, mode=mode).maker.fgraph, translate)


def _whitened(density: Density, expand: Callable, scales: int, held: int) -> Any:
    """The density for nutpie, in coordinates where the scales are about standard normal.

    That spares it a long warm-up, and lets it cross the posterior in three steps.
    """

    def loss(z: np.ndarray) -> tuple[float, np.ndarray]:
        value, gradient = density(np.pad(z, (0, held)))
        return -value, -gradient[:scales]

    centre = optimize.minimize(loss, np.ones(scales), jac=True, method="L-BFGS-B").x
    curvature, axes = linalg.eigh(optimize.approx_fprime(centre, lambda z: loss(z)[1], 1e-4))
    stretch = axes / np.sqrt(curvature.clip(0.5))

    def restore(white: np.ndarray) -> np.ndarray:
        return np.concatenate([centre + stretch @ white[:scales], white[scales:]])

    def white_density(white: np.ndarray) -> tuple[float, np.ndarray]:
        value, gradient = density(restore(white))
        return float(value), np.concatenate([gradient[:scales] @ stretch, gradient[scales:]])

    return from_pyfunc(
        ndim=scales + held,
        make_logp_fn=lambda: white_density,
        make_expand_fn=lambda *_: lambda white: {"values": expand(restore(white))[0]},
        expanded_dtypes=[np.dtype(float)],
        expanded_shapes=[(scales + held,)],
        expanded_names=["values"],
        make_initial_point_fn=lambda seed: np.random.default_rng(seed).normal(size=scales + held),
    )
