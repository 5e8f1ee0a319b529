"""The convergence diagnostics that a fit must pass, and the table that reports them."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

MAX_RHAT = 1.01
MIN_ESS = 1000
FIT_TYPES = {"model": str, "seconds": float, "max_rhat": float, "min_ess": float}
FIT_TYPES |= {"divergences": int}


class Diagnostics(NamedTuple):
    """The worst R-hat and bulk effective sample size of any variable, and the divergences."""

    max_rhat: float
    min_ess: float
    divergences: int

    @property
    def converged(self) -> bool:
        return self.max_rhat <= MAX_RHAT and self.min_ess >= MIN_ESS and not self.divergences


def diagnose(posterior: Any, divergences: int) -> Diagnostics:
    """`posterior` is an xarray Dataset of draws."""
    import arviz as az  # Slow to import, and a campus with nothing to fit never needs it.

    # A stuck chain gives NaN, which must fail the check instead of being skipped.
    rhats = [each.max(skipna=False) for each in az.rhat(posterior).data_vars.values()]
    sizes = [each.min(skipna=False) for each in az.ess(posterior).data_vars.values()]
    return Diagnostics(float(np.max(rhats)), float(np.min(sizes)), divergences)


def fit_table(*fits: tuple[str, float, float, float, int]) -> pd.DataFrame:
    """A row for each fit: the model's name, its seconds, and its Diagnostics."""
    return pd.DataFrame(fits, columns=list(FIT_TYPES)).astype(FIT_TYPES)
