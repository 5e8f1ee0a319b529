"""QReview's methods: the baselines that ours are measured against.

Polarity   comment ~ Normal(department + class, comment^2),   class ~ Normal(0, 1),
           department in division
Workload   the same on hours, with a mean for each class, times an instructor factor near 1
GEM        (5 - hours) + 10 * mean polarity * share of comments that say "gem"
           + min(z enrolment, 3) + min(z recommendation, 0.5) + min(z lowest instructor, 0.5)

The two models are solved at their scales' posterior mode, with each uniform prior as the normal of
the same mean and variance and the factor linearised, because sampling them takes minutes and does
not converge. benchmarks/polarity.py samples the polarity model as published.
"""

import pandas as pd
from scipy import stats

from models.analytics.collapsed import map_scales, posterior
from models.analytics.hierarchy import Design, Hierarchy, group_mean
from models.analytics.offerings import CAMPUS, recency_rank, respondents

Z_CAPS = {"enrolled": 3, "recommend": 0.5, "lowest_instructor_rating": 0.5}
# A smaller standard deviation is the rounding error of identical values.
MIN_SD = 1e-9
# The bounds of each model's uniform prior on a division.
POLARITY_RANGE, HOURS_RANGE = (-1, 1), (0, 23)


def classic_gem(offerings: pd.DataFrame, scored: pd.DataFrame) -> pd.Series:
    """The index of each row of `offerings`. Summaries stand in where there are no comments.

    Each z is within the department and academic year, so a class that is alone there has no index.
    """
    comment_means = scored.groupby("offering_id")[["polarity", "gem_letters"]].mean()
    polarity = offerings["offering_id"].map(comment_means["polarity"])
    share = offerings["offering_id"].map(comment_means["gem_letters"])
    praise = polarity.fillna(offerings["summary_polarity"]) * share.fillna(offerings["summary_gem"])

    index = 5 - offerings["hours"] + 10 * praise
    for column, cap in Z_CAPS.items():
        peers = offerings.groupby(["department", "year"])[column]
        sd = peers.transform("std")
        z = (offerings[column] - peers.transform("mean")) / sd.where(sd > MIN_SD)
        index += z.clip(upper=cap)
    return index.astype(float)


def classic_polarity(classes: pd.DataFrame) -> pd.Series:
    """The polarity of each of `classes`, which all have a mean polarity and its sample size."""
    hierarchy = Hierarchy()
    department = _departments(hierarchy, classes, *POLARITY_RANGE)
    mean = hierarchy.level(classes["offering_id"], department, fixed=1)[classes["offering_id"]]
    hierarchy.observe(classes["polarity"], mean, comment=1 / classes["sample_size"])
    hierarchy.observe_within_groups("comment", classes["sum_of_squares"], classes["comments"])
    scales = map_scales(hierarchy, department=0.5, comment=0.4)
    return posterior(hierarchy, scales, fitted=mean)["fitted"]["mean"].set_axis(classes.index)


def classic_hours(classes: pd.DataFrame, teaching: pd.DataFrame) -> pd.Series:
    """Each course's hours, as fitted to its latest term. All of `classes` have hours."""
    taught = teaching[teaching["offering_id"].isin(classes["offering_id"])]
    hierarchy = Hierarchy()
    department = _departments(hierarchy, classes, *HOURS_RANGE)
    own = hierarchy.level(classes["offering_id"], department, offering=1)[classes["offering_id"]]
    factor = hierarchy.level(taught["instructor_id"], instructor=1)[taught["instructor_id"]]
    team = group_mean(factor, taught["offering_id"], classes["offering_id"])
    mean = own + classes["hours"].mean() * team
    hierarchy.observe(classes["hours"], mean, response=1 / respondents(classes))
    scales = map_scales(hierarchy, department=1.5, offering=2, instructor=0.1, response=3)
    fitted = posterior(hierarchy, scales, fitted=mean)["fitted"]["mean"].set_axis(classes.index)
    return fitted[recency_rank(classes) == 1].groupby(classes["course_id"]).mean()


def _departments(hierarchy: Hierarchy, classes: pd.DataFrame, low: float, high: float) -> Design:
    """Each class's department, in a division with the mean and variance of Uniform(low, high)."""
    prior = stats.uniform(low, high - low)
    centre = hierarchy.coefficient(prior.mean(), sd=0)[[CAMPUS] * len(classes)]
    division = hierarchy.level(classes["division"], centre, fixed=prior.var())[classes["division"]]
    return hierarchy.level(classes["department"], division, department=1)[classes["department"]]
