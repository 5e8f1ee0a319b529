"""Sampling a model. PyMC takes seconds to import, so it is imported only for a fit."""

import pandas as pd

from models.analytics.collapsed import Draws
from models.analytics.hierarchy import Hierarchy

FIT_TYPES = {"model": str, "seconds": float, "max_rhat": float, "min_ess": float}
FIT_TYPES |= {"divergences": int}


def no_fit() -> pd.DataFrame:
    return pd.DataFrame(columns=list(FIT_TYPES)).astype(FIT_TYPES)


def sample(name: str, model: Hierarchy) -> tuple[Draws, pd.DataFrame]:
    """Draws from the posterior, and a one-row table of how the fit went."""
    from models.analytics import nuts

    return nuts.sample(name, model)
