"""Fits the ranker: its links from all the ratings, and its weights from held-out ones.

    co_occurrence[i, j] = sum over people who liked both of closeness in time / their number of
                          courses, over sqrt((fans of i + 5) (fans of j + 5))
    two_step            = two steps of a random walk along co_occurrence
    item_cosine         = the cosine of two courses' rows of co_occurrence
    reviews             = the cosine of the tf-idf of two courses' reviews

    P(the held-out course is j) = softmax over the candidates of weights . features[j]
    weights ~ Normal(DEFAULT_WEIGHTS, 1 / precision)

So a campus with no ratings ranks by the defaults, and leaves them as its own evidence grows.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.ndimage import gaussian_filter1d
from scipy.optimize import minimize
from scipy.special import log_softmax
from sklearn.utils.extmath import randomized_svd

from models.recommend.ranker import FEATURES, Ranker
from models.recommend.ratings import CROWD, PERIODS, UNDATED, histories, hits, preference, splits
from models.recommend.similarity import (
    count_terms,
    link_lists,
    nearest_neighbours,
    normalized,
    sum_by_group,
    tfidf,
    top_k,
    top_k_product,
)
from models.text.terms import stems

DEFAULT_WEIGHTS = {
    "text": 1.2,
    "log text": 0.25,
    "two_step": 0.3,
    "log two_step": 0.1,
    "item_cosine": 1.3,
    "log item_cosine": 0.05,
    "reviews": 0.3,
    "log reviews": 0.15,
    "popularity": 0.55,
    "quality": 0.4,
    "affinity": 1.2,
    "timing": 0.3,
}

# The weights.
_PRECISION = 25
_FEWEST_RATINGS = 500
_HELD_OUT = 15_000
_CHOICE_SET = 100  # A held-out course competes with this many, to suit the top of a list.

# The links and embeddings.
_REVIEW_CHARACTERS = 1_000
_REVIEW_TERMS = 100
_DIMENSIONS = 32
_PRIOR_FANS = 5.0
_SELF_WEIGHT = 0.3  # So that two courses that co-occur only with each other are alike.
_UNDATED_GAP = 3  # In tenths of the dates' standard deviation.
_WINDOW = 40  # A course is paired with this many that the same person took next, at most.


class _ChoiceSet(NamedTuple):
    """One person's leading candidates."""

    features: np.ndarray  # candidates x FEATURES
    chosen: np.ndarray  # Each one's share of the person's held-out hits.


def fit_ranker(
    ratings: pd.DataFrame, text_links: list[np.ndarray], quality: np.ndarray
) -> tuple[Ranker, list[np.ndarray]]:
    """The ranker, and each course's links from the ratings, which it uses beside `text_links`."""
    count = len(quality)
    defaults = np.array([DEFAULT_WEIGHTS[name] for name in FEATURES], np.float32)
    review_terms, _ = count_terms(ratings["comment"].str[:_REVIEW_CHARACTERS], stems, min_df=2)

    def with_defaults(known: pd.DataFrame) -> tuple[Ranker, list[np.ndarray]]:
        links = _links(known, review_terms[ratings.index.get_indexer(known.index)], count)
        ranker = Ranker(
            lambda courses: [np.concatenate([text_links[c], links[c]]) for c in courses],
            popularity=np.log1p(np.bincount(hits(known)["course"], minlength=count)),
            quality=quality,
            embeddings=_embeddings(known, count),
            activity=_activity(known, count),
            weights=defaults,
        )
        return ranker, links

    choice_sets = []
    if len(ratings) >= _FEWEST_RATINGS:
        for known, held_out in splits(ratings, _HELD_OUT):
            choice_sets += _choice_sets(with_defaults(known)[0], known, held_out)
    ranker, links = with_defaults(ratings)
    return replace(ranker, weights=_fit_weights(choice_sets, defaults)), links


def _links(ratings: pd.DataFrame, review_terms: sparse.csr_array, count: int) -> list[np.ndarray]:
    co_occurrence = _co_occurrence(ratings, count)
    step = normalized(co_occurrence, order=1)
    with_self = co_occurrence + _SELF_WEIGHT * sparse.eye_array(count, dtype=np.float32)
    reviews = tfidf(sum_by_group(review_terms, ratings["course"].to_numpy(), count))
    signals = {
        "two_step": top_k_product(step, step),
        "item_cosine": nearest_neighbours(normalized(with_self)),
        "reviews": nearest_neighbours(top_k(reviews, _REVIEW_TERMS)),
    }
    return link_lists(signals)


def _co_occurrence(ratings: pd.DataFrame, count: int) -> sparse.csr_array:
    """Chat ratings join two courses only where a crowd liked both."""
    liked = ratings.assign(preference=preference(ratings["stars"].to_numpy()))
    liked = liked[liked["preference"] > 0]
    added, _ = _pairs(liked[~liked["private"]], count)
    chat, chat_people = _pairs(liked[liked["private"]], count)
    fans = np.bincount(liked["course"], minlength=count)
    damping = sparse.diags_array((fans + _PRIOR_FANS) ** -0.5)
    return top_k(damping @ (added + chat * (chat_people >= CROWD)) @ damping)


def _pairs(liked: pd.DataFrame, count: int) -> tuple[sparse.csr_array, sparse.csr_array]:
    """For each two courses, the weight of the people who liked both, and their number."""
    user, course, day = (liked[name].to_numpy() for name in ("user", "course", "day"))
    share = liked["preference"].to_numpy() / np.sqrt(np.bincount(user)[user])
    time_scale = max(1.0, liked["day"].std() / 10)
    weights = people = sparse.csr_array((count, count), dtype=np.float32)
    for lag in range(1, _WINDOW + 1):
        first = np.flatnonzero(user[lag:] == user[:-lag])
        if not len(first):
            break
        second = first + lag
        gap = np.nan_to_num(np.abs(day[second] - day[first]) / time_scale, nan=_UNDATED_GAP)
        weight = (share[first] * share[second] / np.sqrt(1 + gap)).astype(np.float32)
        cells = course[first], course[second]
        weights = weights + sparse.csr_array((weight, cells), weights.shape)
        people = people + sparse.csr_array((np.ones_like(weight), cells), people.shape)
    return weights + weights.T, people + people.T


def _embeddings(ratings: pd.DataFrame, count: int) -> np.ndarray:
    """Unit vectors from a truncated SVD of who took what. Chat ratings stay out of it."""
    added = ratings[~ratings["private"]]
    if not added["user"].duplicated().any():
        return np.empty((count, 0), np.float32)
    course, user = added["course"].to_numpy(), pd.factorize(added["user"])[0]
    taken = np.bincount(user)[user]
    weights = np.where(taken > 1, ((np.bincount(course)[course] + _PRIOR_FANS) * taken) ** -0.5, 0)
    takers = sparse.csr_array((weights, (course, user)), (count, user.max() + 1), np.float32)
    axes, singular_values, _ = randomized_svd(takers, _DIMENSIONS, n_iter=7, random_state=0)
    vectors = axes * singular_values**2
    return vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-5)


def _activity(ratings: pd.DataFrame, count: int) -> np.ndarray:
    dated = ratings[ratings["period"] != UNDATED]
    cells = dated["course"] * PERIODS + dated["period"]
    busy = np.bincount(cells, minlength=count * PERIODS).reshape(count, PERIODS)
    smooth = gaussian_filter1d(busy.astype(np.float32), PERIODS / 10, axis=1) + 2 / PERIODS
    return smooth / smooth.mean(axis=1, keepdims=True)


def _choice_sets(ranker: Ranker, known: pd.DataFrame, held_out: pd.DataFrame) -> list[_ChoiceSet]:
    liked = histories(hits(held_out))
    everything = np.ones(len(ranker.quality), bool)
    choice_sets = []
    for user, history in histories(known[known["user"].isin(liked)]).items():
        courses, features = ranker.candidates(history, everything)
        leading = np.argsort(-ranker.weights @ features)[:_CHOICE_SET]
        is_hit = np.isin(courses[leading], liked[user]["course"])
        if is_hit.any():
            choice_sets.append(_ChoiceSet(features[:, leading].T, is_hit / len(liked[user])))
    return choice_sets


def _fit_weights(choice_sets: list[_ChoiceSet], defaults: np.ndarray) -> np.ndarray:
    """The posterior mode of a conditional logit."""
    if not choice_sets:
        return defaults
    features = np.zeros((len(choice_sets), _CHOICE_SET, len(FEATURES)))
    chosen = np.zeros(features.shape[:2])
    padding = np.full(chosen.shape, -1e3)  # Added to the scores, where a set is short.
    for row, each in enumerate(choice_sets):
        filled = row, slice(len(each.chosen))
        features[filled], chosen[filled], padding[filled] = each.features, each.chosen, 0

    def loss_and_gradient(weights: np.ndarray) -> tuple[float, np.ndarray]:
        log_chances = log_softmax(features @ weights + padding, axis=1)
        residuals = np.exp(log_chances) * chosen.sum(axis=1, keepdims=True) - chosen
        drift = weights - defaults
        return (
            _PRECISION * drift @ drift / 2 - (chosen * log_chances).sum(),
            _PRECISION * drift + np.tensordot(residuals, features, 2),
        )

    start = defaults.astype(float)
    best = minimize(loss_and_gradient, start, jac=True, method="L-BFGS-B", tol=1e-6)
    return best.x.astype(np.float32)
