import numpy as np
import pytest

from models.analytics import likelihood, sampling
from models.analytics.collapsed import map_scales
from models.analytics.diagnostics import fit_table


@pytest.fixture
def unsampled(monkeypatch):
    """Fit at the scales' posterior mode, for tests of what is done with a fit."""
    modes = []

    def find_mode(hierarchy, log_sigma, *_):
        medians = {name: np.exp(prior_mean(prior)) for name, prior in log_sigma.items()}
        modes.append(map_scales(hierarchy, **medians))
        return 0 * sum(log_sigma.values())

    monkeypatch.setattr(likelihood, "collapsed_log_likelihood", find_mode)
    monkeypatch.setattr(sampling, "sample", lambda *_: (modes.pop(), fit_table()))


def prior_mean(normal):
    mu, _ = normal.owner.op.dist_params(normal.owner)
    return float(mu.data)
