"""What people's ratings say about courses: which go together, and which are in demand.

co_occurrence[i, j] = sum over people who liked both of closeness in time / their number of
                      courses, over sqrt((fans of i + 5) (fans of j + 5))
two_step            = two steps of a random walk along co_occurrence
item_cosine         = the cosine of two courses' rows of co_occurrence
confidence          = the share of i's fans who liked j, where more than one did, damped for a
                      popular j
via_text            = what co-occurs with the courses whose text is most like i's
"""

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.ndimage import gaussian_filter1d

from models.recommend.history import CROWD, LIKED, PERIODS, UNDATED, preference
from models.recommend.links import alike, product, scaled, strongest

_DIMENSIONS = 32
_PRIOR_FANS = 5.0
_PRIOR_RATERS = 10
_SELF_WEIGHT = 0.3  # So that two courses that co-occur only with each other are alike.
_TEXT_NEIGHBOURS = 30
_UNDATED_GAP = 3  # In tenths of the dates' standard deviation.
_REACH = 40  # A course is paired with this many that the same person took next, at most.


def crowd_links(ratings: pd.DataFrame, text: sparse.csr_array) -> dict[str, sparse.csr_array]:
    count = text.shape[0]
    liked = ratings.assign(preference=preference(ratings["stars"].to_numpy())).query(
        "preference > 0"
    )
    public, people = _pairs(liked[~liked["private"]], count)
    private, chat_people = _pairs(liked[liked["private"]], count)
    damping = sparse.diags_array(
        (np.bincount(liked["course"], minlength=count) + _PRIOR_FANS) ** -0.5
    )
    co_occurrence = strongest(damping @ (public + private * (chat_people >= CROWD)) @ damping)
    step = scaled(co_occurrence, order=1)
    return {
        "co_occurrence": co_occurrence,
        "two_step": product(step, step),
        "item_cosine": alike(
            scaled(co_occurrence + _SELF_WEIGHT * sparse.eye_array(count, dtype=np.float32))
        ),
        "confidence": strongest(damping @ damping @ (people * (people > 1)) @ damping),
        "via_text": product(
            scaled(strongest(text, _TEXT_NEIGHBOURS).power(2), order=1), co_occurrence
        ),
    }


def _pairs(liked: pd.DataFrame, count: int) -> tuple[sparse.csr_array, sparse.csr_array]:
    """For each two courses, the weight of the people who liked both, and their number."""
    user, course, day = (liked[name].to_numpy() for name in ("user", "course", "day"))
    share = liked["preference"].to_numpy() / np.sqrt(np.bincount(user)[user])
    soon = max(1.0, liked["day"].std() / 10)
    weights = people = sparse.csr_array((count, count), dtype=np.float32)
    for lag in range(1, _REACH + 1):
        first = np.flatnonzero(user[lag:] == user[:-lag])
        if not len(first):
            break
        second = first + lag
        gap = np.nan_to_num(np.abs(day[second] - day[first]) / soon, nan=_UNDATED_GAP)
        weight = (share[first] * share[second] / np.sqrt(1 + gap)).astype(np.float32)
        cells = course[first], course[second]
        weights = weights + sparse.csr_array((weight, cells), weights.shape)
        people = people + sparse.csr_array((np.ones_like(weight), cells), people.shape)
    return weights + weights.T, people + people.T


def embeddings(ratings: pd.DataFrame, count: int) -> np.ndarray:
    """Unit vectors from a truncated SVD of who took what. Chat ratings stay out of it."""
    added = ratings[~ratings["private"]]
    if not added["user"].duplicated().any():
        return np.empty((count, 0), np.float32)
    from sklearn.utils.extmath import randomized_svd

    course, user = added["course"].to_numpy(), pd.factorize(added["user"])[0]
    weights = ((np.bincount(course)[course] + _PRIOR_FANS) * np.bincount(user)[user]) ** -0.5
    weights *= np.bincount(user)[user] > 1
    takers = sparse.csr_array((weights, (course, user)), (count, user.max() + 1), np.float32)
    axes, sizes, _ = randomized_svd(takers, _DIMENSIONS, n_iter=7, random_state=0)
    vectors = axes * sizes**2
    return vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-5)


def popularity(ratings: pd.DataFrame, count: int) -> np.ndarray:
    return np.log1p(np.bincount(ratings["course"], minlength=count))


def liking(ratings: pd.DataFrame, count: int) -> np.ndarray:
    """The log of the share of a course's raters who liked it, relative to all courses'."""
    rated = ratings.dropna(subset="stars")
    liked = rated["stars"] >= LIKED
    usual = (liked.sum() + 1) / (len(rated) + 1)
    fans = np.bincount(rated["course"], liked, count)
    return np.log(
        (fans / usual + _PRIOR_RATERS)
        / (np.bincount(rated["course"], minlength=count) + _PRIOR_RATERS)
    )


def activity(ratings: pd.DataFrame, count: int) -> np.ndarray:
    dated = ratings[ratings["period"] != UNDATED]
    cells = dated["course"] * PERIODS + dated["period"]
    busy = np.bincount(cells, minlength=count * PERIODS).reshape(count, PERIODS)
    smooth = gaussian_filter1d(busy.astype(np.float32), PERIODS / 10, axis=1) + 2 / PERIODS
    return smooth / smooth.mean(axis=1, keepdims=True)
