"""Lets a random walk jump, by giving its steps Student's t distribution.

A t step is a normal one whose variance has a multiplier of its own. Iteratively reweighted least
squares finds the multipliers, and the model is normal again once they are fixed:

    multiplier = max(1, (nu + step^2 / variance) / (nu + 1))
"""

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.linalg import cg

from models.analytics.hierarchy import Equations, Hierarchy

DEGREES_OF_FREEDOM = 3
ROUNDS = 8
TOLERANCE = 1e-6


def allow_jumps(hierarchy: Hierarchy, steps: Equations, scales: pd.Series) -> None:
    """Widens the steps that are too large for their scale, in place."""
    design, usual = hierarchy.design(), steps.multipliers
    y = np.concatenate([block.y for block in hierarchy.equations])
    step_variance = steps.variance(scales)
    effects = None
    for _ in range(ROUNDS):
        variance = np.concatenate([block.variance(scales) for block in hierarchy.equations])
        weighted = design.T @ sparse.diags_array(1 / variance)
        precision = weighted @ design
        jacobi = sparse.diags_array(1 / precision.diagonal())
        effects, _ = cg(precision, weighted @ y, x0=effects, M=jacobi, rtol=TOLERANCE)
        surprise = (steps.mean[:, : hierarchy.size] @ effects) ** 2 / step_variance
        widening = (DEGREES_OF_FREEDOM + surprise) / (DEGREES_OF_FREEDOM + 1)
        steps.multipliers = usual.mul(widening.clip(min=1), axis=0)
