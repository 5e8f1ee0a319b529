"""QReview's methods: the baselines that ours are measured against.

Polarity   comment ~ Normal(department + class, comment^2),   class ~ Normal(0, 1),
           department in division
Workload   the same on hours, with a mean for each class, times an instructor factor near 1
GEM        (5 - hours) + 10 * mean polarity * share of comments that say "gem"
           + min(z enrolment, 3) + min(z recommendation, 0.5) + min(z lowest instructor, 0.5)

The two models are solved at their likeliest scales, with each uniform prior as the normal of the
same mean and variance and the factor linearised, because sampling them takes minutes and does not
converge. benchmarks/polarity.py samples the polarity model as published.
"""

import pandas as pd

from models.analytics.classes import age, respondents
from models.analytics.collapsed import best_scales, posterior
from models.analytics.hierarchy import Hierarchy, Sums, average

Z_CAPS = {"enrolled": 3, "recommend": 0.5, "lowest_instructor_rating": 0.5}


def classic_gem(offerings: pd.DataFrame, scored: pd.DataFrame) -> pd.Series:
    """The index of each row of `offerings`. Summaries stand in where there are no comments.

    Each z is within the department and academic year, so its only class has no index.
    """
    written = scored.groupby("offering_id")[["polarity", "gem_letters"]].mean()
    polarity = offerings["offering_id"].map(written["polarity"])
    share = offerings["offering_id"].map(written["gem_letters"])
    buzz = polarity.fillna(offerings["summary_polarity"]) * share.fillna(offerings["summary_gem"])

    index = 5 - offerings["hours"] + 10 * buzz
    for column, cap in Z_CAPS.items():
        peers = offerings.groupby(["department", "year"])[column]
        spread = peers.transform("std")
        z = (offerings[column] - peers.transform("mean")) / spread.where(spread > 1e-9)
        index += z.clip(upper=cap)
    return index.astype(float)


def classic_polarity(classes: pd.DataFrame) -> pd.Series:
    """The polarity of each of `classes`, which all have a mean polarity and its `voices`."""
    model = Hierarchy(department=0.5, comment=0.4)
    own = model.level(classes["offering_id"], _departments(model, classes, -1, 1), known=1)
    mean = own[classes["offering_id"]]
    model.observe(classes["polarity"], mean, comment=1 / classes["voices"])
    model.observe_scatter("comment", classes["squares"], classes["comments"])
    return posterior(model, best_scales(model), own=mean)["own"]["mean"].set_axis(classes.index)


def classic_hours(classes: pd.DataFrame, teaching: pd.DataFrame) -> pd.Series:
    """Each course's hours, as fitted to its latest run. All of `classes` have hours."""
    taught = teaching[teaching["offering_id"].isin(classes["offering_id"])]
    model = Hierarchy(department=1.5, run=2, instructor=0.1, response=3)
    own = model.level(classes["offering_id"], _departments(model, classes, 0, 23), run=1)
    factor = model.level(taught["instructor_id"], instructor=1)[taught["instructor_id"]]
    team = average(factor, taught["offering_id"], classes["offering_id"])
    mean = own[classes["offering_id"]] + classes["hours"].mean() * team
    model.observe(classes["hours"], mean, response=1 / respondents(classes))
    fitted = posterior(model, best_scales(model), own=mean)["own"]["mean"].set_axis(classes.index)
    return fitted[age(classes) == 1].groupby(classes["course_id"]).mean()


def _departments(model: Hierarchy, classes: pd.DataFrame, least: float, most: float) -> Sums:
    middle = model.coefficient((least + most) / 2, 0)[[""] * len(classes)]
    divisions = model.level(classes["division"], middle, known=(most - least) ** 2 / 12)
    departments = model.level(classes["department"], divisions[classes["division"]], department=1)
    return departments[classes["department"]]
