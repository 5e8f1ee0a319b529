"""Every back-test that a campus's data allows, beside the classic methods and simple baselines.

Chat ratings take no part. In ranking, a hit is a held-out rating of 4 or more, or a held-out
enrolment, ranked over the whole catalog.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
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

from db.schema.campus import AddedRating, ClassComment
from db.schema.recommender import StarContestant
from db.schema.row import Row
from models.recommend.comment_model import DENSE_FEATURES, VADER_SCORES, dense_features
from models.recommend.comment_training import FEWEST_COMMENTS, train
from models.recommend.inputs import Inputs, index_ratings
from models.recommend.ranker import Ranker
from models.recommend.ranker_training import fit_ranker
from models.recommend.ratings import (
    FOLDS,
    NO_HISTORY,
    UNDATED,
    Split,
    histories,
    hits,
    predict_held_out,
    published_folds,
    rmse,
)
from models.recommend.similarity import CODE
from models.recommend.star_training import best_star_model, fit_biases, trainset

OURS = "coursebot"
CLASSIC_SVR = "SVR, unscaled (classic)"

_FEWEST_RATINGS = 50
_POOLED_BELOW = 20_000  # One fold of fewer ratings than this is too noisy a test.
_DISCOUNTS = 1 / np.log2(np.arange(2, 12))
_MOST_USERS = 20_000
_NEW_USERS_RATINGS = 3
_VADER = list(VADER_SCORES)
_SVR_ROWS = 10_000  # An SVR's time grows with the square of its rows.
_GRID_ROWS = 3_000
_GRID = {"C": [0.1, 1, 10], "epsilon": [0.1, 0.3], "gamma": ["scale", 0.1]}

Finding = tuple[str, str, str, float, int]  # test, method, measure, value, rows scored
Method = Callable[[int, np.ndarray], np.ndarray]  # A user and their history, to a top ten.


def back_test(
    table: Callable[[type[Row]], pd.DataFrame],
    similar: Callable[[int], list[int]],
    find: Callable[[str], int | None],
    step: Callable[[str], None],
) -> Iterator[Finding]:
    """Courses are positions. `similar` gives those like one, and `find` a code's, if any."""
    inputs = Inputs(table)
    for model, error, rows, note in table(StarContestant).itertuples(index=False):
        method = f"{model} ({note})" if note else model
        yield "star models, cross-validated", method, "RMSE", error, rows

    added = table(AddedRating)
    ratings = index_ratings(added, inputs.ids)
    if len(ratings) >= _FEWEST_RATINGS:
        folds = published_folds(added)[ratings.index]
        tested = range(FOLDS if len(ratings) < _POOLED_BELOW else 1)
        splits = [(ratings[folds != fold], ratings[folds == fold]) for fold in tested]
        step("Testing recommendations")
        yield from ranking_findings(splits, inputs.text_links(), inputs.quality)
        step("Testing predicted stars")
        yield from star_findings(splits, inputs.reported)
        step("Testing stars read from comments")
        yield from comment_findings(splits[0], inputs.reported)

    step("Testing on class comments")
    comments = table(ClassComment)
    comments["course"] = inputs.ids.get_indexer(pd.Index(comments["course_id"]))
    yield from similarity_findings(similar, comments, find)
    yield from class_findings(inputs.class_comments())


def ndcg(top: np.ndarray, relevant: np.ndarray) -> float:
    found = np.isin(top[:10], relevant)
    return float(found @ _DISCOUNTS[: len(found)] / _DISCOUNTS[: len(relevant)].sum())


def ranking_findings(
    splits: Iterable[Split], text_links: list[np.ndarray], quality: np.ndarray
) -> Iterator[Finding]:
    gains: dict[tuple[str, str], list[float]] = defaultdict(list)
    shown: dict[tuple[str, str], set[int]] = defaultdict(set)

    def score(test: str, methods: dict[str, Method], past: dict, held_out: pd.DataFrame) -> None:
        liked = histories(hits(held_out))
        for name, method in methods.items():
            for user in list(liked)[:_MOST_USERS]:
                top = method(user, past.get(user, NO_HISTORY))
                gains[test, name].append(ndcg(top, liked[user]["course"]))
                shown[test, name].update(top.tolist())

    for fold, (known, held_out) in enumerate(splits):
        methods = _methods(known, fit_ranker(known, text_links, quality)[0])
        returning = held_out[held_out["user"].isin(known["user"])]
        score("ranking", methods | _svd(known, len(quality)), histories(known), returning)

        # Newcomers are people whom the fit has never seen. As in chat, their ratings are undated.
        everyone = pd.concat([known, held_out]).sort_values(["user", "day"])
        is_new = everyone["user"] % FOLDS == fold
        others, newcomers = everyone[~is_new], everyone[is_new].assign(period=UNDATED)
        early = newcomers.groupby("user").cumcount() < _NEW_USERS_RATINGS
        methods = _methods(others, fit_ranker(others, text_links, quality)[0])
        test = "ranking for a new user after three ratings"
        score(test, methods, histories(newcomers[early]), newcomers[~early])

    for key, gained in gains.items():
        yield *key, "NDCG@10", float(np.mean(gained)), len(gained)
        yield *key, "share of catalog", len(shown[key]) / len(quality), len(gained)


def similarity_findings(
    similar: Callable[[int], list[int]],
    comments: pd.DataFrame,
    find: Callable[[str], int | None],
) -> Iterator[Finding]:
    """How often a course's ten most similar include one that its comments (course, text) name.

    The model never sees those codes. A named course that chat would not offer counts as a miss.
    """
    found = []
    for _, rows in comments.groupby("course"):
        course, texts = rows["course"].iloc[0], rows["text"]
        named = {find(code) for text in texts for code in CODE.findall(text)} - {None, course}
        if named:
            found.append(not named.isdisjoint(similar(int(course))))
    if found:
        measure = "share with a named course in the top ten"
        yield "similar courses", OURS, measure, float(np.mean(found)), len(found)


def _methods(known: pd.DataFrame, ranker: Ranker) -> dict[str, Method]:
    everything = np.ones(len(ranker.quality), bool)
    takers = np.bincount(known["course"], minlength=len(everything))
    return {
        OURS: lambda _, history: ranker.top(history, everything),
        "popularity": lambda _, history: _top_ten(takers, history),
    }


def _svd(known: pd.DataFrame, count: int) -> dict[str, Method]:
    data = trainset(known)
    if not data.n_ratings:
        return {}
    svd = SVD(random_state=0).fit(data)
    courses = [data.to_raw_iid(item) for item in data.all_items()]
    tastes = {data.to_raw_uid(user): svd.pu[user] for user in data.all_users()}

    def top(user: int, history: np.ndarray) -> np.ndarray:
        stars = np.zeros(count)
        stars[courses] = svd.bi + svd.qi @ tastes.get(user, np.zeros(svd.n_factors))
        return _top_ten(stars, history)

    return {"SVD (classic)": top}


def _top_ten(scores: np.ndarray, history: np.ndarray) -> np.ndarray:
    reach = min(10 + len(history), len(scores))
    leading = np.argpartition(-scores, reach - 1)[:reach]
    leading = leading[np.argsort(-scores[leading], kind="stable")]
    return leading[~np.isin(leading, history["course"])][:10]


def star_findings(splits: Iterable[Split], reported: np.ndarray) -> Iterator[Finding]:
    scored = []
    for known, held_out in splits:
        held_out, data = held_out.dropna(subset="stars"), trainset(known)
        if held_out.empty or not data.n_ratings:
            continue
        served, svd = best_star_model(known, reported)[0], SVD(random_state=0).fit(data)
        pairs = zip(held_out["user"], held_out["course"], strict=True)
        predicted = {
            OURS: predict_held_out(served.predict, known, held_out),
            "SVD (classic)": [svd.predict(*pair).est for pair in pairs],
            "the mean": data.global_mean,
        }
        scored.append(held_out[["stars"]].assign(**predicted))
    if scored:
        pooled = pd.concat(scored)
        yield from _errors("stars", pooled)
        yield from _by_band("stars", pooled.drop(columns="the mean"))


def comment_findings(split: Split, reported: np.ndarray) -> Iterator[Finding]:
    known, held_out = (_with_vader_scores(part) for part in split)
    if len(known) < FEWEST_COMMENTS or held_out.empty:
        return
    scored = _stars_from_comments(known, held_out)
    yield from _errors("comment to stars", scored)
    yield from _by_band("comment to stars", scored)
    yield from _classic_regressors(known, held_out)
    yield from _svr_grid(known)
    yield from _inconsistent_reviews(known, held_out)
    yield from _collaborative_filtering(known, held_out, reported)


def class_findings(comments: pd.DataFrame) -> Iterator[Finding]:
    """With no starred comments, the one check is a held-out class's score from its comments."""
    scored = comments.dropna(subset="rating")
    is_held_out = pd.factorize(scored["course_id"])[0] % FOLDS == 0
    known, held_out = scored[~is_held_out], scored[is_held_out]
    if known.empty:
        return
    no_reviews, texts = pd.DataFrame({"comment": [""], "rating": np.nan}), held_out["text"].tolist()
    predicted = {
        OURS: train(no_reviews, known).predictor().stars(texts),
        "VADER alone": train(no_reviews).predictor().stars(texts),
        "the mean": known["rating"].mean(),
    }
    read = pd.DataFrame({"stars": held_out["rating"], **predicted})
    yield from _errors(
        "a class's score from its comments", read.groupby(held_out["offering_id"]).mean()
    )


def is_inconsistent(reviews: pd.DataFrame) -> pd.Series:
    """Under 3 stars but more positive than negative, or over 3 and the reverse."""
    return (reviews["stars"] - 3) * (reviews["pos"] - reviews["neg"]) < 0


def _with_vader_scores(ratings: pd.DataFrame) -> pd.DataFrame:
    reviews = ratings[(ratings["comment"].str.strip() != "") & ratings["stars"].notna()]
    tones = [dense_features(comment) for comment in reviews["comment"]]
    return reviews.join(pd.DataFrame(tones, reviews.index, list(DENSE_FEATURES)))


def _stars_from_comments(known: pd.DataFrame, held_out: pd.DataFrame) -> pd.DataFrame:
    predictor = train(known.rename(columns={"stars": "rating"})).predictor()
    predicted = {
        OURS: predictor.stars(held_out["comment"].tolist()),
        CLASSIC_SVR: _on_vader(SVR(), known, held_out),
        "tf-idf with ridge": _on_words(known, held_out),
    }
    return held_out[["stars"]].assign(**predicted)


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
    predicted = {
        f"{name}, {scaling}": _on_vader(make_pipeline(scalers[scaling], regressor), known, held_out)
        for (name, regressor), scaling in product(regressors.items(), scalers)
    }
    yield from _errors(
        "classic regressors on VADER's scores", held_out[["stars"]].assign(**predicted)
    )


def _svr_grid(known: pd.DataFrame) -> Iterator[Finding]:
    sample = known.sample(min(len(known), _GRID_ROWS), random_state=0)
    search = GridSearchCV(SVR(), _GRID, scoring="neg_root_mean_squared_error", cv=3, refit=False)
    results = search.fit(sample[_VADER], sample["stars"]).cv_results_
    for settings, score in zip(results["params"], results["mean_test_score"], strict=True):
        method = ", ".join(f"{name}={value}" for name, value in settings.items())
        yield "SVR grid, cross-validated on training rows", method, "RMSE", -score, len(sample)


def _inconsistent_reviews(known: pd.DataFrame, held_out: pd.DataFrame) -> Iterator[Finding]:
    flags = is_inconsistent(pd.concat([known, held_out]))
    yield "inconsistent reviews", "stars against VADER", "share", flags.mean(), len(flags)
    consistent, kept = known[~is_inconsistent(known)], ~is_inconsistent(held_out)
    if len(consistent) and kept.any():
        scored = _stars_from_comments(consistent, held_out)
        yield from _errors("inconsistent reviews dropped from training only", scored)
        easier = "inconsistent reviews dropped from the test too (an easier test)"
        yield from _errors(easier, scored[kept])


def _collaborative_filtering(
    known: pd.DataFrame, held_out: pd.DataFrame, reported: np.ndarray
) -> Iterator[Finding]:
    """Fit on given stars, then on stars read from the same reviews. Score both on given stars."""
    halves = np.arange(len(known)) % 2 == 0
    # Each half is read by models that have not seen its stars.
    read = pd.concat(
        [_stars_from_comments(known[half], known[~half]) for half in (halves, ~halves)]
    )
    sources = {
        "true stars": "stars",
        "stars read by coursebot": OURS,
        "stars read by the SVR": CLASSIC_SVR,
    }
    predicted = {}
    for source, column in sources.items():
        training = known.assign(stars=read[column])
        predicted[source] = predict_held_out(
            fit_biases(training, reported).predict, training, held_out
        )
    test = "filtering on true against comment-predicted stars"
    yield from _errors(test, held_out[["stars"]].assign(**predicted))
