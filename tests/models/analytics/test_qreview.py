import numpy as np
import pandas as pd
import pytest

from models.analytics.offerings import with_polarity
from models.analytics.qreview import classic_gem, classic_polarity
from tests.models.analytics.simulated import simulate


def test_the_classic_index_follows_its_formula():
    offerings = pd.DataFrame(
        {
            "offering_id": [1, 2, 3, 4],
            "department": ["A", "A", "A", "B"],
            "year": 2022,
            "hours": [3.0, 5, 9, 2],
            "enrolled": [30, 20, 10, 10],
            "recommend": [5, 4, 3, 5],
            "lowest_instructor_rating": [3, 5, 4, 5],
            "summary_polarity": [-1, 0.5, 0.2, 0.9],
            "summary_gem": [1, 0.2, 0, 0],
        }
    )
    scored = pd.DataFrame({"offering_id": 1, "polarity": [0.9, 0.3], "gem_letters": [1, 0]})
    expected = [2 + 3 + 1 + 0.5 - 1, 0 + 1 + 0 + 0 + 0.5, -4 + 0 - 1 - 1 + 0, np.nan]
    assert classic_gem(offerings, scored).tolist() == pytest.approx(expected, nan_ok=True)


def test_the_classic_polarity_model_hardly_pools():
    campus = simulate()
    classes = with_polarity(campus.courses, campus.offerings, campus.scored)
    assert 0 < (classic_polarity(classes) - classes["polarity"]).abs().max() < 0.05
