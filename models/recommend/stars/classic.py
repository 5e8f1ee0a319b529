"""The classic star models, fitted by Surprise and put in the form that the bot serves."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from surprise import SVD, AlgoBase, BaselineOnly, Dataset, KNNBaseline, Reader, Trainset

from models.recommend.history import BEST, CROWD, WORST
from models.recommend.stars.model import NEIGHBOUR, StarModel

KNN_BYTES = 2**29
_KNN_BYTES_A_PAIR = 40  # Surprise holds five full matrices while it compares courses.
_KNN_NEIGHBOURS = 100


def algorithms() -> dict[str, AlgoBase]:
    by_course = {"name": "pearson_baseline", "user_based": False, "min_support": CROWD}
    grid = {
        f"SVD(n_factors={factors}, reg_all={penalty})": SVD(
            n_factors=factors, reg_all=penalty, random_state=0
        )
        for factors in (10, 50)
        for penalty in (0.02, 0.1)
    }
    return {
        "BaselineOnly": BaselineOnly(verbose=False),
        "KNNBaseline": KNNBaseline(sim_options=by_course, verbose=False),
        **grid,
    }


def why_skipped(algorithm: AlgoBase, courses: int) -> str:
    needed = _KNN_BYTES_A_PAIR * courses**2
    if isinstance(algorithm, KNNBaseline) and needed > KNN_BYTES:
        return f"skipped: comparing {courses:,} courses needs {needed / 2**30:.1f} GB of memory"
    return ""


def trainset(ratings: pd.DataFrame) -> Trainset:
    """Surprise takes no weights, so it sees only the stars that people gave."""
    given = ratings.loc[ratings["trust"] == 1, ["user", "course", "stars"]].dropna()
    return Dataset.load_from_df(given, Reader(rating_scale=(WORST, BEST))).build_full_trainset()


def servable(fitted: Any, reported: np.ndarray) -> StarModel:
    """A course that Surprise has not seen takes its offset from its class reports."""
    data = fitted.trainset
    courses = np.array([data.to_raw_iid(item) for item in data.all_items()])
    offsets = np.nan_to_num(reported - data.global_mean)
    offsets[courses] = fitted.bi
    # 15 is Surprise's own penalty on a user's baseline.
    model = StarModel(data.global_mean, offsets, np.empty((len(offsets), 0)), np.array([15.0]))

    if isinstance(fitted, SVD):
        factors = np.zeros((len(offsets), fitted.n_factors), np.float32)
        factors[courses] = fitted.qi
        # SVD stops early instead of converging. These penalties move a student about as far.
        steps = fitted.n_epochs * fitted.lr_pu
        return replace(model, factors=factors, shrinkage=np.full(1 + fitted.n_factors, 1 / steps))
    if isinstance(fitted, KNNBaseline):
        similarity = np.maximum(fitted.sim - np.eye(len(courses)), 0)
        nearest = np.argsort(-similarity, axis=1)[:, :_KNN_NEIGHBOURS]
        neighbours = np.zeros((len(offsets), nearest.shape[1]), NEIGHBOUR)
        neighbours["course"][courses] = courses[nearest]
        neighbours["similarity"][courses] = np.take_along_axis(similarity, nearest, axis=1)
        return replace(model, neighbours=neighbours)
    return model
