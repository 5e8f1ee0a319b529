"""The collapsed likelihood: a hierarchy's likelihood with its effects integrated out.

Given the scales, the effects are exactly normal, with precision Q = X' diag(1 / v) X. With r the
residuals at the effects' posterior mean,

    log p(y | scales) = -(sum(log v + r^2 / v) + log det Q) / 2 + constant.

So a sampler explores a handful of scales instead of thousands of effects, and each draw of the
scales gives every effect's mean and variance in closed form.
"""

from collections.abc import Callable, Iterable, Sequence
from statistics import NormalDist

import numpy as np
import pandas as pd
from scipy import optimize, sparse

from models.analytics.cholesky import LeastSquares
from models.analytics.hierarchy import MIN_VARIANCE, Design, Hierarchy

MAP_PRIOR_VARIANCE = 0.5  # Of each log scale, in `map_scales`.
MODE_BOUNDS = (-5, 3)  # The search range of log(scale / its prior median).
MAX_OPTIMIZER_CALLS = 500
Z_90 = NormalDist().inv_cdf(0.95)


# A row for each draw, and a column for each scale.
type Draws = pd.DataFrame
# From a point to the log density there, up to a constant, and its gradient.
type LogDensity = Callable[[np.ndarray], tuple[float, np.ndarray]]


class Collapsed:
    """A hierarchy, ready to be solved for any values of its `scales`."""

    def __init__(
        self, hierarchy: Hierarchy, scales: Iterable[str], estimands: Sequence[Design] = ()
    ) -> None:
        blocks = hierarchy.equations
        self._y = np.concatenate([block.y for block in blocks])
        self._counts = np.concatenate(
            [np.full(len(block.y), float(block.count)) for block in blocks]
        )
        multipliers = pd.concat([block.multipliers for block in blocks]).fillna(0)
        self._fixed_variance = multipliers.pop("fixed").to_numpy() + MIN_VARIANCE
        scales = list(scales)
        if unknown := set(multipliers.columns) - set(scales):
            raise ValueError(f"These scales have no prior: {sorted(unknown)}")
        self._multipliers = sparse.csr_array(multipliers[scales].to_numpy())
        self._multipliers_by_scale = self._multipliers.T.tocsr()
        self._padding = (0, sum(design.shape[0] for design in estimands))
        self._system = LeastSquares(hierarchy.design(*estimands))

    def log_likelihood(self, scales: np.ndarray) -> tuple[float, np.ndarray]:
        """log p(y | scales), and its gradient in the log scales."""
        weight = self._weight(scales)
        fitted, variance, log_determinant = self._system.solve(self._y, weight)
        residual = self._y - fitted
        squared_error = residual * residual * weight
        value = (self._counts @ (np.log(weight) - squared_error) - log_determinant) / 2
        # Twice the derivative in each row's variance.
        slope = self._counts * weight * (squared_error + variance * weight - 1)
        return value, scales**2 * (self._multipliers_by_scale @ slope)

    def log_posterior(self, prior_means: np.ndarray, prior_variance: float) -> LogDensity:
        """Of the log scales, under independent normal priors."""

        def density(log_scales: np.ndarray) -> tuple[float, np.ndarray]:
            value, gradient = self.log_likelihood(np.exp(log_scales))
            distance = log_scales - prior_means
            pull = distance / prior_variance
            return value - distance @ pull / 2, gradient - pull

        return density

    def moments(self, scales: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The conditional mean and variance of each estimand."""
        # The estimands are the last rows. With zero weight they are predicted but not fitted.
        y, weight = np.pad(self._y, self._padding), np.pad(self._weight(scales), self._padding)
        fitted, variance, _ = self._system.solve(y, weight)
        return fitted[len(self._y) :], variance[len(self._y) :]

    def _weight(self, scales: np.ndarray) -> np.ndarray:
        return 1 / (self._multipliers @ (scales * scales) + self._fixed_variance)


def map_scales(hierarchy: Hierarchy, **prior_medians: float) -> Draws:
    """The maximum a posteriori scales under log-normal priors, as a single draw."""
    means = np.log(list(prior_medians.values()))
    density = Collapsed(hierarchy, prior_medians).log_posterior(means, MAP_PRIOR_VARIANCE)
    return pd.DataFrame([np.exp(find_mode(density, means))], columns=list(prior_medians))


def find_mode(density: LogDensity, start: np.ndarray) -> np.ndarray:
    def loss(point: np.ndarray) -> tuple[float, np.ndarray]:
        value, gradient = density(point)
        return -value, -gradient

    bounds = np.add.outer(start, MODE_BOUNDS)
    limit = {"maxfun": MAX_OPTIMIZER_CALLS}
    return optimize.minimize(loss, start, jac=True, bounds=bounds, options=limit).x


def posterior(hierarchy: Hierarchy, draws: Draws, **estimands: Design) -> dict[str, pd.DataFrame]:
    """The posterior `mean` and `sd` of each row of each estimand, averaged over the draws."""
    collapsed = Collapsed(hierarchy, draws.columns, list(estimands.values()))
    names = np.repeat(list(estimands), [design.shape[0] for design in estimands.values()])
    first_moment, second_moment = np.zeros((2, len(names)))
    for draw in draws.to_numpy():
        mean, variance = collapsed.moments(draw)
        first_moment += mean / len(draws)
        second_moment += (variance + mean**2) / len(draws)
    sd = np.sqrt((second_moment - first_moment**2).clip(0))
    table = pd.DataFrame({"mean": first_moment, "sd": sd})
    return {name: table[names == name].reset_index(drop=True) for name in estimands}


def with_interval(estimates: pd.DataFrame) -> pd.DataFrame:
    """Add the `low` and `high` ends of a 90% interval to a table with `mean` and `sd`."""
    margin = Z_90 * estimates["sd"]
    return estimates.assign(low=estimates["mean"] - margin, high=estimates["mean"] + margin)
