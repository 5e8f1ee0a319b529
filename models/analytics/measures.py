"""What can be forecast, and the scale on which each is close to normal."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pandas as pd

from models.analytics.classes import MIN_HOURS

TOP_GPA = 4.0
# Keeps a class of straight A's a finite distance from the rest.
GPA_HEADROOM = 0.2


class Measure(NamedTuple):
    name: str
    to_scale: Callable[[pd.Series], pd.Series]
    from_scale: Callable[[pd.Series], pd.Series]
    # Whether a full term's figure says much of a short term's, where the campus has none of those.
    holds_in_short_terms: bool


HOURS = Measure(
    "workload",
    lambda hours: np.log(hours.clip(lower=MIN_HOURS)),
    np.exp,
    holds_in_short_terms=False,
)


def gpa_measure(highest: float) -> Measure:
    """The log of the distance from the top: near 4.0, classes have less room to differ."""
    top = max(TOP_GPA, highest)
    ceiling = top + GPA_HEADROOM
    return Measure(
        "grades",
        lambda gpa: -np.log(ceiling - gpa),
        lambda y: (ceiling - np.exp(-y)).clip(0, top),
        holds_in_short_terms=True,
    )
