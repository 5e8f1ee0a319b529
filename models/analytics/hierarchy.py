"""Builds a hierarchical normal model as a sparse linear system.

Priors and observations alike are rows of one regression on the vector of all effects, u:

    y = X u + noise,   noise ~ Normal(0, v),   v = fixed + sum over scales of (multiplier * sigma^2)

For example, the prior course ~ Normal(department, sigma_course^2) is the row
0 = course - department + noise, with a multiplier of 1 for the scale "course".
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import sparse

from models.analytics.offerings import CAMPUS, LEVELS, with_levels

# Rows of X, each a linear combination of effects. All have MAX_EFFECTS columns, so that they can
# be added together while the model is still gaining effects.
type Design = sparse.csr_array
MAX_EFFECTS = 2**21
# Reported figures are rounded, so even identical ones do not show that a variance is zero.
MIN_VARIANCE = 1e-5


def scale_rows(design: Design, factors: ArrayLike) -> Design:
    """Each row multiplied by its own factor."""
    scaled = design.copy()
    scaled.data *= np.repeat(np.broadcast_to(factors, design.shape[0]), np.diff(design.indptr))
    scaled.eliminate_zeros()
    return scaled


def weighted_sum(design: Design, keys: Any, groups: Any, weight: ArrayLike) -> Design:
    """For each of `groups`, the weighted sum of the rows with that key; zero if there are none."""
    group = pd.Index(groups).get_indexer(keys)
    cells = (np.asarray(weight, float), (group, np.arange(len(group))))
    return sparse.csr_array(cells, shape=(len(groups), len(group))) @ design


def group_mean(design: Design, keys: pd.Series, groups: Any) -> Design:
    return weighted_sum(design, keys, groups, 1 / keys.groupby(keys).transform("size"))


@dataclass(frozen=True)
class Effects:
    """An effect for each member of a group, such as the departments."""

    members: pd.Index
    columns: range

    def __getitem__(self, keys: Any) -> Design:
        """A row that selects each key's effect, or a row of zeros if the key is not a member."""
        found = self.members.get_indexer(keys)
        rows = np.flatnonzero(found >= 0)
        cells = (np.ones(len(rows)), (rows, self.columns.start + found[rows]))
        return sparse.csr_array(cells, shape=(len(found), MAX_EFFECTS))


@dataclass
class Equations:
    """A block of rows. `multipliers` has a column for each scale in their variance."""

    y: np.ndarray
    mean: Design
    multipliers: pd.DataFrame
    # How many observations each row stands for.
    count: int = 1

    def variance(self, scales: pd.Series) -> np.ndarray:
        squares = (scales**2).reindex(self.multipliers.columns)
        squares[squares.index == "fixed"] = 1
        return self.multipliers.to_numpy() @ squares.to_numpy() + MIN_VARIANCE


class Hierarchy:
    """A model under construction.

    Where a method takes `**variance`, `course=1, comment=1 / n` means a variance of
    sigma_course^2 + sigma_comment^2 / n, and `fixed=` adds a variance that is not estimated.
    """

    def __init__(self) -> None:
        self.size = 0
        self.equations: list[Equations] = []

    def level(self, keys: Any, mean: Design | None = None, **variance: ArrayLike) -> Effects:
        """An effect for each distinct key, normal around that key's row of `mean`, or zero."""
        level = self._allocate(keys)
        deviation = level[keys] if mean is None else level[keys] - mean
        first = ~pd.Index(keys).duplicated()
        own = {name: np.broadcast_to(each, len(first))[first] for name, each in variance.items()}
        self.observe(0, deviation[first], **own)
        return level

    def coefficient(self, mean: float, sd: float) -> Effects:
        """One campus-wide effect with a fixed normal prior. Its key is CAMPUS."""
        level = self._allocate([CAMPUS])
        self.observe(mean, level[[CAMPUS]], fixed=sd**2)
        return level

    def nested_levels(
        self, classes: pd.DataFrame, campus: Effects, names: Sequence[str] = LEVELS
    ) -> dict[str, Effects]:
        """Each of `names` within the one before, under `campus`, and with its own scale."""
        keys = with_levels(classes)
        levels = {"campus": campus}
        for parent, child in pairwise(names):
            levels[child] = self.level(keys[child], levels[parent][keys[parent]], **{child: 1})
        return levels

    def random_walk(
        self, groups: pd.Series | str, times: pd.Series, around: Design | None, scale: str
    ) -> tuple[Design, Equations]:
        """For each row, `around` plus its group's random walk at its time; and the walks' steps.

        Each walk ends at zero, so other effects are as of its latest time. `around` must be the
        same for the rows of one group and time.
        """
        rows = pd.DataFrame({"group": groups, "time": times}).reset_index(drop=True)
        rows["state"] = rows.groupby(["group", "time"]).ngroup()
        is_last = rows["time"] == rows.groupby("group")["time"].transform("max")
        value = self._allocate(rows["state"][~is_last])[rows["state"]]
        walk = value
        if around is not None:
            # The effects are the sums, so that a row is tied to one of them, not to all its parts.
            walk = value - scale_rows(around, ~is_last)
            value = value + scale_rows(around, is_last)
        first_rows = rows.drop_duplicates("state").sort_values("state").index.to_numpy()
        steps = np.flatnonzero(~is_last[first_rows])
        before, after = first_rows[steps], first_rows[steps + 1]
        elapsed = rows["time"].to_numpy()[after] - rows["time"].to_numpy()[before]
        return value, self.observe(0, walk[before] - walk[after], **{scale: elapsed})

    def observe(self, y: ArrayLike, mean: Design, **variance: ArrayLike) -> Equations:
        """Add the rows y ~ Normal(mean, variance)."""
        rows = mean.shape[0]
        multipliers = {name: _column(each, rows) for name, each in variance.items()}
        self.equations.append(Equations(_column(y, rows), mean, pd.DataFrame(multipliers)))
        return self.equations[-1]

    def observe_within_groups(
        self, scale: str, sum_of_squares: pd.Series, sizes: pd.Series
    ) -> None:
        """Add the spread of observations around their group means, which informs only `scale`."""
        if degrees_of_freedom := int((sizes - 1).clip(lower=0).sum()):
            pooled_sd = np.sqrt(sum_of_squares.sum() / degrees_of_freedom)
            zero = sparse.csr_array((1, MAX_EFFECTS))
            self.observe(pooled_sd, zero, **{scale: 1}).count = degrees_of_freedom

    def noise_to_level(self, observed: Equations, keys: Any, scale: str) -> Effects:
        """Turn one component of the observations' noise into effects, so as to estimate them.

        The scales' posterior does not change, so they can be sampled first, on the smaller system.
        """
        level = self.level(keys, None, **{scale: observed.multipliers.pop(scale).to_numpy()})
        observed.mean = observed.mean + level[keys]
        return level

    def design(self, *extra_rows: Design) -> sparse.csr_array:
        """X, with a column for each effect."""
        blocks = [*(block.mean for block in self.equations), *extra_rows]
        return sparse.vstack(blocks, format="csr")[:, : self.size]

    def _allocate(self, keys: Any) -> Effects:
        members = pd.Index(keys).unique()
        self.size += len(members)
        return Effects(members, range(self.size - len(members), self.size))


def _column(values: ArrayLike, rows: int) -> np.ndarray:
    return np.broadcast_to(np.asarray(values, float), rows)
