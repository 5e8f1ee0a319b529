"""Cross-validates the star models on the campus's own ratings, and fits the winner to them all.

Three are the classic ones, from Surprise. Ours is a model of biases:

    stars[u, j]  ~ Normal(mean + bias[j] + user_bias[u], noise / trust)
    bias[j]      ~ Normal(the course's score in class reports - mean, or 0; noise / k_course)
    user_bias[u] ~ Normal(0, noise / k_user)

Held-out ratings choose both k.
"""

from collections import defaultdict
from dataclasses import replace

import numpy as np
import pandas as pd
from surprise import SVD, AlgoBase, BaselineOnly, Dataset, KNNBaseline, Reader, Trainset

from models.recommend.ratings import BEST, CROWD, WORST, predict_held_out, rmse, splits
from models.recommend.star_model import NEIGHBOUR, StarModel

# The contest.
_OURS = "learned offsets"
_FEWEST_TO_COMPARE = 200
_HELD_OUT_TO_COMPARE = 10_000

# Our model.
_FEWEST_TO_TUNE = 1_000
_HELD_OUT_TO_TUNE = 20_000
_DEFAULT_K_USER, _DEFAULT_K_COURSE = 4.0, 8.0
_K_GRID = (1.0, 2.0, 3.0, 5.0, 8.0, 13.0, 25.0)
_DEFAULT_MEAN = 4.0
# In ratings. With the first, no one rating moves every course's prediction by a tenth.
_REPORTED_MEAN_WEIGHT = 50
_DEFAULT_MEAN_WEIGHT = 10
_ITERATIONS = 6

# The classic models.
KNN_BYTES = 2**29
_KNN_BYTES_A_PAIR = 40  # Surprise holds five full matrices while it compares courses.
_KNN_NEIGHBOURS = 100
_SURPRISE_USER_PENALTY = 15.0


def best_star_model(ratings: pd.DataFrame, reported: np.ndarray) -> tuple[StarModel, pd.DataFrame]:
    """The winner, and a table of model, rmse, rows and note: empty if the ratings are few.

    `reported` is each course's score in class reports, or NaN.
    """
    table = _cross_validate(ratings, reported)
    winner = _OURS if table.empty else table["model"].iloc[0]
    return _fit(winner, ratings, reported), table


def _fit(name: str, ratings: pd.DataFrame, reported: np.ndarray) -> StarModel:
    if name == _OURS:
        return fit_biases(ratings, reported)
    return from_surprise(classic_algorithms()[name].fit(trainset(ratings)), reported)


def _cross_validate(ratings: pd.DataFrame, reported: np.ndarray) -> pd.DataFrame:
    columns = ["model", "rmse", "rows", "note"]
    given = ratings[ratings["stars"].notna() & (ratings["trust"] == 1)]
    if len(given) < _FEWEST_TO_COMPARE:
        return pd.DataFrame(columns=columns)

    notes = dict.fromkeys([_OURS, *classic_algorithms()], "")
    courses = given["course"].nunique()
    if (needed := _KNN_BYTES_A_PAIR * courses**2) > KNN_BYTES:
        memory = f"{needed / 2**30:.1f} GB of memory"
        notes["KNNBaseline"] = f"skipped: comparing {courses:,} courses needs {memory}"

    predicted, actual = defaultdict(list), []
    for _, held_out in splits(given, _HELD_OUT_TO_COMPARE):
        known = ratings.drop(held_out.index)
        actual.append(held_out["stars"])
        for name in (name for name, note in notes.items() if not note):
            model = _fit(name, known, reported)
            predicted[name].append(predict_held_out(model.predict, known, held_out))

    stars = np.concatenate(actual)
    errors = {name: rmse(np.concatenate(parts), stars) for name, parts in predicted.items()}
    notes[min(errors, key=errors.__getitem__)] = "served"
    rows = [(name, errors.get(name), len(stars), note) for name, note in notes.items()]
    return pd.DataFrame(rows, columns=columns).sort_values("rmse", kind="stable", ignore_index=True)


def fit_biases(ratings: pd.DataFrame, reported: np.ndarray) -> StarModel:
    rated = ratings.dropna(subset="stars")
    k_user, k_course = _DEFAULT_K_USER, _DEFAULT_K_COURSE
    if len(rated) >= _FEWEST_TO_TUNE:
        k_user, k_course = _tune(rated, reported)
    mean, biases, _ = _alternating_least_squares(rated, reported, k_user, k_course)
    return StarModel(mean, biases, np.empty((len(biases), 0)), k_user)


def _tune(rated: pd.DataFrame, reported: np.ndarray) -> tuple[float, float]:
    folds = list(splits(rated, _HELD_OUT_TO_TUNE))

    def error(k_user: float, k_course: float) -> float:
        total = 0.0
        for known, held_out in folds:
            mean, biases, by_user = _alternating_least_squares(known, reported, k_user, k_course)
            by_user = np.append(by_user, np.zeros(rated["user"].max() + 1))  # For unseen users.
            predicted = mean + biases[held_out["course"]] + by_user[held_out["user"]]
            total += rmse(predicted, held_out["stars"]) ** 2
        return total

    k_user = min(_K_GRID, key=lambda k: error(k, _DEFAULT_K_COURSE))
    return k_user, min(_K_GRID, key=lambda k: error(k_user, k))


def _alternating_least_squares(
    rated: pd.DataFrame, reported: np.ndarray, k_user: float, k_course: float
) -> tuple[float, np.ndarray, np.ndarray]:
    """The mean, the courses' biases and the users'."""
    user, course, stars, trust = (rated[c].to_numpy() for c in ("user", "course", "stars", "trust"))
    scores = reported[~np.isnan(reported)]
    prior_mean = scores.mean() if len(scores) else _DEFAULT_MEAN
    weight = _REPORTED_MEAN_WEIGHT if len(scores) else _DEFAULT_MEAN_WEIGHT
    mean = (trust @ stars + weight * prior_mean) / (trust.sum() + weight)
    prior = np.nan_to_num(reported - prior_mean)
    user_weights = np.bincount(user, trust) + k_user
    course_weights = np.bincount(course, trust, len(prior)) + k_course
    user_biases = np.zeros(len(user_weights))
    for _ in range(_ITERATIONS):
        residuals = np.bincount(course, trust * (stars - mean - user_biases[user]), len(prior))
        biases = (residuals + k_course * prior) / course_weights
        user_biases = np.bincount(user, trust * (stars - mean - biases[course])) / user_weights
    return float(mean), biases, user_biases


def classic_algorithms() -> dict[str, AlgoBase]:
    by_course = {"name": "pearson_baseline", "user_based": False, "min_support": CROWD}
    return {
        "BaselineOnly": BaselineOnly(verbose=False),
        "KNNBaseline": KNNBaseline(sim_options=by_course, verbose=False),
        "SVD(n_factors=50, reg_all=0.1)": SVD(n_factors=50, reg_all=0.1, random_state=0),
    }


def trainset(ratings: pd.DataFrame) -> Trainset:
    """Surprise takes no weights, so it sees only the stars that people gave."""
    given = ratings.loc[ratings["trust"] == 1, ["user", "course", "stars"]].dropna()
    return Dataset.load_from_df(given, Reader(rating_scale=(WORST, BEST))).build_full_trainset()


def from_surprise(fitted: AlgoBase, reported: np.ndarray) -> StarModel:
    """A course that Surprise has not seen takes its bias from its class reports."""
    data = fitted.trainset
    courses = np.array([data.to_raw_iid(item) for item in data.all_items()])
    biases = np.nan_to_num(reported - data.global_mean)
    biases[courses] = fitted.bi
    model = StarModel(data.global_mean, biases, np.empty((len(biases), 0)), _SURPRISE_USER_PENALTY)

    if isinstance(fitted, SVD):
        factors = np.zeros((len(biases), fitted.n_factors), np.float32)
        factors[courses] = fitted.qi
        # SVD stops early instead of converging. This penalty moves a student about as far.
        return replace(model, factors=factors, penalty=1 / (fitted.n_epochs * fitted.lr_pu))
    if isinstance(fitted, KNNBaseline):
        similarity = np.maximum(fitted.sim - np.eye(len(courses)), 0)
        nearest = np.argsort(-similarity, axis=1)[:, :_KNN_NEIGHBOURS]
        neighbours = np.zeros((len(biases), nearest.shape[1]), NEIGHBOUR)
        neighbours["course"][courses] = courses[nearest]
        neighbours["similarity"][courses] = np.take_along_axis(similarity, nearest, axis=1)
        return replace(model, neighbours=neighbours)
    return model
