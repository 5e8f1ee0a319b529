"""Our own star model: shrunken offsets, bent to the rating scale.

    stars[u, j] ~ Normal(mean + offset[j] + leniency[u], noise / trust)
    offset[j]   ~ Normal(the course's score in class reports - mean, or 0; noise / k_course)
    leniency[u] ~ Normal(0, noise / k_user)

Held-out ratings choose both k, and then the weights of the terms in model.py. A course's factors
come from who took it, not from their stars, which are too few to place it.
"""

from dataclasses import replace

import numpy as np
import pandas as pd

from models.recommend.crowd import embeddings
from models.recommend.splits import splits
from models.recommend.stars.held_out import for_each_row, rmse
from models.recommend.stars.model import PLAIN_SUM, StarModel

_FEWEST_TO_TUNE = 1_000
_USUAL_STARS = 4.0
_USUAL_SHRINKAGE = (4.0, 8.0)
_SHRINKAGES = (1.0, 2.0, 3.0, 5.0, 8.0, 13.0, 25.0)
_HELD_OUT = 20_000
# In ratings. With the first, no one rating moves every course's prediction by a tenth.
_REPORTED_MEAN_WEIGHT = 50
_USUAL_MEAN_WEIGHT = 10
_FACTOR_SHRINKAGE = 20.0
_ITERATIONS = 6


def fit_offsets(ratings: pd.DataFrame, reported: np.ndarray) -> StarModel:
    """`reported` is each course's score in class reports, or NaN."""
    rated = ratings.dropna(subset="stars")
    if len(rated) < _FEWEST_TO_TUNE:
        return _model(rated, reported, np.empty((len(reported), 0)), *_USUAL_SHRINKAGE)

    from sklearn.linear_model import RidgeCV

    folds = list(splits(rated, _HELD_OUT))

    def error(k_user: float, k_course: float) -> float:
        errors = []
        for known, held_out in folds:
            mean, offsets, leniency = _solve(known, reported, k_user, k_course)
            leniency = np.append(leniency, np.zeros(rated["user"].max() + 1))
            guess = mean + offsets[held_out["course"]] + leniency[held_out["user"]]
            errors.append(rmse(guess, held_out["stars"]) ** 2)
        return sum(errors)

    k_user = min(_SHRINKAGES, key=lambda k: error(k, _USUAL_SHRINKAGE[1]))
    k_course = min(_SHRINKAGES, key=lambda k: error(k_user, k))
    factors = embeddings(ratings, len(reported))

    terms, misses = [], []
    for known, held_out in folds:
        model = _model(known, reported, factors, k_user, k_course)
        terms.append(for_each_row(model.terms, known, held_out).T)
        misses.append(held_out["stars"] - model.mean - terms[-1] @ PLAIN_SUM)
    bend = RidgeCV(np.logspace(2, 4, 5), fit_intercept=False).fit(
        np.concatenate(terms), np.concatenate(misses)
    )
    model = _model(rated, reported, factors, k_user, k_course)
    return replace(model, weights=PLAIN_SUM + bend.coef_)


def _model(
    rated: pd.DataFrame, reported: np.ndarray, factors: np.ndarray, k_user: float, k_course: float
) -> StarModel:
    mean, offsets, _ = _solve(rated, reported, k_user, k_course)
    shrinkage = np.array([k_user] + [_FACTOR_SHRINKAGE] * factors.shape[1])
    return StarModel(mean, offsets, factors, shrinkage)


def _solve(
    rated: pd.DataFrame, reported: np.ndarray, k_user: float, k_course: float
) -> tuple[float, np.ndarray, np.ndarray]:
    """The mean, the offsets and the leniencies, by alternating least squares."""
    user, course, stars, trust = (rated[c].to_numpy() for c in ("user", "course", "stars", "trust"))
    scores = reported[~np.isnan(reported)]
    usual = scores.mean() if len(scores) else _USUAL_STARS
    weight = _REPORTED_MEAN_WEIGHT if len(scores) else _USUAL_MEAN_WEIGHT
    mean = (trust @ stars + weight * usual) / (trust.sum() + weight)
    prior = np.nan_to_num(reported - usual)
    by_user = np.bincount(user, trust) + k_user
    by_course = np.bincount(course, trust, len(prior)) + k_course
    leniency = np.zeros(len(by_user))
    for _ in range(_ITERATIONS):
        evidence = np.bincount(course, trust * (stars - mean - leniency[user]), len(prior))
        offsets = (evidence + k_course * prior) / by_course
        leniency = np.bincount(user, trust * (stars - mean - offsets[course])) / by_user
    return float(mean), offsets, leniency
