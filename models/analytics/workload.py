"""How many hours a course takes, and how much of that is down to who teaches it.

    log hours  ~ Normal(term + course + mean(instructors), sigma_offering^2 + sigma_response^2 / n)
    course     ~ Normal(department, sigma_course^2)
    department ~ Normal(division, sigma_department^2)
    division   ~ Normal(campus, sigma_division^2),   campus ~ Normal(log 6, 1)
    instructor ~ Normal(0, sigma_instructor^2)
    term       ~ Normal(trend, sigma_term^2)
    trend      ~ Normal(the next term's trend, sigma_drift^2),   the latest trend = 0

n is the class's number of responses. One odd term is mostly put down to noise, and a lasting change
to the trend. PyMC samples the sigmas. Everything else is integrated out, then recovered exactly for
each draw.

A course's next class is forecast at the latest trend, taught by its past instructors with the
recent ones weighing most. The interval adds a new term, a new class, new respondents, and the
chance of a new instructor.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd

from models.analytics.classes import (
    log_hours,
    recency_rank,
    respondents,
    term_range,
    with_current_department,
)
from models.analytics.collapsed import Draws, dense_columns, posterior, with_interval
from models.analytics.diagnostics import fit_table
from models.analytics.hierarchy import Hierarchy, Level, group_mean

# In a forecast, the weight of a term's instructors relative to those of the course's next term.
RECENCY_DECAY = 0.6

COURSE_COLUMNS = ["course_id", "hours_next", "hours_next_low", "hours_next_high", "log_sd"]
COURSE_COLUMNS += ["term_sd", "hours_typical", "responses", "first_term", "last_term"]
INSTRUCTOR_COLUMNS = ["instructor_id", "effect", "low", "high", "classes", "courses", "responses"]
INSTRUCTOR_COLUMNS += ["compared"]


class Workload(NamedTuple):
    courses: pd.DataFrame
    instructors: pd.DataFrame
    fit: pd.DataFrame


def _sample_scales(hierarchy: Hierarchy, instructor: Level) -> tuple[Draws, pd.DataFrame]:
    # PyMC takes seconds to import, so a campus with no reported hours never does.
    import pymc as pm

    from models.analytics.likelihood import collapsed_log_likelihood
    from models.analytics.sampling import sample

    with pm.Model() as model:
        # Log-normal priors. Each sigma is within a factor of 2.3 of its median, 9 times in 10.
        log_sigma = {
            "division": pm.Normal("log_sigma_division", mu=np.log(0.2), sigma=0.5),
            "department": pm.Normal("log_sigma_department", mu=np.log(0.25), sigma=0.5),
            "course": pm.Normal("log_sigma_course", mu=np.log(0.3), sigma=0.5),
            "instructor": pm.Normal("log_sigma_instructor", mu=np.log(0.1), sigma=0.5),
            "drift": pm.Normal("log_sigma_drift", mu=np.log(0.02), sigma=0.5),
            "term": pm.Normal("log_sigma_term", mu=np.log(0.04), sigma=0.5),
            "offering": pm.Normal("log_sigma_offering", mu=np.log(0.08), sigma=0.5),
            "response": pm.Normal("log_sigma_response", mu=np.log(0.5), sigma=0.5),
        }
        # Instructors who tie hundreds of courses together are slow to integrate out, so their
        # effects are sampled, non-centred. Most campuses have none.
        effects = None
        if columns := dense_columns(hierarchy, instructor):
            model.add_coord("column", columns)
            z = pm.Normal("instructor_z", dims="column")
            sigma = pm.math.exp(log_sigma["instructor"])
            effects = pm.Deterministic("sampled_effects", sigma * z, dims="column")
        pm.Potential("hours", collapsed_log_likelihood(hierarchy, log_sigma, columns, effects))
    return sample("workload", model)


def estimate_workload(
    courses: pd.DataFrame, offerings: pd.DataFrame, teaching: pd.DataFrame
) -> Workload:
    """A forecast for each course with reported hours, and an effect for each who taught one."""
    classes = with_current_department(offerings.dropna(subset="hours"), courses)
    if classes.empty:
        return Workload(
            pd.DataFrame(columns=COURSE_COLUMNS),
            pd.DataFrame(columns=INSTRUCTOR_COLUMNS),
            fit_table(),
        )
    hours_count = classes["hours_count"].where(classes["hours_count"] > 0)
    classes["responses"] = hours_count.fillna(classes["responded"])
    sample_size = hours_count.fillna(respondents(classes))
    taught = teaching[["offering_id", "instructor_id"]].drop_duplicates().merge(classes)
    # A class with no named instructor still had one, whose effect adds to its noise. If no class
    # names any, that cannot be told apart from the rest of the noise.
    unnamed_instructor = ~classes["offering_id"].isin(taught["offering_id"]) & (not taught.empty)

    hierarchy = Hierarchy()
    campus = hierarchy.coefficient(mean=np.log(6), sd=1)
    course = hierarchy.nested_levels(classes, campus)["course"]
    trend = hierarchy.random_walk(classes["term"], "drift")
    term = hierarchy.level(classes["term"], trend[classes["term"]], term=1)
    instructor = hierarchy.level(taught["instructor_id"], instructor=1)
    team = group_mean(
        instructor[taught["instructor_id"]], taught["offering_id"], classes["offering_id"]
    )
    as_taught = course[classes["course_id"]] + team
    observed = hierarchy.observe(
        log_hours(classes),
        as_taught + term[classes["term"]],
        offering=1,
        response=1 / sample_size,
        instructor=unnamed_instructor,
    )
    draws, fit = _sample_scales(hierarchy, instructor)

    recency = RECENCY_DECAY ** recency_rank(classes)
    estimates = posterior(
        hierarchy,
        draws,
        next=group_mean(as_taught, classes["course_id"], course.members, recency),
        typical=group_mean(observed.mean, classes["course_id"], course.members),
        effect=instructor[instructor.members],
    )
    forecast = estimates["next"].set_axis(course.members)
    term_variance = draws.variance("drift") + draws.variance("term")
    forecast["sd"] = np.sqrt(
        forecast["sd"] ** 2
        + term_variance
        + draws.variance("offering")
        + draws.variance("response") * (1 / sample_size).groupby(classes["course_id"]).mean()
        + draws.variance("instructor") * _turnover(taught)
    )
    hours = np.exp(with_interval(forecast))
    table = term_range(classes, "course_id").assign(
        hours_next=hours["mean"],
        hours_next_low=hours["low"],
        hours_next_high=hours["high"],
        log_sd=forecast["sd"],
        term_sd=np.sqrt(term_variance),
        hours_typical=np.exp(estimates["typical"]["mean"].set_axis(course.members)),
        responses=classes.groupby("course_id")["responses"].sum().astype(int),
    )
    effects = np.expm1(with_interval(estimates["effect"].set_axis(instructor.members)))
    people = _instructor_counts(taught).join(effects.rename(columns={"mean": "effect"}))
    return Workload(
        table.reset_index()[COURSE_COLUMNS], people.reset_index()[INSTRUCTOR_COLUMNS], fit
    )


def _turnover(taught: pd.DataFrame) -> float:
    """The variance that changes of instructor add to a class, in units of sigma_instructor^2."""
    if taught.empty:
        return 0.0
    returning = taught[taught["term"] > taught.groupby("course_id")["term"].transform("min")]
    debut = taught.groupby(["course_id", "instructor_id"])["term"].transform("min")
    is_new = (returning["term"] == debut[returning.index]).groupby(returning["offering_id"])
    # Replacing an instructor removes one effect and adds another, so it counts twice.
    added = 2 * is_new.mean() / is_new.size()
    # One pseudo-observation, of an even chance of a change, covers a campus with no repeats.
    return (added.sum() + 1) / (len(added) + 1)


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
            responses=("responses", "sum"),
            compared=("compared", "nunique"),
        )
        .astype(int)
    )
