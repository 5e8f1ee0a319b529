"""Partially pooled estimates of class averages and of instructors' ratings.

    average ~ Normal(class, sigma_response^2 / n),   class ~ Normal(course, sigma_offering^2)
    course in department in division in campus

    rating     ~ Normal(instructor, sigma_offering^2 + sigma_response^2 / n)
    instructor ~ Normal(campus, sigma_instructor^2)

The scales are set to their posterior mode, not sampled.
"""

import math

import pandas as pd

from db.schema.terms import as_years
from models.analytics.collapsed import map_scales, posterior, with_interval
from models.analytics.hierarchy import Hierarchy
from models.analytics.offerings import CAMPUS, LEVELS, respondents

PRIOR_MEDIANS = {"division": 0.15, "department": 0.2, "course": 0.3}
PRIOR_MEDIANS |= {"offering": 0.2, "response": 0.7}

INSTRUCTOR_PRIOR_MEDIANS = {"instructor": 0.3, "offering": 0.2, "response": 0.7}
RATING_RANGE = (1, 5)
RATING_COLUMNS = ["instructor_id", "rating", "low", "high"]


def pool(
    classes: pd.DataFrame, values: pd.Series, half_life: float = math.inf
) -> dict[str, pd.Series]:
    """IngredientEstimates by key, for each level and for "class", wherever `values` has data.

    A class counts for half as much with each `half_life` of years before its course's latest.
    """
    classes, values = classes[values.notna()], values.dropna()
    if values.empty:
        return {name: pd.Series(dtype=float) for name in [*LEVELS, "class"]}
    hierarchy = Hierarchy()
    levels = hierarchy.nested_levels(classes, campus=hierarchy.coefficient(values.mean(), sd=1))
    course = levels["course"][classes["course_id"]]
    years = classes["term"].map(lambda term: as_years(term) if term else math.nan).astype(float)
    age = (years.groupby(classes["course_id"]).transform("max") - years).fillna(0)
    inflation = 2 ** (age / half_life)
    observed = hierarchy.observe(
        values, course, offering=inflation, response=inflation / respondents(classes)
    )
    scales = map_scales(hierarchy, **PRIOR_MEDIANS)

    levels["class"] = hierarchy.noise_to_level(observed, classes["offering_id"], "offering")
    estimands = {name: level[level.members] for name, level in levels.items()}
    estimates = posterior(hierarchy, scales, **estimands | {"class": observed.mean})
    return {name: estimates[name]["mean"].set_axis(level.members) for name, level in levels.items()}


def pool_ratings(offerings: pd.DataFrame, teaching: pd.DataFrame) -> pd.DataFrame:
    rated = teaching.dropna(subset="rating").merge(offerings.drop(columns="rating"))
    if rated.empty:
        return pd.DataFrame(columns=RATING_COLUMNS)
    rated["responded"] = rated["responses"].fillna(rated["responded"])

    hierarchy = Hierarchy()
    campus = hierarchy.coefficient(rated["rating"].mean(), sd=1)
    person = hierarchy.level(rated["instructor_id"], campus[[CAMPUS] * len(rated)], instructor=1)
    mean = person[rated["instructor_id"]]
    hierarchy.observe(rated["rating"], mean, offering=1, response=1 / respondents(rated))

    scales = map_scales(hierarchy, **INSTRUCTOR_PRIOR_MEDIANS)
    pooled = posterior(hierarchy, scales, rating=person[person.members])["rating"]
    table = with_interval(pooled.set_axis(person.members)).clip(*RATING_RANGE)
    return table.rename(columns={"mean": "rating"}).reset_index(names="instructor_id")[
        RATING_COLUMNS
    ]
