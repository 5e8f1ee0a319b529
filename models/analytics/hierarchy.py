"""Writing down a hierarchical normal model.

A model is a list of equations, priors and observations alike, in unknowns u:

    target = X u + noise,   noise ~ Normal(0, v),   v = sum over scales s of (loading * s^2)

"A course lies around its department" is the equation 0 = course - department + noise.
"""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import sparse

from models.analytics.classes import LEVELS, place

# One weighted sum of unknowns a row. All are equally wide, so that they can be added up while
# the model is still growing.
Sums: TypeAlias = sparse.csr_array
WIDTH = 2**21


def times(weight: ArrayLike, sums: Sums) -> Sums:
    """Each row multiplied by its own weight."""
    product = sums.copy()
    product.data *= np.repeat(np.broadcast_to(weight, sums.shape[0]), np.diff(sums.indptr))
    return product


def average(sums: Sums, keys: Any, groups: Any, weight: ArrayLike = 1.0) -> Sums:
    """For each of `groups`, the weighted mean of the rows with that key; zero if there are none."""
    group = pd.Index(groups).get_indexer(keys)
    weight = np.broadcast_to(np.asarray(weight, float), len(group))
    share = weight / np.bincount(group, weight)[group]
    cells = (share, (group, np.arange(len(group))))
    return sparse.csr_array(cells, shape=(len(groups), len(group))) @ sums


@dataclass(frozen=True)
class Level:
    """A family of unknowns, such as one for each department."""

    members: pd.Index
    first: int

    def __getitem__(self, keys: Any) -> Sums:
        """A row for each key, which is zero if the key is not a member."""
        found = self.members.get_indexer(keys)
        rows = np.flatnonzero(found >= 0)
        cells = (np.ones(len(rows)), (rows, self.first + found[rows]))
        return sparse.csr_array(cells, shape=(len(found), WIDTH))


@dataclass
class Equations:
    target: np.ndarray
    mean: Sums
    loadings: pd.DataFrame
    repeats: int = 1


class Hierarchy:
    """A model being written. `typical` names its scales and says roughly how large each is.

    Where a method takes `**variance`, `course=1, comment=1 / n` stands for a variance of
    course^2 + comment^2 / n, and `known=` adds a variance that is not learned.
    """

    def __init__(self, **typical: float) -> None:
        self.typical = pd.Series(typical)
        self.size = 0
        self.equations: list[Equations] = []
        self.crossing: tuple[Level, str] | None = None

    def level(self, keys: Any, around: Sums | None = None, **variance: ArrayLike) -> Level:
        """An unknown for each distinct key, normal around its row of `around`, or zero."""
        level = self._allocate(keys)
        deviation = level[keys] if around is None else level[keys] - around
        first = ~pd.Index(keys).duplicated()
        own = {name: np.broadcast_to(each, len(first))[first] for name, each in variance.items()}
        self.observe(0, deviation[first], **own)
        return level

    def coefficient(self, centre: float, spread: float) -> Level:
        """One unknown with a fixed prior. Its key is the empty string."""
        level = self._allocate([""])
        self.observe(centre, level[[""]], known=spread**2)
        return level

    def nest(self, classes: pd.DataFrame, centre: float, spread: float) -> dict[str, Level]:
        """Courses within departments within divisions within a campus near `centre`."""
        places = place(classes)
        levels = {"campus": self.coefficient(centre, spread)}
        for parent, child in pairwise(LEVELS):
            levels[child] = self.level(places[child], levels[parent][places[parent]], **{child: 1})
        return levels

    def crossed(self, keys: Any, scale: str) -> Level:
        """The one level that may cut across the others, as instructors do courses."""
        level = self.level(keys, None, **{scale: 1})
        self.crossing = (level, scale)
        return level

    def walk(self, terms: pd.Series, scale: str) -> Level:
        """A random walk over the terms that ends at zero: other effects are at today's level."""
        steps = np.unique(terms)
        level = self._allocate(steps[:-1])
        self.observe(0, level[steps[:-1]] - level[steps[1:]], **{scale: 1})
        return level

    def observe(self, values: ArrayLike, mean: Sums, **variance: ArrayLike) -> Equations:
        """State that `values` are normal around `mean`."""
        count = mean.shape[0]
        loadings = pd.DataFrame(0.0, range(count), [*self.typical.index, "known"])
        for name, loading in variance.items():
            loadings[name] += np.asarray(loading, float)
        target = np.broadcast_to(np.asarray(values, float), count)
        self.equations.append(Equations(target, mean, loadings))
        return self.equations[-1]

    def observe_scatter(self, scale: str, squares: pd.Series, sizes: pd.Series) -> None:
        """State each group's squared deviations from its mean, which bear on one scale alone."""
        if freedom := int((sizes - 1).clip(lower=0).sum()):
            nothing = sparse.csr_array((1, WIDTH))
            typical = np.sqrt(squares.sum() / freedom)
            self.observe(typical, nothing, **{scale: 1}).repeats = freedom

    def separate(self, observed: Equations, keys: Any, scale: str) -> Level:
        """Make one part of each observation's noise an unknown, so that it can be asked about.

        The scales' posterior stays the same, so this can wait until they have been sampled.
        """
        level = self.level(keys, None, **{scale: observed.loadings[scale].to_numpy()})
        observed.mean = observed.mean + level[keys]
        observed.loadings[scale] = 0.0
        return level

    def _allocate(self, keys: Any) -> Level:
        level = Level(pd.Index(keys).unique(), self.size)
        self.size += len(level.members)
        return level
