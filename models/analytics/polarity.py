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

`full_model` is this model in plain PyMC. `estimate_polarity` fits it in collapsed form: PyMC
samples the sigmas, and everything else is integrated out, then recovered exactly for each draw.
"""

import numpy as np
import pandas as pd
import pymc as pm
from pytensor.tensor import TensorVariable

from models.analytics import sampling
from models.analytics.collapsed import map_scales, posterior, with_interval
from models.analytics.hierarchy import Design, Hierarchy, scale_rows
from models.analytics.offerings import (
    CAMPUS,
    LEVELS,
    class_ids,
    term_range,
    with_current_department,
    with_levels,
    with_polarity,
)
from models.analytics.pooling import pool
from models.analytics.sampling import ShowProgress, fit_table

PRIOR_MEDIANS = {"division": 0.05, "department": 0.06, "course": 0.08, "offering": 0.06}
PRIOR_MEDIANS |= {"comment": 0.4, "drift": 0.02, "summary": 0.02}
CAMPUS_PRIOR = (0.3, 0.5)  # The mean and sd.
SLOPE_PRIOR = (0, 0.3)
# A member with no comments gets its parent's mean. Others are compared with their parent first.
PARENT = {"class": "department", "course": "department", "department": "division"}
PARENT |= {"division": "campus", "campus": "campus"}
COUNTS = ["comments", "summarised", "first_term", "last_term"]
COLUMNS = ["key", "level", "mean", "sd", "low", "high", "shift", "shift_low", "shift_high"]
COLUMNS += ["compared_with", *COUNTS]


def full_model(courses: pd.DataFrame, offerings: pd.DataFrame, scored: pd.DataFrame) -> pm.Model:
    """The model with every effect as a variable: the definition that the collapsed fit must match.

    Sampling it suits only a small campus. Each level is non-centred: its parent plus sigma * z.
    """
    classes = _with_covariates(with_polarity(courses, offerings, scored)).dropna(subset="polarity")
    summaries = classes[classes["summarised"] == 1]
    coords = {level: classes[level].unique() for level in [*LEVELS[1:], "class"]}
    coords["term"] = np.unique(classes["term"])

    def index(level: str, rows: pd.DataFrame) -> np.ndarray:
        return pd.Index(coords[level]).get_indexer(pd.Index(rows[level]))

    def parent_of(level: str) -> np.ndarray:
        return index(PARENT[level], classes.drop_duplicates(level))

    with pm.Model(coords=coords) as model:
        sigma = {
            name: pm.LogNormal(f"sigma_{name}", np.log(median), sampling.PRIOR_SD)
            for name, median in PRIOR_MEDIANS.items()
        }

        def around(name: str, mean: TensorVariable, sd: TensorVariable) -> TensorVariable:
            z = pm.Normal(f"z_{name}", dims=name)
            return pm.Deterministic(f"{name}_effect", mean + sd * z, dims=name)

        campus = pm.Normal("campus", *CAMPUS_PRIOR)
        division = around("division", campus, sigma["division"])
        department = around("department", division[parent_of("department")], sigma["department"])
        course = around("course", department[parent_of("course")], sigma["course"])

        # A random walk that ends at zero: each term is the sum of the steps after it.
        steps = sigma["drift"] * pm.Normal("z_drift", dims="term")
        term = steps.sum() - steps.cumsum()
        b = pm.Normal("b", *SLOPE_PRIOR)
        c = pm.Normal("c", *SLOPE_PRIOR)
        expected = (
            term[index("term", classes)]
            + course[index("course", classes)]
            + b * classes["course_recommend"].to_numpy()
            + c * classes["recommend_deviation"].to_numpy()
        )
        offering = around("class", expected, sigma["offering"])

        comments = scored.assign(**{"class": class_ids(scored).astype(str)})
        pm.Normal(
            "comments",
            offering[index("class", comments)],
            sigma["comment"],
            observed=comments["polarity"].to_numpy(),
        )
        summary_offset = sigma["summary"] * pm.Normal("z_summary", dims="term")
        pm.Normal(
            "summaries",
            offering[index("class", summaries)] + summary_offset[index("term", summaries)],
            sigma["comment"] / np.sqrt(summaries["sample_size"].to_numpy()),
            observed=summaries["polarity"].to_numpy(),
        )
    return model


def estimate_polarity(
    courses: pd.DataFrame,
    offerings: pd.DataFrame,
    scored: pd.DataFrame,
    step: ShowProgress,
    sampled: bool = True,
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Every level's posterior with its `shift` from its parent, and the fit's diagnostics.

    `scored` has a row for each comment: course_id, offering_id (if known), term and polarity.
    Unless `sampled`, the sigmas are set to their posterior mode.
    """
    all_classes = with_polarity(courses, offerings, scored)
    if all_classes["polarity"].isna().all():
        return pd.DataFrame(columns=COLUMNS), fit_table()
    classes = _with_covariates(all_classes).dropna(subset="polarity")

    hierarchy = Hierarchy()
    levels = hierarchy.nested_levels(classes, campus=hierarchy.coefficient(*CAMPUS_PRIOR))
    slope_between = hierarchy.coefficient(*SLOPE_PRIOR)
    slope_within = hierarchy.coefficient(*SLOPE_PRIOR)
    summary_term = classes["term"].where(classes["summarised"] == 1)
    summary_offset = hierarchy.level(summary_term.dropna(), summary=1)[summary_term]
    term, _ = hierarchy.random_walk(CAMPUS, classes["term"].rank(method="dense"), None, "drift")

    def mean_of(level: str, rows: pd.DataFrame) -> Design:
        covariate = scale_rows(slope_between[rows["campus"]], rows[f"{level}_recommend"])
        return levels[level][rows[level]] + covariate

    deviation = classes["recommend_deviation"]
    expected = mean_of("course", classes) + scale_rows(slope_within[classes["campus"]], deviation)
    observed = hierarchy.observe(
        classes["polarity"],
        expected + term + summary_offset,
        offering=1,
        comment=1 / classes["sample_size"],
    )
    hierarchy.observe_within_groups("comment", classes["sum_of_squares"], classes["comments"])
    if sampled:
        draws, fit = sampling.sample_scales("polarity", hierarchy, PRIOR_MEDIANS, step)
    else:
        draws, fit = map_scales(hierarchy, **PRIOR_MEDIANS), fit_table()

    class_effect = hierarchy.noise_to_level(observed, classes["class"], "offering")
    members = {level: classes.drop_duplicates(level) for level in [*LEVELS, "class"]}
    means = {level: mean_of(level, members[level]) for level in LEVELS}
    means["class"] = expected + class_effect[classes["class"]]
    baselines = {level: _compared_with(level, members[level], classes) for level in means}

    def baseline_mean(level: str) -> Design:
        rows, baseline = members[level], baselines[level].to_numpy()
        own = scale_rows(means[level], baseline == "")
        return sum((scale_rows(mean_of(at, rows), baseline == at) for at in LEVELS[:-1]), own)

    shifts = {f"{level} shift": means[level] - baseline_mean(level) for level in means}
    means["class"] += term
    estimates = posterior(hierarchy, draws, **means, **shifts, slope=slope_between[[CAMPUS]])

    # How widely each level varies around its parent, the part that R explains included.
    variance, scale_variance = {}, (draws**2).mean()
    for level in LEVELS[1:]:
        gap = members[level][f"{level}_recommend"] - members[level][f"{PARENT[level]}_recommend"]
        explained = (estimates["slope"]["mean"].item() * gap) ** 2
        variance[level] = scale_variance[level] + explained.mean()
    variance["class"] = variance["course"] + scale_variance["offering"]

    tables = {}
    for level, rows in members.items():
        table = estimates[level].join(estimates[f"{level} shift"].add_prefix("shift_"))
        table["compared_with"] = baselines[level].to_numpy()
        tables[level] = table.set_axis(rows[level]).join(_counts(level, classes))
    catalog = with_levels(with_current_department(courses[["course_id"]], courses))
    return _tidy(_with_unobserved(tables, pd.concat([all_classes, catalog]), variance)), fit


def _with_covariates(classes: pd.DataFrame) -> pd.DataFrame:
    """Adds r - R as `recommend_deviation`, and R at each level, as in `course_recommend`.

    A member with no recommendation scores takes its parent's R.
    """
    pooled = pool(classes, classes["recommend"])
    centre = pooled["campus"].mean()
    recommend = pd.Series(0.0, classes.index)
    columns = {}
    for level in LEVELS:
        centred = classes[level].map(pooled[level]).astype(float) - centre
        recommend = centred.fillna(recommend)
        columns[f"{level}_recommend"] = recommend
    deviation = classes["recommend"] - centre - columns["course_recommend"]
    return classes.assign(**columns, recommend_deviation=deviation.fillna(0))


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
