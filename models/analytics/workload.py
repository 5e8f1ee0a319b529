"""How many hours a course takes, and how much of that is down to who teaches it.

    log hours ~ Normal(term + course + mean(its instructors), run^2 + response^2 / n)
    course in department in division in campus,   instructor ~ Normal(0, instructor^2)
    term ~ Normal(a random walk that ends at zero, term^2)

So one odd term is mostly taken for a blip, and a change that lasts for drift.

The next run is forecast at today's campus level, taught by the course's past instructors, the
recent ones weighing most. Its interval adds a new term, a new run, new respondents, and the
chance of a new instructor.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd

from models.analytics import sampling
from models.analytics.classes import age, filed, log_hours, respondents, span
from models.analytics.collapsed import posterior, with_interval
from models.analytics.hierarchy import Hierarchy, average

TYPICAL = {"division": 0.2, "department": 0.25, "course": 0.3, "instructor": 0.1}
TYPICAL |= {"drift": 0.02, "term": 0.04, "run": 0.08, "response": 0.5}
# The weight of a run's instructors beside those of the run after it.
FADE = 0.6

COURSE_COLUMNS = ["course_id", "hours_next", "hours_next_low", "hours_next_high", "log_sd"]
COURSE_COLUMNS += ["term_sd", "hours_typical", "responses", "first_term", "last_term"]
INSTRUCTOR_COLUMNS = ["instructor_id", "effect", "low", "high", "classes", "courses", "responses"]
INSTRUCTOR_COLUMNS += ["compared"]


class Workload(NamedTuple):
    courses: pd.DataFrame
    instructors: pd.DataFrame
    fit: pd.DataFrame


def estimate_workload(
    courses: pd.DataFrame, offerings: pd.DataFrame, teaching: pd.DataFrame
) -> Workload:
    """A forecast for each course with reported hours, and an effect for each who taught one."""
    classes = filed(offerings.dropna(subset="hours"), courses)
    if classes.empty:
        return Workload(
            pd.DataFrame(columns=COURSE_COLUMNS),
            pd.DataFrame(columns=INSTRUCTOR_COLUMNS),
            sampling.no_fit(),
        )
    counted = classes["hours_count"].where(classes["hours_count"] > 0)
    classes["responses"] = counted.fillna(classes["responded"])
    classes["answers"] = counted.fillna(respondents(classes))
    taught = teaching[["offering_id", "instructor_id"]].drop_duplicates().merge(classes)

    model = Hierarchy(**TYPICAL)
    course = model.nest(classes, centre=np.log(6), spread=1)["course"]
    drift = model.walk(classes["term"], "drift")
    term = model.level(classes["term"], drift[classes["term"]], term=1)
    instructor = model.crossed(taught["instructor_id"], "instructor")
    team = average(
        instructor[taught["instructor_id"]], taught["offering_id"], classes["offering_id"]
    )
    as_taught = course[classes["course_id"]] + team
    observed = model.observe(
        log_hours(classes),
        as_taught + term[classes["term"]],
        run=1,
        response=1 / classes["answers"],
        # Nobody is named, but somebody taught it.
        instructor=~classes["offering_id"].isin(taught["offering_id"]) * float(len(taught) > 0),
    )
    draws, fit = sampling.sample("workload", model)

    answers = posterior(
        model,
        draws,
        next=average(as_taught, classes["course_id"], course.members, FADE ** age(classes)),
        typical=average(observed.mean, classes["course_id"], course.members),
        effect=instructor[instructor.members],
    )
    forecast = answers["next"].set_axis(course.members)
    shared = draws.variance("drift") + draws.variance("term")
    forecast["sd"] = np.sqrt(
        forecast["sd"] ** 2
        + shared
        + draws.variance("run")
        + draws.variance("response") * (1 / classes["answers"]).groupby(classes["course_id"]).mean()
        + draws.variance("instructor") * _turnover(taught)
    )
    hours = np.exp(with_interval(forecast))
    table = span(classes, "course_id").assign(
        hours_next=hours["mean"],
        hours_next_low=hours["low"],
        hours_next_high=hours["high"],
        log_sd=forecast["sd"],
        term_sd=np.sqrt(shared),
        hours_typical=np.exp(answers["typical"]["mean"].set_axis(course.members)),
        responses=classes.groupby("course_id")["responses"].sum().astype(int),
    )
    effects = np.expm1(with_interval(answers["effect"].set_axis(instructor.members)))
    people = _grounds(taught).join(effects.rename(columns={"mean": "effect"}))
    return Workload(
        table.reset_index()[COURSE_COLUMNS], people.reset_index()[INSTRUCTOR_COLUMNS], fit
    )


def _turnover(taught: pd.DataFrame) -> float:
    """The variance that changes of instructor add to a run, in instructor variances.

    A newcomer brings one unknown effect and takes a known one away, hence the two.
    """
    if taught.empty:
        return 0.0
    returning = taught[taught["term"] > taught.groupby("course_id")["term"].transform("min")]
    debut = taught.groupby(["course_id", "instructor_id"])["term"].transform("min")
    new = (returning["term"] == debut[returning.index]).groupby(returning["offering_id"])
    # With no course run twice, suppose that every other run changes hands.
    return ((2 * new.mean() / new.size()).sum() + 1) / (new.ngroups + 1)


def _grounds(taught: pd.DataFrame) -> pd.DataFrame:
    """What each effect rests on. A course compares only if it has also run without that person."""
    own = taught.groupby(["instructor_id", "course_id"])["offering_id"].transform("size")
    every = taught.groupby("course_id")["offering_id"].transform("nunique")
    return (
        taught.assign(compared=taught["course_id"].where(own < every))
        .groupby("instructor_id")
        .agg(
            classes=("offering_id", "size"),
            courses=("course_id", "nunique"),
            responses=("responses", "sum"),
            compared=("compared", "nunique"),
        )
        .astype(int)
    )
