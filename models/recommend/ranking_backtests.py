"""Back-tests the ranking beside popularity and the classic one, by SVD's predicted stars.

A hit is a held-out rating of 4 or more, or a held-out enrolment, ranked over the whole catalog.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

import numpy as np
import pandas as pd
from surprise import SVD

from models.recommend.fit import fit_ranker
from models.recommend.history import LIKED, NO_HISTORY, UNDATED
from models.recommend.ranker import Ranker
from models.recommend.similarity import CODE
from models.recommend.splits import histories
from models.recommend.stars.classic import trainset

OURS = "coursebot"
_DISCOUNTS = 1 / np.log2(np.arange(2, 12))
_MOST_USERS = 20_000
_FIRST = 3

Finding = tuple[str, str, str, float, int]  # test, method, measure, value, rows scored
Split = tuple[pd.DataFrame, pd.DataFrame]
Method = Callable[[int, np.ndarray], np.ndarray]  # A user and their history, to a top ten.


def ndcg(top: np.ndarray, hits: np.ndarray) -> float:
    found = np.isin(top[:10], hits)
    return float(found @ _DISCOUNTS[: len(found)] / _DISCOUNTS[: len(hits)].sum())


def ranking_findings(
    splits: Iterable[Split], text_links: list[np.ndarray], quality: np.ndarray
) -> Iterator[Finding]:
    gains: dict[tuple[str, str], list[float]] = defaultdict(list)
    shown: dict[tuple[str, str], set[int]] = defaultdict(set)

    def score(test: str, methods: dict[str, Method], past: dict, hits: dict) -> None:
        for name, method in methods.items():
            for user in list(hits)[:_MOST_USERS]:
                top = method(user, past.get(user, NO_HISTORY))
                gains[test, name].append(ndcg(top, hits[user]["course"]))
                shown[test, name].update(top.tolist())

    for fold, (known, held_out) in enumerate(splits):
        methods = _methods(known, fit_ranker(known, text_links, quality)[0])
        hits = _hits(held_out[held_out["user"].isin(known["user"])])
        score("ranking", methods | _svd(known, len(quality)), histories(known), hits)

        # Newcomers are people whom the fit has never seen. As in chat, their ratings are undated.
        everyone = pd.concat([known, held_out]).sort_values(["user", "day"])
        is_new = everyone["user"] % 5 == fold
        others, newcomers = everyone[~is_new], everyone[is_new].assign(period=UNDATED)
        early = newcomers.groupby("user").cumcount() < _FIRST
        methods = _methods(others, fit_ranker(others, text_links, quality)[0])
        test = "ranking for a new user after three ratings"
        score(test, methods, histories(newcomers[early]), _hits(newcomers[~early]))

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
    for course, texts in comments.groupby("course")["text"]:
        named = {find(code) for text in texts for code in CODE.findall(text)} - {None, course}
        if named:
            found.append(not named.isdisjoint(similar(course)))
    if found:
        measure = "share with a named course in the top ten"
        yield "similar courses", OURS, measure, float(np.mean(found)), len(found)


def _hits(held_out: pd.DataFrame) -> dict[int, np.ndarray]:
    return histories(held_out[~(held_out["stars"] < LIKED)])


def _methods(known: pd.DataFrame, ranker: Ranker) -> dict[str, Method]:
    everything = np.ones(len(ranker.traits), bool)
    takers = np.bincount(known["course"], minlength=len(everything))
    return {
        OURS: lambda _, history: ranker.top(history, everything),
        "popularity": lambda _, history: _best(takers, history),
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
        return _best(stars, history)

    return {"SVD (classic)": top}


def _best(scores: np.ndarray, history: np.ndarray) -> np.ndarray:
    reach = min(10 + len(history), len(scores))
    leading = np.argpartition(-scores, reach - 1)[:reach]
    leading = leading[np.argsort(-scores[leading], kind="stable")]
    return leading[~np.isin(leading, history["course"])][:10]
