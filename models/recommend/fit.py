"""Fits the ranker: its links and traits from all the ratings, its weights from held-out ones.

    P(the held-out course is j) = softmax over the candidates of weights . features[j]
    weights ~ Normal(DEFAULT_WEIGHTS, 1 / precision)

So a campus with no ratings ranks by the defaults, and leaves them as its own evidence grows.
"""

from dataclasses import replace

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.special import log_softmax

from models.recommend import crowd
from models.recommend.history import LIKED
from models.recommend.links import alike, link_lists, link_matrix, strongest
from models.recommend.ranker import FEATURES, Ranker
from models.recommend.similarity import count_terms, sum_by_group, tfidf
from models.recommend.splits import histories, splits
from models.text.terms import stems

# For each signal, the weight of its pull and of the log of its pull.
_SIGNAL_WEIGHTS = {
    "text": (1.2, 0.25),
    "co_occurrence": (0.0, 0.0),
    "two_step": (0.3, 0.1),
    "item_cosine": (1.3, 0.05),
    "confidence": (0.0, 0.1),
    "via_text": (0.0, 0.1),
    "reviews": (0.3, 0.15),
}
DEFAULT_WEIGHTS = {
    **{signal: plain for signal, (plain, _) in _SIGNAL_WEIGHTS.items()},
    **{f"log {signal}": logged for signal, (_, logged) in _SIGNAL_WEIGHTS.items()},
    "popularity": 0.55,
    "liking": 0.7,
    "quality": 0.4,
    "fading": -0.1,
    "affinity": 1.2,
    "timing": 0.3,
}
_PRECISION = 25
_FEWEST_RATINGS = 500
_HELD_OUT = 15_000
_RIVALS = 100  # A held-out course competes with this many, so the weights suit the top of a list.
_REVIEW_TERMS = 100


def fit_ranker(
    ratings: pd.DataFrame, text_links: list[np.ndarray], quality: np.ndarray
) -> tuple[Ranker, list[np.ndarray]]:
    """The ranker, and each course's links from the ratings, which it uses beside `text_links`."""
    count = len(quality)
    defaults = np.array([DEFAULT_WEIGHTS[name] for name in FEATURES], np.float32)
    text = link_matrix(text_links)
    review_terms, _ = count_terms(ratings["comment"].str[:1000], stems, min_df=2)

    def fitted(known: pd.DataFrame) -> tuple[Ranker, list[np.ndarray]]:
        rows = ratings.index.get_indexer(known.index)
        reviews = tfidf(sum_by_group(review_terms[rows], known["course"].to_numpy(), count))
        signals = crowd.crowd_links(known, text)
        links = link_lists(signals | {"reviews": alike(strongest(reviews, _REVIEW_TERMS))})
        traits = [crowd.popularity(known, count), crowd.liking(known, count), quality]
        ranker = Ranker(
            lambda courses: [np.concatenate([text_links[c], links[c]]) for c in courses],
            np.column_stack(traits).astype(np.float32),
            crowd.embeddings(known, count),
            crowd.activity(known, count),
            defaults,
        )
        return ranker, links

    choice_sets = []
    if len(ratings) >= _FEWEST_RATINGS:
        for known, held_out in splits(ratings, _HELD_OUT):
            choice_sets += _choice_sets(fitted(known)[0], known, held_out)
    ranker, links = fitted(ratings)
    return replace(ranker, weights=_learned(choice_sets, defaults)), links


def _choice_sets(
    ranker: Ranker, known: pd.DataFrame, held_out: pd.DataFrame
) -> list[tuple[np.ndarray, np.ndarray]]:
    """For each person: their leading candidates' features, and which they went on to like."""
    hits = histories(held_out[~(held_out["stars"] < LIKED)])
    past = histories(known[known["user"].isin(hits)])
    everything = np.ones(len(ranker.traits), bool)
    choice_sets = []
    for user, history in past.items():
        courses, features = ranker.candidates(history, everything)
        leading = np.argsort(-ranker.weights @ features)[:_RIVALS]
        won = np.isin(courses[leading], hits[user]["course"])
        if won.any():
            choice_sets.append((features[:, leading].T, won / len(hits[user])))
    return choice_sets


def _learned(choice_sets: list[tuple[np.ndarray, np.ndarray]], defaults: np.ndarray) -> np.ndarray:
    if not choice_sets:
        return defaults
    features = np.zeros((len(choice_sets), _RIVALS, len(FEATURES)))
    wins = np.zeros(features.shape[:2])
    absent = np.full(wins.shape, -1e3)
    for row, (rivals, won) in enumerate(choice_sets):
        features[row, : len(won)], wins[row, : len(won)], absent[row, : len(won)] = rivals, won, 0

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        log_chances = log_softmax(features @ weights + absent, axis=1)
        surplus = np.exp(log_chances) * wins.sum(axis=1, keepdims=True) - wins
        drift = weights - defaults
        return (
            _PRECISION * drift @ drift / 2 - (wins * log_chances).sum(),
            _PRECISION * drift + np.tensordot(surplus, features, 2),
        )

    best = minimize(loss, defaults.astype(float), jac=True, method="L-BFGS-B", tol=1e-6)
    return best.x.astype(np.float32)
