"""A hierarchy with its levels integrated out.

Given the scales, the unknowns are exactly normal, with precision Q = X' diag(1 / v) X, and

    log p(data | scales) = -(sum(log v + residual^2 / v) + log det Q) / 2 + constant.

So a sampler has a handful of scales to explore instead of thousands of effects, and each draw of
them gives every effect's mean and variance in closed form.
"""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from scipy import optimize, sparse, stats

from models.analytics.elimination import LeastSquares, eliminate
from models.analytics.hierarchy import Hierarchy, Sums

# Figures are rounded, so even identical ones do not show that a scale is zero.
LEAST_VARIANCE = 1e-5
# Eliminating an unknown costs the square of its neighbours.
MOST_NEIGHBOURS = 100
Z_90 = float(stats.norm.ppf(0.95))


@dataclass(frozen=True)
class Draws:
    """A row for each draw: the scales, and any unknowns that were sampled beside them."""

    scales: pd.DataFrame
    held: pd.DataFrame = field(default_factory=pd.DataFrame)

    def variance(self, scale: str) -> float:
        return float((self.scales[scale] ** 2).mean())


class Collapsed:
    """The equations, ready to be solved for any scales and any values of the `held` unknowns."""

    def __init__(self, model: Hierarchy, held: list[int], questions: Sums | None = None) -> None:
        blocks = model.equations
        loadings = pd.concat([block.loadings for block in blocks])
        self._known = loadings.pop("known").to_numpy() + LEAST_VARIANCE
        self._loadings = sparse.csr_array(loadings.to_numpy())
        self._by_scale = self._loadings.T.tocsr()
        self._repeats = np.concatenate([np.full(len(b.target), float(b.repeats)) for b in blocks])

        design = _design(model, questions)
        self._asked = design.shape[0] - len(self._known)
        self._target = np.concatenate([*(block.target for block in blocks), np.zeros(self._asked)])
        self._held = design[:, held]
        self._system = LeastSquares(design[:, np.setdiff1d(np.arange(model.size), held)])

    def log_likelihood(
        self, scales: np.ndarray, held: np.ndarray | None = None
    ) -> list[np.ndarray]:
        """The log density of the data and any held unknowns, then its gradient in each argument."""
        target = self._target if held is None else self._target - self._held @ held
        weight = self._weight(scales)
        fitted, variance, log_determinant = self._system.solve(target, weight)
        residual = target - fitted
        misfit = residual * residual * weight
        value = (self._repeats @ (np.log(weight) - misfit) - log_determinant) / 2
        slope = self._repeats * weight * (misfit + variance * weight - 1)
        results = [np.asarray(value), scales * (self._by_scale @ slope)]
        return results if held is None else [*results, (weight * residual) @ self._held]

    def answer(self, scales: np.ndarray, held: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The mean and variance of each question."""
        offset = self._held @ held
        weight = np.pad(self._weight(scales), (0, self._asked))
        fitted, variance, _ = self._system.solve(self._target - offset, weight)
        return (fitted + offset)[len(self._known) :], variance[len(self._known) :]

    def _weight(self, scales: np.ndarray) -> np.ndarray:
        return 1 / (self._loadings @ (scales * scales) + self._known)


def entangled(model: Hierarchy) -> list[int]:
    """Crossed unknowns so interwoven that integrating them out would take cubic time.

    They are better held, that is sampled beside the scales. A campus where people mostly teach
    in their own department has none.
    """
    if model.crossing is None:
        return []
    level, _ = model.crossing
    easy = eliminate(_design(model), MOST_NEIGHBOURS)
    return [u for u in range(level.first, level.first + len(level.members)) if u not in easy]


def best_scales(model: Hierarchy) -> Draws:
    """The likeliest scales, kept near their typical values, for when no interval hangs on them."""
    collapsed = Collapsed(model, [])

    def loss(log_ratio: np.ndarray) -> tuple[float, np.ndarray]:
        scales = model.typical.to_numpy() * np.exp(log_ratio)
        value, gradient = collapsed.log_likelihood(scales)
        return log_ratio @ log_ratio - value, 2 * log_ratio - gradient * scales

    start = np.zeros(len(model.typical))
    best = optimize.minimize(loss, start, jac=True, bounds=[(-5, 3)] * len(start))
    return Draws((model.typical * np.exp(best.x)).to_frame().T)


def posterior(model: Hierarchy, draws: Draws, **questions: Sums) -> dict[str, pd.DataFrame]:
    """The `mean` and `sd` of every row of each question, over all the draws."""
    stacked = sparse.vstack(list(questions.values()), format="csr")
    collapsed = Collapsed(model, list(draws.held), stacked)
    held = draws.held.reindex(draws.scales.index).to_numpy(float)
    first, second = np.zeros((2, stacked.shape[0]))
    for draw in zip(draws.scales.to_numpy(), held, strict=True):
        mean, variance = collapsed.answer(*draw)
        first += mean / len(held)
        second += (variance + mean**2) / len(held)
    answers = pd.DataFrame({"mean": first, "sd": np.sqrt((second - first**2).clip(0))})
    names = np.repeat(list(questions), [sums.shape[0] for sums in questions.values()])
    return {name: answers[names == name].reset_index(drop=True) for name in questions}


def with_interval(estimates: pd.DataFrame) -> pd.DataFrame:
    """Add the `low` and `high` ends of a 90% interval to a table with `mean` and `sd`."""
    reach = Z_90 * estimates["sd"]
    return estimates.assign(low=estimates["mean"] - reach, high=estimates["mean"] + reach)


def _design(model: Hierarchy, questions: Sums | None = None) -> sparse.csr_array:
    sums = [block.mean for block in model.equations] + ([] if questions is None else [questions])
    return sparse.vstack(sums, format="csr")[:, : model.size]
