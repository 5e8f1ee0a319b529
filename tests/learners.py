"""Made-up learners with known tastes, for testing the recommender and the star models."""

import numpy as np
import pandas as pd

from models.recommend.inputs import index_ratings
from models.recommend.ratings import HISTORY, UNDATED

TOPICS, COURSES = 4, 40
IDS = pd.Index([f"topic{number % TOPICS}-course-{number:02}" for number in range(COURSES)])
NO_REPORTS = np.full(COURSES, np.nan)
_SAID = {
    1: ["awful and useless", "a waste of time"],
    2: ["rather dull", "confusing at times"],
    3: ["it was okay", "so so"],
    4: ["good course", "useful but long"],
    5: ["superb in every way", "loved it"],
}


def tidy_ratings(users=200, each=5, seed=0):
    """User u takes courses of topic u % TOPICS. Later courses rate higher; u0 is kind, u4 harsh."""
    random = np.random.default_rng(seed)
    rows = []
    for user in range(users):
        for course in random.choice(range(user % TOPICS, COURSES, TOPICS), each, replace=False):
            mean = 2.8 + 1.5 * course / COURSES + (user // TOPICS % 2 == 0) * 0.8
            stars = int(np.clip(round(random.normal(mean, 0.5)), 1, 5))
            day = np.datetime64("2024-01-01") + random.integers(300)
            rows.append((f"u{user}", IDS[course], stars, random.choice(_SAID[stars]), str(day)))
    table = pd.DataFrame(rows, columns=["user", "course", "rating", "comment", "date"])
    return table.assign(course_id=table["course"])


def model_ratings(**options):
    return index_ratings(tidy_ratings(**options), IDS)


def history(*rated):
    """From (position, stars) pairs."""
    return np.array([(course, stars, 1, UNDATED) for course, stars in rated], HISTORY)
