"""Back-tests of the star models and of reading comments, beside the classic methods."""

from collections.abc import Iterable, Iterator
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestRegressor
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler
from sklearn.svm import SVR
from surprise import SVD

from models.recommend.ranking_backtests import OURS, Finding, Split
from models.recommend.splits import FOLDS
from models.recommend.stars import classic
from models.recommend.stars.comment_model import DENSE_FEATURES, VADER_SCORES, dense_features
from models.recommend.stars.comment_training import FEWEST_COMMENTS, train
from models.recommend.stars.contest import best_star_model
from models.recommend.stars.held_out import for_each_row, rmse
from models.recommend.stars.offsets import fit_offsets

CLASSIC_SVR = "SVR, unscaled (classic)"
_VADER = list(VADER_SCORES)
_SVR_ROWS = 10_000  # An SVR's time grows with the square of its rows.
_GRID_ROWS = 3_000
_GRID = {"C": [0.1, 1, 10], "epsilon": [0.1, 0.3], "gamma": ["scale", 0.1]}


def star_findings(splits: Iterable[Split], reported: np.ndarray) -> Iterator[Finding]:
    scored = []
    for known, held_out in splits:
        held_out, data = held_out.dropna(subset="stars"), classic.trainset(known)
        if held_out.empty or not data.n_ratings:
            continue
        served, svd = best_star_model(known, reported)[0], SVD(random_state=0).fit(data)
        pairs = zip(held_out["user"], held_out["course"], strict=True)
        guesses = {
            OURS: for_each_row(served.predict, known, held_out),
            "SVD (classic)": [svd.predict(*pair).est for pair in pairs],
            "the mean": data.global_mean,
        }
        scored.append(held_out[["stars"]].assign(**guesses))
    if scored:
        pooled = pd.concat(scored)
        yield from _errors("stars", pooled)
        yield from _by_band("stars", pooled.drop(columns="the mean"))


def comment_findings(split: Split, reported: np.ndarray) -> Iterator[Finding]:
    known, held_out = (_with_tone(part) for part in split)
    if len(known) < FEWEST_COMMENTS or held_out.empty:
        return
    scored = _read(known, held_out)
    yield from _errors("comment to stars", scored)
    yield from _by_band("comment to stars", scored)
    yield from _classic_regressors(known, held_out)
    yield from _svr_grid(known)
    yield from _inconsistent(known, held_out)
    yield from _filtering(known, held_out, reported)


def class_findings(comments: pd.DataFrame) -> Iterator[Finding]:
    """With no starred comments, the one check is a held-out class's score from its comments."""
    scored = comments.dropna(subset="rating")
    is_held_out = pd.factorize(scored["course_id"])[0] % FOLDS == 0
    known, held_out = scored[~is_held_out], scored[is_held_out]
    if known.empty:
        return
    no_reviews, texts = pd.DataFrame({"comment": [""], "rating": np.nan}), held_out["text"].tolist()
    guesses = {
        OURS: train(no_reviews, known).predictor().stars(texts),
        "VADER alone": train(no_reviews).predictor().stars(texts),
        "the mean": known["rating"].mean(),
    }
    read = pd.DataFrame({"stars": held_out["rating"], **guesses})
    yield from _errors(
        "a class's score from its comments", read.groupby(held_out["offering_id"]).mean()
    )


def is_inconsistent(reviews: pd.DataFrame) -> pd.Series:
    """Under 3 stars but more positive than negative, or over 3 and the reverse."""
    return (reviews["stars"] - 3) * (reviews["pos"] - reviews["neg"]) < 0


def _with_tone(ratings: pd.DataFrame) -> pd.DataFrame:
    reviews = ratings[(ratings["comment"].str.strip() != "") & ratings["stars"].notna()]
    tones = [dense_features(comment) for comment in reviews["comment"]]
    return reviews.join(pd.DataFrame(tones, reviews.index, list(DENSE_FEATURES)))


def _read(known: pd.DataFrame, held_out: pd.DataFrame) -> pd.DataFrame:
    predictor = train(known.rename(columns={"stars": "rating"})).predictor()
    guesses = {
        OURS: predictor.stars(held_out["comment"].tolist()),
        CLASSIC_SVR: _on_vader(SVR(), known, held_out),
        "tf-idf with ridge": _on_words(known, held_out),
    }
    return held_out[["stars"]].assign(**guesses)


def _on_words(known: pd.DataFrame, held_out: pd.DataFrame) -> np.ndarray:
    """The strongest simple baseline."""
    words = TfidfVectorizer(token_pattern=r"\w+|\S", ngram_range=(1, 2), sublinear_tf=True)
    fitted = make_pipeline(words, Ridge()).fit(known["comment"], known["stars"])
    return fitted.predict(held_out["comment"]).clip(known["stars"].min(), known["stars"].max())


def _on_vader(regressor: Any, known: pd.DataFrame, held_out: pd.DataFrame) -> np.ndarray:
    sample = known.sample(min(len(known), _SVR_ROWS), random_state=0)
    return regressor.fit(sample[_VADER], sample["stars"]).predict(held_out[_VADER])


def _errors(test: str, scored: pd.DataFrame) -> Iterator[Finding]:
    for method in scored.columns.drop("stars"):
        yield test, method, "RMSE", rmse(scored[method], scored["stars"]), len(scored)


def _by_band(test: str, scored: pd.DataFrame) -> Iterator[Finding]:
    for band, rows in scored.groupby(np.ceil(scored["stars"])):
        yield from _errors(f"{test}, true stars over {band - 1:g} and up to {band:g}", rows)


def _classic_regressors(known: pd.DataFrame, held_out: pd.DataFrame) -> Iterator[Finding]:
    regressors = {
        "linear regression": LinearRegression(),
        "nearest neighbours": KNeighborsRegressor(),
        "random forest": RandomForestRegressor(50, random_state=0),
        "SVR": SVR(),
    }
    scalers = {"unscaled": None, "standardised": StandardScaler(), "min-max": MinMaxScaler()}
    guesses = {
        f"{name}, {scaling}": _on_vader(make_pipeline(scalers[scaling], regressor), known, held_out)
        for (name, regressor), scaling in product(regressors.items(), scalers)
    }
    yield from _errors(
        "classic regressors on VADER's scores", held_out[["stars"]].assign(**guesses)
    )


def _svr_grid(known: pd.DataFrame) -> Iterator[Finding]:
    sample = known.sample(min(len(known), _GRID_ROWS), random_state=0)
    search = GridSearchCV(SVR(), _GRID, scoring="neg_root_mean_squared_error", cv=3, refit=False)
    results = search.fit(sample[_VADER], sample["stars"]).cv_results_
    for settings, score in zip(results["params"], results["mean_test_score"], strict=True):
        method = ", ".join(f"{name}={value}" for name, value in settings.items())
        yield "SVR grid, cross-validated on training rows", method, "RMSE", -score, len(sample)


def _inconsistent(known: pd.DataFrame, held_out: pd.DataFrame) -> Iterator[Finding]:
    flags = is_inconsistent(pd.concat([known, held_out]))
    yield "inconsistent reviews", "stars against VADER", "share", flags.mean(), len(flags)
    consistent, kept = known[~is_inconsistent(known)], ~is_inconsistent(held_out)
    if len(consistent) and kept.any():
        scored = _read(consistent, held_out)
        yield from _errors("inconsistent reviews dropped from training only", scored)
        easier = "inconsistent reviews dropped from the test too (an easier test)"
        yield from _errors(easier, scored[kept])


def _filtering(
    known: pd.DataFrame, held_out: pd.DataFrame, reported: np.ndarray
) -> Iterator[Finding]:
    """Fit on given stars, then on stars read from the same reviews. Score both on given stars."""
    halves = np.arange(len(known)) % 2 == 0
    # Each half is read by models that have not seen its stars.
    read = pd.concat([_read(known[half], known[~half]) for half in (halves, ~halves)])
    sources = {
        "true stars": "stars",
        "stars read by coursebot": OURS,
        "stars read by the SVR": CLASSIC_SVR,
    }
    guesses = {}
    for source, column in sources.items():
        training = known.assign(stars=read[column])
        guesses[source] = for_each_row(fit_offsets(training, reported).predict, training, held_out)
    test = "filtering on true against comment-predicted stars"
    yield from _errors(test, held_out[["stars"]].assign(**guesses))
