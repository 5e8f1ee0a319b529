import pytest

from models.analytics import sampling
from models.analytics.collapsed import best_scales


@pytest.fixture
def unsampled(monkeypatch):
    """Fit at the likeliest scales, for tests of what is done with a fit."""
    monkeypatch.setattr(
        sampling, "sample", lambda _, model: (best_scales(model), sampling.no_fit())
    )
