"""What people's ratings say about courses: which go together, and which are in demand.

together[i, j] = sum over people who liked both of closeness in time / their number of courses,
                 over sqrt((fans of i + 5) (fans of j + 5))
onward         = two steps of a walk along `together`
kindred        = the cosine of two courses' rows of `together`
repeated       = the share of i's fans who liked j, where more than one did, damped for a popular j
proxy          = what goes together with the courses that read most like i
"""

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.ndimage import gaussian_filter1d

from models.recommender.history import CROWD, LIKED, PERIODS, UNDATED, fondness
from models.recommender.links import alike, product, scaled, strongest

_DIMENSIONS = 32
_REACH = 40  # A course is paired with this many that the same person took next, at most.


def crowd_links(ratings: pd.DataFrame, text: sparse.csr_array) -> dict[str, sparse.csr_array]:
    count = text.shape[0]
    liked = ratings.assign(fondness=fondness(ratings["stars"].to_numpy())).query("fondness > 0")
    public, people = _pairs(liked[~liked["private"]], count)
    private, chatters = _pairs(liked[liked["private"]], count)
    damping = sparse.diags_array((np.bincount(liked["course"], minlength=count) + 5.0) ** -0.5)
    together = strongest(damping @ (public + private * (chatters >= CROWD)) @ damping)
    step = scaled(together, order=1)
    return {
        "together": together,
        "onward": product(step, step),
        "kindred": alike(scaled(together + 0.3 * sparse.eye_array(count, dtype=np.float32))),
        "repeated": strongest(damping @ damping @ (people * (people > 1)) @ damping),
        "proxy": product(scaled(strongest(text, 30).power(2), order=1), together),
    }


def _pairs(liked: pd.DataFrame, count: int) -> tuple[sparse.csr_array, sparse.csr_array]:
    """For each two courses, the weight of the people who liked both, and their number."""
    user, course, day = (liked[name].to_numpy() for name in ("user", "course", "day"))
    share = liked["fondness"].to_numpy() / np.sqrt(np.bincount(user)[user])
    soon = max(1.0, liked["day"].std() / 10)
    weights = people = sparse.csr_array((count, count), dtype=np.float32)
    for lag in range(1, _REACH + 1):
        first = np.flatnonzero(user[lag:] == user[:-lag])
        if not len(first):
            break
        second = first + lag
        gap = np.nan_to_num(np.abs(day[second] - day[first]) / soon, nan=3)
        weight = (share[first] * share[second] / np.sqrt(1 + gap)).astype(np.float32)
        cells = course[first], course[second]
        weights = weights + sparse.csr_array((weight, cells), weights.shape)
        people = people + sparse.csr_array((np.ones_like(weight), cells), people.shape)
    return weights + weights.T, people + people.T


def places(ratings: pd.DataFrame, count: int) -> np.ndarray:
    """Unit vectors from a truncated SVD of who took what. Chat ratings stay out of it."""
    added = ratings[~ratings["private"]]
    if not added["user"].duplicated().any():
        return np.empty((count, 0), np.float32)
    from sklearn.utils.extmath import randomized_svd

    course, user = added["course"].to_numpy(), pd.factorize(added["user"])[0]
    weights = ((np.bincount(course)[course] + 5) * np.bincount(user)[user]) ** -0.5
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
    return np.log((fans / usual + 10) / (np.bincount(rated["course"], minlength=count) + 10))


def activity(ratings: pd.DataFrame, count: int) -> np.ndarray:
    dated = ratings[ratings["period"] != UNDATED]
    cells = dated["course"] * PERIODS + dated["period"]
    busy = np.bincount(cells, minlength=count * PERIODS).reshape(count, PERIODS)
    smooth = gaussian_filter1d(busy.astype(np.float32), PERIODS / 10, axis=1) + 2 / PERIODS
    return smooth / smooth.mean(axis=1, keepdims=True)
