"""Ratings as every model here reads them, and the ways to hold some out.

One person's ratings are a history: an array of HISTORY. Everyone's are a DataFrame with the same
columns and these: user (a number), day, comment, and private (given in chat).
"""

import hashlib
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

if TYPE_CHECKING:
    from pandas import DataFrame  # Chat imports this module, and does without pandas.

WORST, BEST = 0.5, 5.0
LIKED = 4.0
CROWD = 5  # Chat ratings count only where this many people's are mixed.
PERIODS = 32  # Dates are cut into this many spans, each with an equal share of the ratings.
UNDATED = -1
FOLDS = 5

# course: its position in the catalog. stars: NaN if it was only taken.
# trust: 1 for stars that were given, less for stars read from a comment.
HISTORY = np.dtype([("course", "<i4"), ("stars", "<f4"), ("trust", "<f4"), ("period", "i1")])
NO_HISTORY = np.empty(0, HISTORY)

_INDIFFERENT = 2.5
_NEW_USER = -1

type Split = tuple[DataFrame, DataFrame]  # The training rows and the held-out ones.


def preference(stars: np.ndarray) -> np.ndarray:
    """The weight of a course in a taste: 0 up to 2.5 stars, and 1 from 3.5 or if only taken."""
    return np.where(np.isnan(stars), 1, np.clip(stars - _INDIFFERENT, 0, 1))


def hits(ratings: DataFrame) -> DataFrame:
    """Those of 4 stars or more, and enrolments, which have no stars."""
    return ratings[~(ratings["stars"] < LIKED)]


def histories(ratings: DataFrame) -> dict[int, np.ndarray]:
    """By user."""
    ordered = ratings.sort_values("user", kind="stable")
    rows = np.empty(len(ordered), HISTORY)
    for name in HISTORY.names or ():
        rows[name] = ordered[name]
    users, starts, counts = np.unique(ordered["user"], return_index=True, return_counts=True)
    spans = zip(users.tolist(), starts.tolist(), counts.tolist(), strict=True)
    return {user: rows[start : start + count] for user, start, count in spans}


def splits(ratings: DataFrame, enough: int) -> Iterator[Split]:
    """As many seeded folds as it takes to hold out `enough` rows."""
    folds = np.random.default_rng(0).permutation(len(ratings)) % FOLDS
    for fold in range(FOLDS):
        if (folds < fold).sum() < enough:
            yield ratings[folds != fold], ratings[folds == fold].head(enough)


def published_folds(added: DataFrame) -> np.ndarray:
    """The fold of each AddedRating in a back-test. It depends on nothing but the row itself."""
    keys = (added["user"] + "|" + added["course"]).str.encode("utf-8")
    return np.array([int(hashlib.sha256(key).hexdigest()[:8], 16) % FOLDS for key in keys], int)


def predict_held_out(
    predict: Callable[[np.ndarray, np.ndarray], np.ndarray], known: DataFrame, held_out: DataFrame
) -> np.ndarray:
    """Calls predict(history, courses) a student at a time, as chat would."""
    past = histories(known[known["user"].isin(held_out["user"])])
    users = held_out["user"].where(held_out["user"].isin(past), _NEW_USER).to_numpy()
    courses = held_out["course"].to_numpy()
    predicted = np.empty(len(held_out))
    for rows in held_out.groupby(users).indices.values():
        predicted[rows] = predict(past.get(users[rows[0]], NO_HISTORY), courses[rows])
    return predicted


def rmse(predicted: ArrayLike, actual: ArrayLike) -> float:
    return float(np.sqrt(np.mean(np.square(np.asarray(predicted) - np.asarray(actual)))))
