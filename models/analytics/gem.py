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

from models.analytics.classes import assumed_comments, recency_rank
from models.analytics.classic import classic_gem
from models.analytics.ingredients import Estimates


class Ingredient(NamedTuple):
    weight: float
    scale: float  # Negative where less is better.
    offset: float = 0.0  # Positive where the median is already good enough.
    levels_off: bool = True  # On its bad side.


INGREDIENTS = {
    "hours": Ingredient(56, -0.22, 0.2, levels_off=False),  # in log hours
    "grades": Ingredient(20, 0.17),
    "prior": Ingredient(5, -0.25),
    "instructors": Ingredient(4, 0.2),
    "reception": Ingredient(7, 0.1),
    "recommend": Ingredient(28, 0.2, 1.2),
}
# What the catalog says of prior knowledge is no ground for a score by itself.
EVIDENCE = [name for name in INGREDIENTS if name != "prior"]
FLOOR = 30
# Shrinks the share of gem mentions towards zero, as if this many more comments had made none.
PSEUDO_COMMENTS = 20


def score_gems(
    estimates: Estimates, offerings: pd.DataFrame, scored: pd.DataFrame
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The score of each course with its breakdown, and of each class. Some have none."""
    by_course, by_class = (table.dropna(subset=EVIDENCE, how="all") for table in estimates)
    median = _measures(by_course, 0.0).median().dropna()
    classic = classic_gem(offerings, scored)
    is_latest = recency_rank(offerings) == 1

    gems = _scores(_measures(by_course, _gem_share("course_id", offerings, scored)), median)
    latest_classic = classic[is_latest].groupby(offerings["course_id"]).mean()
    gems = gems.join(by_course).assign(
        rank=gems["gem"].rank(method="min", ascending=False).astype(int),
        gem_classic=latest_classic.reindex(gems.index),
        gem_mentions=scored.groupby("course_id")["gem"].sum().reindex(gems.index, fill_value=0),
    )
    class_gems = _scores(_measures(by_class, _gem_share("offering_id", offerings, scored)), median)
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


def _measures(estimates: pd.DataFrame, gem_share: pd.Series | float) -> pd.DataFrame:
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
