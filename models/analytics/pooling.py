"""Pooled estimates of any class average, such as the recommendation score.

    average ~ Normal(course + run, response^2 / n),   course in department in division in campus

The scales are set to their likeliest values: these estimates are shown without intervals.
"""

import pandas as pd

from models.analytics.classes import LEVELS, respondents
from models.analytics.collapsed import best_scales, posterior
from models.analytics.hierarchy import Hierarchy


def pool(classes: pd.DataFrame, values: pd.Series) -> dict[str, pd.Series]:
    """Estimates by key, for each level and for "class", wherever `values` says anything."""
    classes, values = classes[values.notna()], values.dropna()
    if values.empty:
        return {name: pd.Series(dtype=float) for name in [*LEVELS, "class"]}
    model = Hierarchy(division=0.15, department=0.2, course=0.3, run=0.2, response=0.7)
    levels = model.nest(classes, centre=values.mean(), spread=1)
    courses = levels["course"][classes["course_id"]]
    observed = model.observe(values, courses, run=1, response=1 / respondents(classes))
    scales = best_scales(model)

    levels["class"] = model.separate(observed, classes["offering_id"], "run")
    questions = {name: level[level.members] for name, level in levels.items()}
    answers = posterior(model, scales, **questions | {"class": observed.mean})
    return {name: answers[name]["mean"].set_axis(level.members) for name, level in levels.items()}
