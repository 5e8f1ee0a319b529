"""Each instructor's rating, pooled over their classes.

rating ~ Normal(instructor, run^2 + response^2 / n),   instructor ~ Normal(campus, instructor^2)
"""

import pandas as pd

from models.analytics.classes import respondents
from models.analytics.collapsed import best_scales, posterior, with_interval
from models.analytics.hierarchy import Hierarchy

COLUMNS = ["instructor_id", "rating", "low", "high", "responses"]


def pool_ratings(offerings: pd.DataFrame, teaching: pd.DataFrame) -> pd.DataFrame:
    rated = teaching.dropna(subset="rating").merge(offerings.drop(columns="rating"))
    if rated.empty:
        return pd.DataFrame(columns=COLUMNS)
    rated["responded"] = rated["responses"].fillna(rated["responded"])

    model = Hierarchy(instructor=0.3, run=0.2, response=0.7)
    campus = model.coefficient(rated["rating"].mean(), 1)
    person = model.level(rated["instructor_id"], campus[[""] * len(rated)], instructor=1)
    mean = person[rated["instructor_id"]]
    model.observe(rated["rating"], mean, run=1, response=1 / respondents(rated))

    pooled = posterior(model, best_scales(model), rating=person[person.members])["rating"]
    table = with_interval(pooled.set_axis(person.members)).clip(1, 5)
    table["responses"] = rated.groupby("instructor_id")["responded"].sum().astype(int)
    return table.rename(columns={"mean": "rating"}).reset_index(names="instructor_id")[COLUMNS]
