"""Samples a model's scales with `pm.sample`, for longer each time until the diagnostics pass.

The log scales' posterior is close to normal. So the first attempts use Hamiltonian Monte Carlo with
the mass matrix of the Laplace approximation, which needs no tuning and a few gradients a draw. If
those fail, NUTS tunes itself in the usual way.
"""

import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import arviz as az
import numpy as np
import pandas as pd
import pymc as pm
import pytensor
from scipy import linalg, optimize

from models.analytics.collapsed import Draws
from models.analytics.diagnostics import diagnose, fit_table
from models.errors import ModelError

CHAINS = 4
SEED = 124
# (step size, draws a chain for each scale, as the worst of more scales mixes worse).
# Lengths are in standard deviations of the Laplace approximation.
HMC_ATTEMPTS = [(0.65, 52), (0.45, 130)]
# About a third of an orbit of a standard normal, after which a draw has forgotten the last.
HMC_PATH_LENGTH = 2.2
HMC_BURN_IN = 10
# (target acceptance rate, tuning steps, draws a chain)
NUTS_ATTEMPTS = [(0.95, 300, 2000), (0.99, 1000, 8000)]
# Each draw gives exact conditional means and variances, so a few hundred settle every interval.
DRAWS_KEPT = 200
FINITE_DIFFERENCE = 1e-4
# Keeps the Laplace covariance positive definite, and no wider than twice the priors.
MIN_CURVATURE = 1.0


def sample(name: str, model: pm.Model) -> tuple[Draws, pd.DataFrame]:
    """Draws from the posterior, and a one-row table of the fit's diagnostics.

    The model has a variable `log_sigma_NAME` for each scale.
    """
    started = time.perf_counter()
    with model, _without_c_compiler():
        for attempt in _attempts(model):
            trace = pm.sample(
                **attempt,
                chains=CHAINS,
                cores=1,  # The build already runs its stages side by side.
                random_seed=SEED,
                quiet=True,
                compute_convergence_checks=False,
            )
            found = diagnose(trace)
            if found.converged:
                return _thinned(trace), fit_table((name, time.perf_counter() - started, *found))
    raise ModelError(
        f"The {name} model did not converge even in its longest run (R-hat {found.max_rhat:.3f}, "
        f"ESS {found.min_ess:.0f}, {found.divergences} divergences). "
        "Look for wild figures in the sources added last."
    )


def _attempts(model: pm.Model) -> Iterator[dict[str, Any]]:
    """The arguments of `pm.sample` for each attempt, the quickest first."""
    # Compiled once for all attempts, as compiling takes longer than a small fit.
    logp_dlogp = model.logp_dlogp_function(ravel_inputs=True, mode="NUMBA")
    logp_dlogp.set_extra_values({})

    mode, covariance = _laplace_approximation(model, logp_dlogp)
    starts = np.random.default_rng(SEED).multivariate_normal(mode, covariance, CHAINS)
    initvals = [dict(zip(mode.index, start, strict=True)) for start in starts]
    for step_size, draws_each in HMC_ATTEMPTS:
        draws = draws_each * len(mode)
        hmc = pm.HamiltonianMC(
            logp_dlogp_func=logp_dlogp,
            scaling=covariance,
            is_cov=True,
            path_length=HMC_PATH_LENGTH,
            step_scale=step_size * len(mode) ** 0.25,  # PyMC divides by this factor.
            adapt_step_size=False,
        )
        yield {"step": hmc, "tune": HMC_BURN_IN, "draws": draws, "initvals": initvals}

    for target_accept, tune, draws in NUTS_ATTEMPTS:
        nuts = pm.NUTS(logp_dlogp_func=logp_dlogp, target_accept=target_accept)
        yield {"step": nuts, "tune": tune, "draws": draws}


def _laplace_approximation(model: pm.Model, logp_dlogp: Callable) -> tuple[pd.Series, np.ndarray]:
    """The posterior mode, and the inverse of the Hessian there."""

    def loss(point: np.ndarray) -> tuple[float, np.ndarray]:
        logp, gradient = logp_dlogp(point)
        return -logp, -gradient

    start = pd.Series(model.initial_point(), dtype=float)
    mode = optimize.minimize(loss, start, jac=True, method="L-BFGS-B").x
    hessian = optimize.approx_fprime(mode, lambda point: loss(point)[1], FINITE_DIFFERENCE)
    curvature, axes = linalg.eigh(np.atleast_2d(hessian))
    return pd.Series(mode, start.index), axes / curvature.clip(MIN_CURVATURE) @ axes.T


@contextmanager
def _without_c_compiler() -> Iterator[None]:
    """Numba compiles the log density. PyMC's other, rarely called functions stay in Python."""
    with pytensor.config.change_flags(cxx="", mode="FAST_COMPILE"), warnings.catch_warnings():
        # Expected: the compiled density calls back into Python for the collapsed likelihood.
        warnings.filterwarnings("ignore", "Numba will use object mode")
        warnings.filterwarnings("ignore", "Loop fusion failed")  # Harmless, with many scales.
        yield


def _thinned(trace: Any) -> Draws:
    draws = az.extract(trace, keep_dataset=True)
    draws = draws.thin(sample=draws.sizes["sample"] // DRAWS_KEPT)
    return pd.DataFrame(
        {name.removeprefix("log_sigma_"): np.exp(logs.to_numpy()) for name, logs in draws.items()}
    )
