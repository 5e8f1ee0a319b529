"""GEM: how light and how well liked a course is, from 0 to 100.

    gem = sum over five ingredients of weight * logistic((x - the campus median) / scale + offset)

Each x is a pooled estimate, so that three glowing answers do not top the ranking. An ingredient's
points are what it adds to the `base` score of a median course; an unknown one adds none. The
logistic levels off, so that no amount of praise makes up for twenty hours a week.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import expit

from models.analytics.classes import (
    assumed_comments,
    log_hours,
    recency_rank,
    with_current_department,
)
from models.analytics.classic import classic_gem
from models.analytics.pooling import pool


class Ingredient(NamedTuple):
    weight: float
    scale: float  # Negative where less is better.
    offset: float = 0.0  # Positive where the median is already good enough.


INGREDIENTS = {
    "hours": Ingredient(56, -0.22, 0.2),  # in log hours
    "prior": Ingredient(5, -0.25),
    "instructors": Ingredient(4, 0.2),
    "reception": Ingredient(7, 0.1),
    "recommend": Ingredient(28, 0.2, 1.2),
}
BASE = sum(each.weight * expit(each.offset) for each in INGREDIENTS.values())
# Shrinks the share of gem mentions towards zero, as if this many more comments had made none.
PSEUDO_COMMENTS = 20
# Catalog levels run from 0, introductory, to 2, graduate.
MIDDLE_LEVEL, TOP_LEVEL = 1, 2
# The prerequisites field also holds "None" and enrolment rules, which ask for no knowledge.
REAL_PREREQUISITE = r"(?is)^(?!\W*(?:pre\S*\s+)?no(?:ne)?\b).*(?:\d|prereq|background|experience)"


def score_gems(
    courses: pd.DataFrame,
    offerings: pd.DataFrame,
    scored: pd.DataFrame,
    polarity: pd.DataFrame,
    workload: pd.DataFrame,
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The score of each reviewed course with its breakdown, and the score of each class."""
    classes = with_current_department(offerings, courses)
    classes = classes.set_index("offering_id", drop=False).rename_axis(None)
    classes["gem_classic"] = classic_gem(offerings, scored).set_axis(offerings["offering_id"])
    observed = polarity[polarity["comments"] + polarity["summarised"] > 0]
    reception = {level: rows.set_index("key")["mean"] for level, rows in observed.groupby("level")}
    prior = _prior_knowledge(courses.set_index("course_id"))
    instructors = pool(classes, classes["instructor_rating"])
    # Where nobody was asked whether they recommend a course, its overall rating says the same.
    question = "recommend" if classes["recommend"].notna().any() else "rating"
    recommend = pool(classes, classes[question])

    reviewed = pd.Index(pd.concat([classes["course_id"], scored["course_id"]]).unique())
    by_course = pd.DataFrame(index=reviewed.rename("course_id")).assign(
        hours=workload.set_index("course_id")["hours_next"].reindex(reviewed),
        prior=prior.reindex(reviewed),  # An empty frame would take on every course.
        instructors=instructors["course"],
        reception=reception.get("course", np.nan),
        recommend=recommend["course"],
    )
    by_class = pd.DataFrame(index=classes.index).assign(
        hours=np.exp(pool(classes, log_hours(classes))["class"]),
        prior=classes["course_id"].map(prior),
        instructors=instructors["class"],
        reception=classes["offering_id"].astype(str).map(reception.get("class", {})),
        recommend=recommend["class"],
    )
    by_course, by_class = by_course.astype(float), by_class.astype(float)
    median = _measures(by_course, 0.0).median()

    points = _points(_measures(by_course, _gem_share("course_id", classes, scored)), median)
    gem = BASE + points.sum(axis=1)
    latest = classes[recency_rank(classes) == 1]
    summary = pd.DataFrame(index=by_course.index).assign(
        gem=gem,
        rank=gem.rank(method="min", ascending=False).astype(int),
        gem_classic=latest.groupby("course_id")["gem_classic"].mean(),
        base=BASE,
        gem_mentions=scored.groupby("course_id")["gem"].sum().reindex(gem.index, fill_value=0),
    )
    class_points = _points(_measures(by_class, _gem_share("offering_id", classes, scored)), median)
    return (
        summary.join([by_course, points.add_suffix("_points")]).reset_index(),
        classes.assign(gem=BASE + class_points.sum(axis=1))[["offering_id", "gem", "gem_classic"]],
    )


def _prior_knowledge(courses: pd.DataFrame) -> pd.Series:
    """From 0, introductory and open to all, to 1, a graduate course with prerequisites."""
    required = courses["prerequisites"].astype(object).str.contains(REAL_PREREQUISITE).astype(bool)
    prior = (courses["level"].fillna(MIDDLE_LEVEL) / TOP_LEVEL + required) / 2
    return prior.where(courses["level"].notna() | required)


def _gem_share(by: str, classes: pd.DataFrame, scored: pd.DataFrame) -> pd.Series:
    """The share of each group's comments that call it a gem, summarised comments included."""
    summarised = classes[~classes["offering_id"].isin(scored["offering_id"])]
    count = assumed_comments(summarised)
    assumed = summarised.assign(comments=count, gem=count * summarised["summary_gem"].clip(0, 1))
    mentions = pd.concat([scored.assign(comments=1), assumed]).dropna(subset="gem")
    totals = mentions.groupby(by)[["gem", "comments"]].sum()
    return totals["gem"] / (totals["comments"] + PSEUDO_COMMENTS)


def _measures(estimates: pd.DataFrame, gem_share: pd.Series | float) -> pd.DataFrame:
    """The estimates on the scales that they are judged on."""
    return estimates.assign(
        hours=np.log(estimates["hours"]),
        reception=estimates["reception"] + pd.Series(gem_share, estimates.index).fillna(0),
    )


def _points(measures: pd.DataFrame, median: pd.Series) -> pd.DataFrame:
    points = {
        name: weight * (expit((measures[name] - median[name]) / scale + offset) - expit(offset))
        for name, (weight, scale, offset) in INGREDIENTS.items()
    }
    return pd.DataFrame(points).fillna(0)
