"""Runs a star model over held-out ratings, a student at a time, as chat would."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from models.recommend.history import NO_HISTORY
from models.recommend.splits import histories

_NEWCOMER = -1


def for_each_row(
    compute: Callable[[np.ndarray, np.ndarray], np.ndarray],
    known: pd.DataFrame,
    held_out: pd.DataFrame,
) -> np.ndarray:
    """compute(history, courses), with its last axis in the order of the held-out rows."""
    past = histories(known[known["user"].isin(held_out["user"])])
    users = held_out["user"].where(held_out["user"].isin(past), _NEWCOMER)
    rows = held_out.groupby(users.to_numpy()).indices
    courses = held_out["course"].to_numpy()
    parts = [compute(past.get(user, NO_HISTORY), courses[own]) for user, own in rows.items()]
    return np.concatenate(parts, axis=-1)[..., np.argsort(np.concatenate(list(rows.values())))]


def rmse(predicted: np.ndarray | pd.Series, actual: np.ndarray | pd.Series) -> float:
    return float(np.sqrt(np.mean(np.square(np.asarray(predicted) - np.asarray(actual)))))
