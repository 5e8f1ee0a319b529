"""How the stars given in chat reach other students. Anyone can make an account, and can see
predictions, so no one person may have much say or be readable from them.

The star model is fitted without them. They only shift their own course's prediction, by the s that
solves

    sum over its raters of clip(stars - prediction - s, -1, 1) = 25 s

This is Huber's robust mean, shrunk toward zero. One rater can change the left side by 2 at most,
and so s by 2 / 25. Then s is rounded to whole steps, so that most ratings change nothing that can
be seen, and is allowed one step for each rater beyond five, so that five reveal nothing at all.
"""

import numpy as np
import pandas as pd
from scipy.optimize import brentq

from models.recommend.ratings import BEST, CROWD, LIKED, NO_HISTORY, WORST
from models.recommend.star_model import StarModel

HUBER_DELTA = 1.0
PRIOR_RATERS = 25
# Above 2 * HUBER_DELTA / PRIOR_RATERS, so that one person moves a prediction by one step at most.
STEP = 0.09


def chat_shifts(ratings: pd.DataFrame, model: StarModel) -> np.ndarray:
    """For each course, from the `course` and `stars` of one row for each rater."""
    shifts = np.zeros(len(model.biases))
    predicted = model.predict(NO_HISTORY, np.arange(len(shifts)))
    for _, rows in ratings.dropna(subset="stars").groupby("course"):
        course, stars = rows["course"].iloc[0], rows["stars"]
        steps = round(_shrunken_huber_mean(stars.to_numpy() - predicted[course]) / STEP)
        allowed = max(len(stars) - CROWD, 0)
        shifts[course] = STEP * np.clip(steps, -allowed, allowed)
    return shifts


def for_ranking(ratings: pd.DataFrame) -> pd.DataFrame:
    """The ranker is told that a course was taken once five have rated it, and whether it was
    liked once more than five have given it stars. It never sees the stars themselves."""
    by_course = ratings.groupby("course_id")["rating"]
    is_known = ratings["rating"].notna() & (by_course.transform("count") > CROWD)
    liked = pd.Series(np.where(ratings["rating"] >= LIKED, BEST, WORST), ratings.index)
    return ratings.assign(rating=liked.where(is_known))[by_course.transform("size") >= CROWD]


def _shrunken_huber_mean(residuals: np.ndarray) -> float:
    def gradient(shift: float) -> float:
        return (residuals - shift).clip(-HUBER_DELTA, HUBER_DELTA).sum() - PRIOR_RATERS * shift

    return brentq(gradient, -BEST, BEST)
