"""GEM: how light and how well liked a course is, from 0 to 100.

    gem = sum over the ingredients of weight * curve((x - the campus median) / scale + offset)

Each x is a pooled estimate, so that three glowing answers do not top the ranking. The ingredients
that a campus has share out the 100 points by their weights. An ingredient's points are what it adds
to the `base` score of a median course; one that is unknown for a course adds none.

The curve is logistic, so praise levels off. For hours it does not level off on the heavy side:
twenty a week always costs more than ten. Totals under FLOOR are then squeezed to stay above zero.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import expit

from models.analytics.forecasts import CourseTables, reported_gpas
from models.analytics.offerings import (
    assumed_comments,
    log_hours,
    recency_rank,
    with_current_department,
)
from models.analytics.pooling import pool
from models.analytics.qreview import classic_gem

# Catalog levels run from 0, introductory, to 2, graduate.
MIDDLE_LEVEL, TOP_LEVEL = 1, 2
# The prerequisites field also holds "None" and enrolment rules, which ask for no knowledge.
REAL_PREREQUISITE = r"(?is)^(?!\W*(?:pre\S*\s+)?no(?:ne)?\b).*(?:\d|prereq|background|experience)"
# Shrinks a course's stars, as if this many more people had given it the campus's mean.
PSEUDO_RATERS = 10
HALF_LIFE = 2  # Years. A course that has changed is judged by how it is liked now.


class GemInputs(NamedTuple):
    """The tables of these names. `stars` has a course's mean `stars` and its number of `raters`."""

    offerings: pd.DataFrame
    grades: pd.DataFrame
    stars: pd.DataFrame
    polarity: pd.DataFrame
    workload: pd.DataFrame
    course_gpas: pd.DataFrame


class IngredientEstimates(NamedTuple):
    """A column for each ingredient."""

    by_course: pd.DataFrame  # Of its next class.
    by_class: pd.DataFrame


def estimate_ingredients(campus: CourseTables, inputs: GemInputs) -> IngredientEstimates:
    classes, graded = (
        with_current_department(table, campus.courses)
        for table in (inputs.offerings, reported_gpas(inputs.grades))
    )
    graded = graded.assign(responded=1 / graded["noise"], enrolled=np.nan)
    full_terms = classes[~classes["short"]]
    observed = inputs.polarity.query("comments + summarised > 0")
    reception = {level: rows.set_index("key")["mean"] for level, rows in observed.groupby("level")}
    nothing = pd.Series(dtype=float)
    prior = _prior_knowledge(campus.courses.set_index("course_id"))
    instructors = pool(classes, classes["instructor_rating"])
    recommend = _with_fallback(classes["recommend"], classes["rating"])
    workload = inputs.workload.set_index("course_id")

    by_course = {
        # A summer week is not comparable with the others.
        "hours": workload["hours_next"].mask(workload["short"] & (not full_terms.empty)),
        "grades": inputs.course_gpas.set_index("course_id")["median"],
        "instructors": instructors["course"],
        "reception": reception.get("course", nothing),
        "recommend": _with_fallback(
            pool(classes, recommend, HALF_LIFE)["course"], _shrunk_stars(inputs.stars)
        ),
    }
    by_class = {
        "hours": np.exp(pool(full_terms, log_hours(full_terms))["class"]),
        "grades": pool(graded, graded["gpa"])["class"],
        "instructors": instructors["class"],
        "reception": reception.get("class", nothing).rename(int),
        "recommend": pool(classes, recommend)["class"],
    }
    courses, each_class = _table(by_course, "course_id"), _table(by_class, "offering_id")
    course_of = pd.concat([classes, graded]).groupby("offering_id")["course_id"].first()
    return IngredientEstimates(
        courses.assign(prior=prior.reindex(courses.index)),
        each_class.assign(prior=course_of.reindex(each_class.index).map(prior).astype(float)),
    )


def _table(columns: dict[str, pd.Series], key: str) -> pd.DataFrame:
    return pd.DataFrame(columns, dtype=float).rename_axis(key)


def _with_fallback(best: pd.Series, other: pd.Series) -> pd.Series:
    """`best`, with its gaps filled from `other`, which is shifted to have the same median."""
    gap = best.median() - other.median()
    return best.combine_first((other + (0 if np.isnan(gap) else gap)).clip(1, 5))


def _shrunk_stars(stars: pd.DataFrame) -> pd.Series:
    total = stars["stars"] * stars["raters"] + PSEUDO_RATERS * stars["stars"].mean()
    return total / (stars["raters"] + PSEUDO_RATERS)


def _prior_knowledge(courses: pd.DataFrame) -> pd.Series:
    """From 0, introductory and open to all, to 1, a graduate course with prerequisites."""
    required = courses["prerequisites"].astype(object).str.contains(REAL_PREREQUISITE).astype(bool)
    prior = (courses["level"].fillna(MIDDLE_LEVEL) / TOP_LEVEL + required) / 2
    return prior.where(courses["level"].notna() | required)


class ScoringCurve(NamedTuple):
    weight: float
    scale: float  # Negative where less is better.
    offset: float = 0.0  # Positive where the median is already good enough.
    levels_off: bool = True  # Whether the penalty for a bad value has a limit.


INGREDIENTS = {
    "hours": ScoringCurve(56, -0.22, 0.2, levels_off=False),  # in log hours
    "grades": ScoringCurve(20, 0.17),
    "prior": ScoringCurve(5, -0.25),
    "instructors": ScoringCurve(4, 0.2),
    "reception": ScoringCurve(7, 0.1),
    "recommend": ScoringCurve(28, 0.2, 1.2),
}
# A course needs one of these to have a score. The catalog's prerequisites alone are not enough.
OBSERVED = [name for name in INGREDIENTS if name != "prior"]
FLOOR = 30
# Shrinks the share of gem mentions towards zero, as if this many more comments had made none.
PSEUDO_COMMENTS = 20


def score_gems(
    estimates: IngredientEstimates,
    offerings: pd.DataFrame,
    scored: pd.DataFrame,
    others: pd.DataFrame | None = None,
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The score of each course with its breakdown, and of each class. Some have none.

    `others` has the ingredients of further courses, which count only toward the medians.
    """
    by_course, by_class = (table.dropna(subset=OBSERVED, how="all") for table in estimates)
    median = _transformed(pd.concat([by_course, others], ignore_index=True), 0.0).median().dropna()
    classic = classic_gem(offerings, scored)
    is_latest = recency_rank(offerings) == 1

    gems = _scores(_transformed(by_course, _gem_share("course_id", offerings, scored)), median)
    latest_classic = classic[is_latest].groupby(offerings["course_id"]).mean()
    gems = gems.join(by_course).assign(
        rank=gems["gem"].rank(method="min", ascending=False).astype(int),
        gem_classic=latest_classic.reindex(gems.index),
        gem_mentions=scored.groupby("course_id")["gem"].sum().reindex(gems.index, fill_value=0),
    )
    class_gems = _scores(
        _transformed(by_class, _gem_share("offering_id", offerings, scored)), median
    )
    class_gems["gem_classic"] = classic.set_axis(offerings["offering_id"]).reindex(class_gems.index)
    return gems.reset_index(), class_gems[["gem", "gem_classic"]].reset_index()


def _gem_share(by: str, classes: pd.DataFrame, scored: pd.DataFrame) -> pd.Series:
    """The share of each group's comments that call it a gem, summarised comments included."""
    summarised = classes[~classes["offering_id"].isin(scored["offering_id"])]
    count = assumed_comments(summarised)
    assumed = summarised.assign(comments=count, gem=count * summarised["summary_gem"].clip(0, 1))
    mentions = pd.concat([scored.assign(comments=1), assumed]).dropna(subset="gem")
    totals = mentions.groupby(by)[["gem", "comments"]].sum()
    return totals["gem"] / (totals["comments"] + PSEUDO_COMMENTS)


def _transformed(estimates: pd.DataFrame, gem_share: pd.Series | float) -> pd.DataFrame:
    """The estimates on the scales that they are judged on."""
    return estimates.assign(
        hours=np.log(estimates["hours"]),
        reception=estimates["reception"] + pd.Series(gem_share, estimates.index).fillna(0),
    )


def _scores(measures: pd.DataFrame, median: pd.Series) -> pd.DataFrame:
    """`gem`, `base` and each ingredient's points. `median` has the ingredients of this campus."""
    whole = sum(INGREDIENTS[name].weight for name in median.index)
    points, base = pd.DataFrame(0.0, measures.index, list(INGREDIENTS)), 0.0
    for name, middle in median.items():
        weight, scale, offset, levels_off = INGREDIENTS[str(name)]
        z = (measures[name] - middle) / scale + offset
        curve = expit(z) if levels_off else expit(z).where(z > 0, 0.5 + z / 4)  # Its tangent.
        points[name] = (100 * weight / whole * (curve - expit(offset))).fillna(0)
        base += 100 * weight / whole * expit(offset)

    total = base + points.sum(axis=1)
    gem = total.mask(total < FLOOR, FLOOR * np.exp(total / FLOOR - 1))
    squeeze = ((gem - base) / (total - base)).where(total < FLOOR, 1)  # So that they still add up.
    return points.mul(squeeze, axis=0).add_suffix("_points").assign(gem=gem, base=base)
