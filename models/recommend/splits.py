"""The table of ratings that the models are fitted on, and the ways that it is split.

Its columns are those of a history, and: user (a number), day, comment, and private (from chat).
"""

import hashlib
from collections.abc import Iterator

import numpy as np
import pandas as pd

from models.recommend.history import HISTORY, PERIODS, UNDATED

FOLDS = 5


def numbered(ratings: pd.DataFrame, course_ids: pd.Index) -> pd.DataFrame:
    """Tidy ratings (user, course_id, rating, and optionally more) in the models' form.

    Rows keep their index, and come by user, oldest first. A user's last word on a course stands.
    """
    defaults = {"date": "", "comment": "", "trust": 1.0, "private": False}
    given = ratings.assign(**{k: v for k, v in defaults.items() if k not in ratings})
    dates = pd.to_datetime(given["date"], format="ISO8601", errors="coerce", utc=True)
    day = (dates - pd.Timestamp(0, tz="UTC")) / pd.Timedelta(days=1)
    period = np.ceil(day.rank(pct=True) * PERIODS) - 1
    table = pd.DataFrame(
        {
            "user": given.groupby(["private", "user"]).ngroup(),
            "course": course_ids.get_indexer(given["course_id"]),
            "stars": given["rating"].astype(float),
            "trust": given["trust"].astype(float),
            "day": day,
            "period": period.fillna(UNDATED).astype(int),
            "comment": given["comment"],
            "private": given["private"].astype(bool),
        }
    )
    table = table[table["course"] >= 0].sort_values(["user", "day"], na_position="first")
    return table.drop_duplicates(["user", "course"], keep="last")


def histories(ratings: pd.DataFrame) -> dict[int, np.ndarray]:
    ordered = ratings.sort_values("user", kind="stable")
    rows = np.empty(len(ordered), HISTORY)
    for name in HISTORY.names or ():
        rows[name] = ordered[name]
    users, starts, counts = np.unique(ordered["user"], return_index=True, return_counts=True)
    spans = zip(users.tolist(), starts.tolist(), counts.tolist(), strict=True)
    return {user: rows[start : start + count] for user, start, count in spans}


def splits(ratings: pd.DataFrame, enough: int) -> Iterator[tuple[pd.DataFrame, pd.DataFrame]]:
    """Training and held-out rows of as many seeded folds as it takes to hold out `enough`."""
    folds = np.random.default_rng(0).permutation(len(ratings)) % FOLDS
    for fold in range(FOLDS):
        if (folds < fold).sum() < enough:
            yield ratings[folds != fold], ratings[folds == fold].head(enough)


def published_folds(ratings: pd.DataFrame) -> np.ndarray:
    """The fold of each tidy rating in a back-test. It depends on nothing but the row itself."""
    keys = (ratings["user"] + "|" + ratings["course"]).str.encode("utf-8")
    return np.array([int(hashlib.sha256(key).hexdigest()[:8], 16) % FOLDS for key in keys], int)
