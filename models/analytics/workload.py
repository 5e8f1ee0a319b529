"""How many hours a course takes, and how much of that is down to who teaches it.

y = log(hours), in the model of class_model.py.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd

from models.analytics.classes import MIN_HOURS, respondents
from models.analytics.collapsed import with_interval
from models.analytics.forecasts import Campus, forecast
from models.analytics.measures import HOURS
from models.analytics.sampling import ShowProgress

# A class's own spread of answers counts as much as the campus's once it has this many.
SPREAD_PSEUDO_RESPONSES = 40
_NAMES = {"median": "hours_next", "low": "hours_next_low", "high": "hours_next_high"}


class Workload(NamedTuple):
    courses: pd.DataFrame
    teams: pd.DataFrame
    instructors: pd.DataFrame
    fit: pd.DataFrame


def reported_hours(offerings: pd.DataFrame) -> pd.DataFrame:
    """The classes with hours, as `forecast` takes them. Scattered answers count for less."""
    classes = offerings.dropna(subset="hours")
    answered = classes["hours_count"].where(classes["hours_count"] > 0)
    size = answered.fillna(respondents(classes))
    spread = (classes["hours_sd"] / classes["hours"].clip(lower=MIN_HOURS)) ** 2
    relative = (spread / spread.mean()).fillna(1)
    pooled = (relative * size + SPREAD_PSEUDO_RESPONSES) / (size + SPREAD_PSEUDO_RESPONSES)
    return classes.assign(
        value=classes["hours"], responses=classes["responded"].fillna(answered), noise=pooled / size
    )


def estimate_workload(offerings: pd.DataFrame, campus: Campus, step: ShowProgress) -> Workload:
    classes = reported_hours(offerings)
    found = forecast(HOURS, classes, campus, step)
    effects = np.expm1(with_interval(found.effects)).rename(columns={"mean": "effect"})
    lectured = campus.courses.loc[~campus.courses["individual"], ["course_id"]]
    in_full_terms = classes[~classes["short"]].merge(lectured)
    taught = (
        campus.teaching[["offering_id", "instructor_id"]].drop_duplicates().merge(in_full_terms)
    )
    return Workload(
        found.courses.rename(columns=_NAMES).reset_index(),
        found.teams.reset_index(),
        _instructor_counts(taught).join(effects).reset_index(),
        found.fit,
    )


def _instructor_counts(taught: pd.DataFrame) -> pd.DataFrame:
    """The data behind each effect. `compared` counts the courses that also ran without them."""
    own = taught.groupby(["instructor_id", "course_id"])["offering_id"].transform("size")
    total = taught.groupby("course_id")["offering_id"].transform("nunique")
    return (
        taught.assign(compared=taught["course_id"].where(own < total))
        .groupby("instructor_id")
        .agg(
            classes=("offering_id", "size"),
            courses=("course_id", "nunique"),
            compared=("compared", "nunique"),
        )
        .astype(int)
    )
