"""Samples a hierarchy's scales with PyMC, for as long as it takes to pass the diagnostics.

The log scales' posterior is close to normal. So Hamiltonian Monte Carlo takes the mass matrix of
the Laplace approximation, which needs no tuning and a few gradients a draw. A small campus's
posterior is less regular, and needs shorter steps. If even those fail, NUTS tunes itself.
"""

import time
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import pymc as pm
import pytensor
import xarray as xr
from scipy import linalg, optimize

from models.analytics.collapsed import Collapsed, Draws
from models.analytics.diagnostics import diagnose, fit_table
from models.analytics.hierarchy import Hierarchy
from models.analytics.likelihood import LogLikelihood
from models.analytics.ridges import Straightened
from models.errors import ModelError

CHAINS = 4
SEED = 124
PRIOR_SD = 0.5  # Each sigma is within a factor of 2.3 of its prior median, 9 times in 10.
# Lengths are in standard deviations of the Laplace approximation.
STEP_SIZES = (0.65, 0.35, 0.18)
# About a third of an orbit of a standard normal, after which a draw has forgotten the last.
PATH_LENGTH = 2.2
LEAST_ACCEPTANCE = 0.75  # Below this, a shorter step is quicker.
BURN_IN = 10
DRAWS_A_ROUND, MOST_ROUNDS = 200, 8
NUTS_TUNING, NUTS_DRAWS = 1000, 4000
# Each draw gives exact conditional means and variances, so a few hundred settle every interval.
DRAWS_KEPT = 200
FINITE_DIFFERENCE = 1e-4
# Keeps the Laplace covariance positive definite, and no wider than twice the priors.
MIN_CURVATURE = 1.0

# The draws of the log scales so far, and how many of them diverged.
Attempt = tuple[xr.DataArray, int]


def sample_scales(
    name: str, hierarchy: Hierarchy, prior_medians: Mapping[str, float]
) -> tuple[Draws, pd.DataFrame]:
    """Draws from the posterior, and a one-row table of the fit's diagnostics."""
    started = time.perf_counter()
    log_likelihood = LogLikelihood(Collapsed(hierarchy, prior_medians))
    log_medians = np.log(list(prior_medians.values()))

    def model_in(**coordinates: Straightened) -> pm.Model:
        with pm.Model(coords={"scale": list(prior_medians)}, check_bounds=False) as model:
            log_sigma = pm.Normal("log_sigma", log_medians, PRIOR_SD, dims="scale", **coordinates)
            pm.Potential("data", log_likelihood(pm.math.exp(log_sigma)))
        return model

    # The time is in the likelihood, so compiling the rest would cost more than it saves.
    with pytensor.config.change_flags(cxx="", mode="FAST_COMPILE"):
        mode, precision = _laplace_approximation(model_in(), log_medians)
        model = model_in(transform=Straightened(mode, precision))
        for draws, divergences in _attempts(model, mode, linalg.inv(precision)):
            found = diagnose(draws.to_dataset(), divergences)
            if found.converged:
                return _thinned(draws), fit_table((name, time.perf_counter() - started, *found))
    raise ModelError(
        f"The {name} model did not converge even in its longest run (R-hat {found.max_rhat:.3f}, "
        f"ESS {found.min_ess:.0f}, {found.divergences} divergences). "
        "Look for wild figures in the sources added last."
    )


def _attempts(model: pm.Model, mode: np.ndarray, covariance: np.ndarray) -> Iterator[Attempt]:
    """The quickest first."""
    shared = {"model": model, "logp_dlogp_func": _logp_dlogp(model)}
    chance = np.random.default_rng(SEED)

    def sample(draws: int, **arguments: Any) -> Any:
        return pm.sample(
            draws,
            **arguments,
            model=model,
            chains=CHAINS,
            cores=1,  # The build already runs its stages side by side.
            # Given the generator itself, PyMC copies it, and every round would be the same.
            random_seed=int(chance.integers(2**31)),
            quiet=True,
            compute_convergence_checks=False,
        )

    for step_size in STEP_SIZES:
        hmc = pm.HamiltonianMC(
            **shared,
            scaling=covariance,
            is_cov=True,
            path_length=PATH_LENGTH,
            step_scale=step_size * len(mode) ** 0.25,  # PyMC divides by this factor.
            adapt_step_size=False,
        )
        starts = chance.multivariate_normal(mode, covariance, CHAINS)
        initvals = [{model.value_vars[0].name: start} for start in starts]
        yield from _in_rounds(partial(sample, step=hmc), initvals)

    nuts = pm.NUTS(**shared, target_accept=0.99)
    trace = sample(NUTS_DRAWS, tune=NUTS_TUNING, step=nuts)
    yield trace.posterior["log_sigma"], int(trace.sample_stats["diverging"].sum())


def _in_rounds(sample: Callable[..., Any], initvals: list[dict]) -> Iterator[Attempt]:
    """Each round carries the chains on from the last, until the step proves too long."""
    rounds: list[xr.DataArray] = []
    for _ in range(MOST_ROUNDS):
        trace = sample(DRAWS_A_ROUND, tune=0 if rounds else BURN_IN, initvals=initvals)
        stats = trace.sample_stats
        if stats["diverging"].any() or stats["accept"].mean() < LEAST_ACCEPTANCE:
            return
        rounds.append(trace.posterior["log_sigma"].drop_vars("draw"))
        initvals = [{"log_sigma": last} for last in rounds[-1].isel(draw=-1).to_numpy()]
        yield xr.concat(rounds, "draw"), 0


def _logp_dlogp(model: pm.Model) -> Callable:
    function = model.logp_dlogp_function(ravel_inputs=True)
    function.set_extra_values({})
    return function


def _laplace_approximation(model: pm.Model, start: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The posterior mode, and the Hessian there."""
    logp_dlogp = _logp_dlogp(model)

    def loss(point: np.ndarray) -> tuple[float, np.ndarray]:
        logp, gradient = logp_dlogp(point)
        return -logp, -gradient

    mode = optimize.minimize(loss, start, jac=True, method="L-BFGS-B").x
    hessian = optimize.approx_fprime(mode, lambda point: loss(point)[1], FINITE_DIFFERENCE)
    curvature, axes = linalg.eigh(np.atleast_2d(hessian))
    return mode, axes * curvature.clip(MIN_CURVATURE) @ axes.T


def _thinned(draws: xr.DataArray) -> Draws:
    logs = draws.to_numpy().reshape(-1, draws.sizes["scale"])
    kept = logs[:: max(1, len(logs) // DRAWS_KEPT)]
    return pd.DataFrame(np.exp(kept), columns=draws["scale"].to_numpy())
