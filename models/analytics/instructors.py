"""Each instructor's rating, partially pooled over their classes.

    rating     ~ Normal(instructor, sigma_offering^2 + sigma_response^2 / n)
    instructor ~ Normal(campus, sigma_instructor^2)

The scales are set to their posterior mode.
"""

import pandas as pd

from models.analytics.classes import CAMPUS, respondents
from models.analytics.collapsed import map_scales, posterior, with_interval
from models.analytics.hierarchy import Hierarchy

PRIOR_MEDIANS = {"instructor": 0.3, "offering": 0.2, "response": 0.7}
RATING_RANGE = (1, 5)
COLUMNS = ["instructor_id", "rating", "low", "high"]


def pool_ratings(offerings: pd.DataFrame, teaching: pd.DataFrame) -> pd.DataFrame:
    rated = teaching.dropna(subset="rating").merge(offerings.drop(columns="rating"))
    if rated.empty:
        return pd.DataFrame(columns=COLUMNS)
    rated["responded"] = rated["responses"].fillna(rated["responded"])

    hierarchy = Hierarchy()
    campus = hierarchy.coefficient(rated["rating"].mean(), sd=1)
    person = hierarchy.level(rated["instructor_id"], campus[[CAMPUS] * len(rated)], instructor=1)
    mean = person[rated["instructor_id"]]
    hierarchy.observe(rated["rating"], mean, offering=1, response=1 / respondents(rated))

    scales = map_scales(hierarchy, **PRIOR_MEDIANS)
    pooled = posterior(hierarchy, scales, rating=person[person.members])["rating"]
    table = with_interval(pooled.set_axis(person.members)).clip(*RATING_RANGE)
    return table.rename(columns={"mean": "rating"}).reset_index(names="instructor_id")[COLUMNS]
