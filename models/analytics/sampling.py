"""Samples a hierarchy's scales with PyMC, at a bounded cost.

    log sigma ~ Normal(log(its prior median), PRIOR_SD^2)
    data      ~ the collapsed likelihood of collapsed.py

The sampler is Hamiltonian Monte Carlo with a fixed number of leapfrog steps. Its mass matrix comes
from the Laplace approximation and a short warm-up. The chains run in rounds until R-hat and the
effective sample size pass, or for MAX_ROUNDS.
"""

import time
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import arviz as az
import numpy as np
import pandas as pd
import pymc as pm
import pytensor
import pytensor.tensor as pt
import xarray as xr
from pytensor.graph import Apply, Op
from scipy import linalg, optimize

from models.analytics.collapsed import Collapsed, Draws, LogDensity, find_mode
from models.analytics.hierarchy import Hierarchy

PRIOR_SD = 0.5  # Each sigma is within a factor of 2.3 of its prior median, 9 times in 10.
MAX_RHAT = 1.01
MIN_ESS = 400

SEED = 124
CHAINS = 4
WARM_UP_DRAWS = 30
LAPLACE_SHARE = 0.1  # Of the warm-up's estimates, so that chains that stuck still give one.
DRAWS_PER_ROUND = 150
MAX_ROUNDS = 12
# In posterior standard deviations. Longer steps diverge now and then. Three of these make about a
# quarter of an orbit of a standard normal, after which a draw is independent of the last.
STEP_SIZE_RANGE = (0.4, 0.65)
LEAPFROG_STEPS = 3
# Each draw gives exact conditional means and variances, so a few hundred settle every interval.
DRAWS_KEPT = 200

FINITE_DIFFERENCE = 1e-4
# Keeps the Laplace covariance positive definite, and no wider than twice the priors.
MIN_CURVATURE = 1.0

type ShowProgress = Callable[[str], None]


class Diagnostics(NamedTuple):
    """The worst R-hat and bulk effective sample size of any variable, and the divergences."""

    max_rhat: float
    min_ess: float
    divergences: int

    @property
    def mixed(self) -> bool:
        return self.max_rhat <= MAX_RHAT and self.min_ess >= MIN_ESS

    @property
    def converged(self) -> bool:
        return self.mixed and self.divergences == 0


def sample_scales(
    name: str, hierarchy: Hierarchy, prior_medians: Mapping[str, float], step: ShowProgress
) -> tuple[Draws, pd.DataFrame]:
    """Draws from the posterior, converged or not, and a one-row table of their diagnostics."""
    started = time.perf_counter()
    step(f"Fitting {name}: warming up")
    log_medians = np.log(list(prior_medians.values()))
    log_posterior = Collapsed(hierarchy, prior_medians).log_posterior(log_medians, PRIOR_SD**2)
    mode, precision = _laplace_approximation(log_posterior, log_medians)
    ridges = Ridges(mode, precision)

    # The time is in the likelihood, so compiling the rest would cost more than it saves.
    with pytensor.config.change_flags(cxx="", mode="FAST_COMPILE"):
        chains = Chains(ridges.straightened(log_posterior), mode, linalg.inv(precision))
        chains.warm_up()

        rounds, divergences = [], 0
        for number in range(1, MAX_ROUNDS + 1):
            step(f"Fitting {name}: sampling, round {number} of at most {MAX_ROUNDS}")
            positions, diverged = chains.advance(DRAWS_PER_ROUND)
            rounds.append(ridges.log_scales(positions))
            divergences += diverged
            draws = np.concatenate(rounds, axis=1)
            diagnostics = diagnose(az.dict_to_dataset({"log_sigma": draws}), divergences)
            if diagnostics.mixed:  # More rounds would not undo a divergence.
                break
    logs = np.concatenate(draws)
    kept = pd.DataFrame(np.exp(logs[:: max(1, len(logs) // DRAWS_KEPT)]), columns=[*prior_medians])
    return kept, fit_table((name, time.perf_counter() - started, *diagnostics))


def diagnose(posterior: xr.Dataset | xr.DataTree, divergences: int) -> Diagnostics:
    # A stuck chain gives NaN, which must fail the check instead of being skipped.
    rhats = [each.max(skipna=False) for each in az.rhat(posterior).data_vars.values()]
    sizes = [each.min(skipna=False) for each in az.ess(posterior).data_vars.values()]
    return Diagnostics(float(np.max(rhats)), float(np.min(sizes)), divergences)


def fit_table(*fits: tuple[str, float, float, float, int]) -> pd.DataFrame:
    """A row for each fit: the model's name, its seconds, and its Diagnostics."""
    return pd.DataFrame(fits, columns=["model", "seconds", *Diagnostics._fields])


def convergence_warnings(fits: pd.DataFrame) -> list[str]:
    """A line for the admin about each fit that did not converge."""
    return [
        f"The {model} model did not converge: R-hat {rhat:.3f} (wanted at most {MAX_RHAT}), "
        f"ESS {ess:.0f} (at least {MIN_ESS}), divergences {divergences} (none). Its figures are "
        "served, but their intervals may be too narrow. Look for wild figures in the sources "
        "added last."
        for model, _, rhat, ess, divergences in fits.itertuples(index=False)
        if not Diagnostics(rhat, ess, divergences).converged
    ]


def _laplace_approximation(density: LogDensity, start: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The posterior mode, and the precision there."""
    mode = find_mode(density, start)
    hessian = -optimize.approx_fprime(mode, lambda point: density(point)[1], FINITE_DIFFERENCE)
    curvature, axes = linalg.eigh(np.atleast_2d(hessian))
    return mode, axes * curvature.clip(MIN_CURVATURE) @ axes.T


class Chains:
    """HMC chains over one vector, which carry on from where they last stopped."""

    def __init__(self, density: LogDensity, mode: np.ndarray, covariance: np.ndarray) -> None:
        # The priors are inside the density. As PyTensor's own operations they would take several
        # times as long as a small campus's likelihood, or seconds to compile.
        with pm.Model() as self._model:
            position = pm.Flat("position", shape=len(mode))
            pm.Potential("posterior", _DensityOp(density)(position))
        self._logp_dlogp = self._model.logp_dlogp_function(ravel_inputs=True)
        self._logp_dlogp.set_extra_values({})
        self._density = density
        self._covariance = covariance
        self._random = np.random.default_rng(SEED)
        self._positions = self._random.multivariate_normal(mode, covariance, CHAINS)

    def warm_up(self) -> None:
        """Corrects the covariance, as the curvature at the mode misjudges a skewed posterior.

        The draws' covariance and the inverse of their gradients' both estimate it, and err in
        opposite directions. Their geometric mean is exact for a normal posterior, from few draws.
        """
        draws = np.concatenate(self.advance(WARM_UP_DRAWS)[0])
        gradients = np.array([self._density(draw)[1] for draw in draws])

        def spread(rows: np.ndarray, laplace: np.ndarray) -> np.ndarray:
            return (1 - LAPLACE_SHARE) * np.cov(rows, rowvar=False) + LAPLACE_SHARE * laplace

        covariance = spread(draws, self._covariance)
        precision = spread(gradients, linalg.inv(self._covariance))
        self._covariance = linalg.solve(precision, linalg.sqrtm(precision @ covariance).real)

    def advance(self, draws: int) -> tuple[np.ndarray, int]:
        """The positions by chain and draw, and the number of divergences."""
        hmc = pm.HamiltonianMC(
            model=self._model,
            logp_dlogp_func=self._logp_dlogp,
            scaling=self._covariance,
            is_cov=True,
            step_rand=lambda _, rng: rng.uniform(*STEP_SIZE_RANGE),
            adapt_step_size=False,
            path_length=LEAPFROG_STEPS * max(STEP_SIZE_RANGE),
            max_steps=LEAPFROG_STEPS,
        )
        trace = pm.sample(
            draws,
            tune=0,
            step=hmc,
            model=self._model,
            initvals=[{"position": position} for position in self._positions],
            chains=CHAINS,
            cores=1,  # The build already runs its stages side by side.
            # Given the generator itself, PyMC copies it, and every round would be the same.
            random_seed=int(self._random.integers(2**31)),
            quiet=True,
            compute_convergence_checks=False,
        )
        positions = trace.posterior["position"].to_numpy()
        self._positions = positions[:, -1]
        return positions, int(trace.sample_stats["diverging"].sum())


class _DensityOp(Op):
    """A log density. Its gradient is a second output: one factorisation gives both."""

    default_output = 0

    def __init__(self, density: LogDensity) -> None:
        # A trajectory starts where the last one started or ended, so that point is already solved.
        self._solve = lru_cache(LEAPFROG_STEPS + 1)(lambda point: density(np.array(point)))

    def make_node(self, *inputs: Any) -> Apply:
        (point,) = inputs
        return Apply(self, [point], [pt.dscalar(), point.type()])

    def perform(self, node: Apply, inputs: Sequence[Any], outputs: list[list[Any]]) -> None:
        for cell, result in zip(outputs, self._solve(tuple(inputs[0])), strict=True):
            cell[0] = np.array(result)  # A copy, because PyTensor may overwrite it.

    def pullback(self, inputs: Any, outputs: Any, output_grads: Any) -> list[Any]:
        _, gradient = outputs
        return [output_grads[0] * gradient]


class Ridges:
    """Straightens the posterior where the data tell only the sum of some variances.

    Where each course has run once, only sigma_course^2 + sigma_offering^2 is well known. In log
    scales that is a narrow, curved ridge, on which HMC diverges. So the log scales of each such
    confounded group are shifted by one amount, which makes their weighted mean a function of the
    sum alone:

        shift = log(sum(w exp(2 (d - sum(w d))))) / 2

    d is their distance from the mode, and w each one's share of the sum there. Shifting the whole
    group does not change the shift, so subtracting it is the inverse, and the Jacobian is 1. It is
    flat at the mode, so the Laplace approximation is the same in both coordinates.
    """

    MIN_SHARE = 0.01  # Relative to the share of the group's best known scale.
    # A log scale with a smaller standard deviation is well known, and its ridge is nearly straight.
    WELL_KNOWN_SD = 0.2

    def __init__(self, mode: np.ndarray, precision: np.ndarray) -> None:
        """Takes the Laplace approximation of the log scales."""
        self._mode = mode
        self._shares = self._confounded_groups(precision)
        self._members = (self._shares > 0).astype(float)
        self._centring = np.eye(len(mode)) - self._members.T @ self._shares

    def log_scales(self, positions: np.ndarray) -> np.ndarray:
        """From the straightened coordinates, which are the last axis."""
        sums = self._relative_variances(positions) @ self._shares.T
        return positions - np.log(sums) @ self._members / 2

    def straightened(self, density: LogDensity) -> LogDensity:
        """A density of the log scales, as one of the straightened coordinates."""

        def of_position(position: np.ndarray) -> tuple[float, np.ndarray]:
            value, gradient = density(self.log_scales(position))
            variances = self._relative_variances(position)
            by_group = (self._members @ gradient) / (self._shares @ variances)
            return value, gradient - (by_group @ self._shares * variances) @ self._centring

        return of_position

    def _relative_variances(self, positions: np.ndarray) -> np.ndarray:
        return np.exp(2 * (positions - self._mode) @ self._centring.T)

    def _confounded_groups(self, precision: np.ndarray) -> np.ndarray:
        """A row of shares for each group: a well-known scale, and those that can replace it."""
        diagonal = np.diag(precision)
        well_known = self.WELL_KNOWN_SD**-2
        is_ungrouped = np.ones(len(precision), bool)
        groups = []
        for leader in np.argsort(-diagonal):
            if not is_ungrouped[leader]:
                continue
            shares = precision[leader] / diagonal[leader]
            # Each scale's precision when the leader is free to make up for it.
            remaining = diagonal - shares**2 * diagonal[leader]
            is_member = is_ungrouped & (remaining < well_known) & (shares > self.MIN_SHARE)
            is_member &= diagonal[leader] > well_known
            is_member[leader] = True
            groups.append(np.where(is_member, shares, 0) / shares[is_member].sum())
            is_ungrouped &= ~is_member
        return np.array(groups)
