"""How positively students write about each class, course, department and division.

    comment    ~ Normal(class, sigma_comment^2)
    class      ~ Normal(term + course + b * R + c * (r - R), sigma_offering^2)
    course     ~ Normal(department, sigma_course^2)
    department ~ Normal(division, sigma_department^2)
    division   ~ Normal(campus, sigma_division^2)
    term       ~ Normal(the next term, sigma_drift^2),   the latest term = 0
    campus ~ Normal(0.3, 0.5^2),   b, c ~ Normal(0, 0.3^2)

r is the class's recommendation score and R its course's pooled one, both centred on the campus's.
Twice as many students give that score as write a comment, so it steadies small classes.

A class known only by a summary's mean gets an assumed number of comments, and an offset
~ Normal(0, sigma_summary^2) shared by that term's summaries, which may have been scored otherwise.

PyMC samples the sigmas. Everything else is integrated out, then recovered exactly for each draw.
"""

import numpy as np
import pandas as pd

from models.analytics.classes import (
    CAMPUS,
    LEVELS,
    term_range,
    with_current_department,
    with_levels,
    with_polarity,
)
from models.analytics.collapsed import posterior, with_interval
from models.analytics.diagnostics import fit_table
from models.analytics.hierarchy import Design, Hierarchy, scale_rows
from models.analytics.pooling import pool

PRIOR_MEDIANS = {"division": 0.05, "department": 0.06, "course": 0.08, "offering": 0.06}
PRIOR_MEDIANS |= {"comment": 0.4, "drift": 0.02, "summary": 0.02}
# The level that stands in for each when it has no comments, and is the first to compare it with.
PARENT = {"class": "department", "course": "department", "department": "division"}
PARENT |= {"division": "campus", "campus": "campus"}
COUNTS = ["comments", "summarised", "first_term", "last_term"]
COLUMNS = ["key", "level", "mean", "sd", "low", "high", "shift", "shift_low", "shift_high"]
COLUMNS += ["compared_with", *COUNTS]


def estimate_polarity(
    courses: pd.DataFrame, offerings: pd.DataFrame, scored: pd.DataFrame
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Every level's posterior with its `shift` from its parent, and the fit's diagnostics.

    `scored` has a row for each comment: course_id, offering_id (if known), term and polarity.
    """
    all_classes = with_polarity(courses, offerings, scored)
    classes = all_classes.dropna(subset="polarity")
    if classes.empty:
        return pd.DataFrame(columns=COLUMNS), fit_table()
    # PyMC takes seconds to import, so a campus with no comments never does.
    from models.analytics.sampling import sample_scales

    pooled_recommend = pool(all_classes, all_classes["recommend"])
    campus_recommend = pooled_recommend["campus"].mean()

    def recommend(level: str, rows: pd.DataFrame) -> pd.Series:
        """R for each row at this level, or else at the nearest level above that has one."""
        centred = rows[level].map(pooled_recommend[level]).astype(float) - campus_recommend
        return centred.fillna(0 if level == "campus" else recommend(PARENT[level], rows))

    hierarchy = Hierarchy()
    levels = hierarchy.nested_levels(classes, campus=hierarchy.coefficient(mean=0.3, sd=0.5))
    slope_between = hierarchy.coefficient(mean=0, sd=0.3)
    slope_within = hierarchy.coefficient(mean=0, sd=0.3)
    summary_term = classes["term"].where(classes["summarised"] == 1)
    summary_offset = hierarchy.level(summary_term.dropna(), summary=1)[summary_term]
    term, _ = hierarchy.random_walk(CAMPUS, classes["term"].rank(method="dense"), None, "drift")

    def mean_of(level: str, rows: pd.DataFrame) -> Design:
        covariate = scale_rows(slope_between[rows["campus"]], recommend(level, rows))
        return levels[level][rows[level]] + covariate

    deviation = (classes["recommend"] - campus_recommend - recommend("course", classes)).fillna(0)
    expected = mean_of("course", classes) + scale_rows(slope_within[classes["campus"]], deviation)
    observed = hierarchy.observe(
        classes["polarity"],
        expected + term + summary_offset,
        offering=1,
        comment=1 / classes["sample_size"],
    )
    hierarchy.observe_within_groups("comment", classes["sum_of_squares"], classes["comments"])
    draws, fit = sample_scales("polarity", hierarchy, PRIOR_MEDIANS)

    class_effect = hierarchy.noise_to_level(observed, classes["class"], "offering")
    members = {level: classes.drop_duplicates(level) for level in [*LEVELS, "class"]}
    means = {level: mean_of(level, members[level]) for level in LEVELS}
    means["class"] = expected + class_effect[classes["class"]]
    rivals = {level: _compared_with(level, members[level], classes) for level in means}

    def rival_mean(level: str) -> Design:
        rows, rival = members[level], rivals[level].to_numpy()
        own = scale_rows(means[level], rival == "")
        return sum((scale_rows(mean_of(at, rows), rival == at) for at in LEVELS[:-1]), own)

    shifts = {f"{level} shift": means[level] - rival_mean(level) for level in means}
    means["class"] += term
    estimates = posterior(hierarchy, draws, **means, **shifts, slope=slope_between[[CAMPUS]])

    # How widely each level varies around its parent, the part that R explains included.
    variance, scale_variance = {}, (draws**2).mean()
    for level in LEVELS[1:]:
        gap = recommend(level, members[level]) - recommend(PARENT[level], members[level])
        explained = (estimates["slope"]["mean"].item() * gap) ** 2
        variance[level] = scale_variance[level] + explained.mean()
    variance["class"] = variance["course"] + scale_variance["offering"]

    tables = {}
    for level, rows in members.items():
        table = estimates[level].join(estimates[f"{level} shift"].add_prefix("shift_"))
        table["compared_with"] = rivals[level].to_numpy()
        tables[level] = table.set_axis(rows[level]).join(_counts(level, classes))
    catalog = with_levels(with_current_department(courses[["course_id"]], courses))
    return _tidy(_with_unobserved(tables, pd.concat([all_classes, catalog]), variance)), fit


def _compared_with(level: str, rows: pd.DataFrame, classes: pd.DataFrame) -> pd.Series:
    """For each row, the nearest level above that has comments on other courses, if there is one."""

    def courses_in(at: str) -> pd.Series:
        return rows[at].map(classes.groupby(at)["course_id"].nunique())

    found = pd.Series("", rows.index)
    for above in LEVELS[: LEVELS.index(PARENT[level]) + 1]:
        is_named = (rows[above] != "") | (above == "campus")
        found = found.mask(is_named & (courses_in(above) > courses_in(level)), above)
    return found


def _counts(level: str, classes: pd.DataFrame) -> pd.DataFrame:
    totals = classes.groupby(level)[["comments", "summarised"]].sum()
    return totals.join(term_range(classes, level))


def _with_unobserved(
    tables: dict[str, pd.DataFrame], everything: pd.DataFrame, variance: dict[str, float]
) -> dict[str, pd.DataFrame]:
    """Add the members with no comments, from the top level down: their parent's mean, but wider."""
    tables = dict(tables)
    for level, extra in variance.items():
        rows = everything.dropna(subset=level).drop_duplicates(level)
        rows = rows[~rows[level].isin(tables[level].index)]
        parents = tables[PARENT[level]].loc[rows[PARENT[level]]].set_axis(rows[level])
        predicted = parents[["mean"]].assign(
            compared_with=PARENT[level],
            sd=np.sqrt(parents["sd"] ** 2 + extra),
            shift_mean=0.0,
            shift_sd=np.sqrt(extra),
        )
        tables[level] = pd.concat([tables[level], predicted])
    return tables


def _tidy(tables: dict[str, pd.DataFrame]) -> pd.DataFrame:
    table = with_interval(pd.concat(tables, names=["level", "key"]).reset_index())
    shift = with_interval(table[["shift_mean", "shift_sd"]].set_axis(["mean", "sd"], axis=1))
    table[["shift", "shift_low", "shift_high"]] = shift[["mean", "low", "high"]]
    table[["mean", "low", "high"]] = table[["mean", "low", "high"]].clip(-1, 1)
    table[COUNTS] = table[COUNTS].fillna(0).astype(int)
    unnamed = (table["key"] == "") & (table["level"] != "campus")
    stand_in = (table["level"] == "class") & table["key"].str.startswith("-")
    return table.loc[~unnamed & ~stand_in, COLUMNS].reset_index(drop=True)
