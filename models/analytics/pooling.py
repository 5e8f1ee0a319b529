"""Partially pooled estimates of any class average, such as the recommendation score.

    average ~ Normal(class, sigma_response^2 / n),   class ~ Normal(course, sigma_offering^2)
    course in department in division in campus

The scales are set to their posterior mode, as these estimates are shown without intervals.
"""

import math

import pandas as pd

from db.schema.terms import as_years
from models.analytics.classes import LEVELS, respondents
from models.analytics.collapsed import map_scales, posterior
from models.analytics.hierarchy import Hierarchy

PRIOR_MEDIANS = {"division": 0.15, "department": 0.2, "course": 0.3}
PRIOR_MEDIANS |= {"offering": 0.2, "response": 0.7}


def pool(
    classes: pd.DataFrame, values: pd.Series, half_life: float = math.inf
) -> dict[str, pd.Series]:
    """Estimates by key, for each level and for "class", wherever `values` has data.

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
    doubt = 2 ** (age / half_life)
    observed = hierarchy.observe(
        values, course, offering=doubt, response=doubt / respondents(classes)
    )
    scales = map_scales(hierarchy, **PRIOR_MEDIANS)

    levels["class"] = hierarchy.noise_to_level(observed, classes["offering_id"], "offering")
    estimands = {name: level[level.members] for name, level in levels.items()}
    estimates = posterior(hierarchy, scales, **estimands | {"class": observed.mean})
    return {name: estimates[name]["mean"].set_axis(level.members) for name, level in levels.items()}
