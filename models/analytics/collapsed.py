"""The collapsed likelihood: a hierarchy's likelihood with its effects integrated out.

Given the scales, the effects are exactly normal, with precision Q = X' diag(1 / v) X. With r the
residuals at the effects' posterior mean,

    log p(y | scales) = -(sum(log v + r^2 / v) + log det Q) / 2 + constant.

So a sampler explores a handful of scales instead of thousands of effects, and each draw of the
scales gives every effect's mean and variance in closed form.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from scipy import optimize, sparse, stats

from models.analytics.elimination import LeastSquares, minimum_degree_order
from models.analytics.hierarchy import Design, Hierarchy, Level

# Reported figures are rounded, so even identical ones do not show that a variance is zero.
MIN_VARIANCE = 1e-5
# Integrating out an effect costs the square of its degree: the number of effects it is tied to.
MAX_DEGREE = 100
# For `map_scales`: the prior variance and the search range of log(scale / its prior median).
MAP_PRIOR_VARIANCE = 0.5
MAP_BOUNDS = (-5, 3)
Z_90 = float(stats.norm.ppf(0.95))


@dataclass(frozen=True)
class Draws:
    """A row for each draw: the scales by name, and any sampled effects by their column of X."""

    scales: pd.DataFrame
    effects: pd.DataFrame = field(default_factory=pd.DataFrame)

    def variance(self, scale: str) -> float:
        return float((self.scales[scale] ** 2).mean())


class Collapsed:
    """A hierarchy, ready to be solved for any values of its `scales`.

    The effects in the columns `sampled` are conditioned on instead of integrated out. Their priors
    are left to the sampler.
    """

    def __init__(
        self,
        hierarchy: Hierarchy,
        scales: Iterable[str],
        sampled: Sequence[int] = (),
        estimands: Sequence[Design] = (),
    ) -> None:
        blocks = hierarchy.equations
        y = np.concatenate([block.y for block in blocks])
        counts = np.concatenate([np.full(len(block.y), float(block.count)) for block in blocks])
        multipliers = pd.concat([block.multipliers for block in blocks]).fillna(0)
        design = hierarchy.design(*estimands)
        sampled_design = design[:, list(sampled)]
        integrated_design = design[:, np.setdiff1d(np.arange(hierarchy.size), sampled)]

        # A row with sampled effects and no others is the prior of one of them.
        is_sampled_prior = _has_entries(sampled_design) & ~_has_entries(integrated_design)
        equations = np.flatnonzero(~is_sampled_prior[: len(y)])
        rows = np.concatenate([equations, np.arange(len(y), design.shape[0])])

        self._y, self._counts = y[equations], counts[equations]
        self._fixed_variance = multipliers.pop("fixed").to_numpy()[equations] + MIN_VARIANCE
        if unknown := set(multipliers) - set(scales := list(scales)):
            raise ValueError(f"These scales have no prior: {sorted(unknown)}")
        self._multipliers = sparse.csr_array(multipliers[scales].to_numpy()[equations])
        self._multipliers_by_scale = self._multipliers.T.tocsr()
        self._sampled_design = sampled_design[rows]
        self._system = LeastSquares(integrated_design[rows])

    def log_likelihood(
        self, scales: np.ndarray, effects: np.ndarray | None = None
    ) -> list[np.ndarray]:
        """log p(y | scales, sampled effects), followed by its gradient in each argument given."""
        y = self._y if effects is None else self._y - self._sampled_design @ effects
        weight = self._weight(scales)
        fitted, variance, log_determinant = self._system.solve(y, weight)
        residual = y - fitted
        squared_error = residual * residual * weight
        value = (self._counts @ (np.log(weight) - squared_error) - log_determinant) / 2
        # Twice the derivative in each row's variance.
        slope = self._counts * weight * (squared_error + variance * weight - 1)
        results = [np.asarray(value), scales * (self._multipliers_by_scale @ slope)]
        if effects is not None:
            results.append((weight * residual) @ self._sampled_design)
        return results

    def moments(self, scales: np.ndarray, effects: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The conditional mean and variance of each estimand."""
        offset = self._sampled_design @ effects
        # The estimands are the last rows. With zero weight they are predicted but not fitted.
        first = len(self._y)
        padding = (0, len(offset) - first)
        y, weight = np.pad(self._y, padding), np.pad(self._weight(scales), padding)
        fitted, variance, _ = self._system.solve(y - offset, weight)
        return (fitted + offset)[first:], variance[first:]

    def _weight(self, scales: np.ndarray) -> np.ndarray:
        return 1 / (self._multipliers @ (scales * scales) + self._fixed_variance)


def dense_columns(hierarchy: Hierarchy, level: Level) -> list[int]:
    """The level's effects to sample, because integrating them out would take cubic time.

    A campus where people mostly teach in one department has none.
    """
    design = hierarchy.design()
    core = _dense_core(design)
    columns = [column for column in level.columns if column in core]
    others = np.setdiff1d(np.arange(hierarchy.size), columns)
    # Integrating out the rest of the level can still tie other effects, such as courses, together.
    if core and _dense_core(design[:, others]):
        return list(level.columns)
    return columns


def map_scales(hierarchy: Hierarchy, **prior_medians: float) -> Draws:
    """The maximum a posteriori scales under log-normal priors, as a single draw."""
    collapsed = Collapsed(hierarchy, prior_medians)
    medians = pd.Series(prior_medians)

    def loss(log_ratio: np.ndarray) -> tuple[float, np.ndarray]:
        scales = medians.to_numpy() * np.exp(log_ratio)
        value, gradient = collapsed.log_likelihood(scales)
        prior_gradient = log_ratio / MAP_PRIOR_VARIANCE
        return log_ratio @ prior_gradient / 2 - value, prior_gradient - gradient * scales

    start = np.zeros(len(medians))
    best = optimize.minimize(loss, start, jac=True, bounds=[MAP_BOUNDS] * len(start))
    return Draws((medians * np.exp(best.x)).to_frame().T)


def posterior(hierarchy: Hierarchy, draws: Draws, **estimands: Design) -> dict[str, pd.DataFrame]:
    """The posterior `mean` and `sd` of each row of each estimand, averaged over the draws."""
    collapsed = Collapsed(hierarchy, draws.scales, list(draws.effects), list(estimands.values()))
    names = np.repeat(list(estimands), [design.shape[0] for design in estimands.values()])
    effects = draws.effects.reindex(draws.scales.index).to_numpy(float)
    first_moment, second_moment = np.zeros((2, len(names)))
    for draw in zip(draws.scales.to_numpy(), effects, strict=True):
        mean, variance = collapsed.moments(*draw)
        first_moment += mean / len(effects)
        second_moment += (variance + mean**2) / len(effects)
    sd = np.sqrt((second_moment - first_moment**2).clip(0))
    table = pd.DataFrame({"mean": first_moment, "sd": sd})
    return {name: table[names == name].reset_index(drop=True) for name in estimands}


def with_interval(estimates: pd.DataFrame) -> pd.DataFrame:
    """Add the `low` and `high` ends of a 90% interval to a table with `mean` and `sd`."""
    margin = Z_90 * estimates["sd"]
    return estimates.assign(low=estimates["mean"] - margin, high=estimates["mean"] + margin)


def _dense_core(design: sparse.csr_array) -> set[int]:
    """The columns left once all those of low degree have been eliminated."""
    return set(range(design.shape[1])) - minimum_degree_order(design, MAX_DEGREE).keys()


def _has_entries(design: sparse.csr_array) -> np.ndarray:
    return np.diff(design.indptr) > 0
