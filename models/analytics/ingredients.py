"""The estimates that GEM is made from, out of whatever a campus has."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from models.analytics.classes import log_hours, with_current_department
from models.analytics.forecasts import Campus
from models.analytics.grading import reported_gpas
from models.analytics.pooling import pool

# Catalog levels run from 0, introductory, to 2, graduate.
MIDDLE_LEVEL, TOP_LEVEL = 1, 2
# The prerequisites field also holds "None" and enrolment rules, which ask for no knowledge.
REAL_PREREQUISITE = r"(?is)^(?!\W*(?:pre\S*\s+)?no(?:ne)?\b).*(?:\d|prereq|background|experience)"
# Shrinks a course's stars, as if this many more people had given it the campus's mean.
PSEUDO_RATERS = 10
HALF_LIFE = 2  # Years. A course that has changed is judged by how it is liked now.


class Evidence(NamedTuple):
    """The tables of these names. `stars` has a course's mean `stars` and its number of `raters`."""

    offerings: pd.DataFrame
    grades: pd.DataFrame
    stars: pd.DataFrame
    polarity: pd.DataFrame
    workload: pd.DataFrame
    course_gpas: pd.DataFrame


class Estimates(NamedTuple):
    """A column for each ingredient."""

    by_course: pd.DataFrame  # Of its next class.
    by_class: pd.DataFrame


def estimate_ingredients(campus: Campus, evidence: Evidence) -> Estimates:
    classes, graded = (
        with_current_department(table, campus.courses)
        for table in (evidence.offerings, reported_gpas(evidence.grades))
    )
    graded = graded.assign(responded=1 / graded["noise"], enrolled=np.nan)
    full_terms = classes[~classes["short"]]
    observed = evidence.polarity.query("comments + summarised > 0")
    reception = {level: rows.set_index("key")["mean"] for level, rows in observed.groupby("level")}
    nothing = pd.Series(dtype=float)
    prior = _prior_knowledge(campus.courses.set_index("course_id"))
    instructors = pool(classes, classes["instructor_rating"])
    liking = _on_one_scale(classes["recommend"], classes["rating"])
    workload = evidence.workload.set_index("course_id")

    by_course = {
        # A summer week is not comparable with the others.
        "hours": workload["hours_next"].mask(workload["short"] & (not full_terms.empty)),
        "grades": evidence.course_gpas.set_index("course_id")["median"],
        "instructors": instructors["course"],
        "reception": reception.get("course", nothing),
        "recommend": _on_one_scale(
            pool(classes, liking, HALF_LIFE)["course"], _shrunk(evidence.stars)
        ),
    }
    by_class = {
        "hours": np.exp(pool(full_terms, log_hours(full_terms))["class"]),
        "grades": pool(graded, graded["gpa"])["class"],
        "instructors": instructors["class"],
        "reception": reception.get("class", nothing).rename(int),
        "recommend": pool(classes, liking)["class"],
    }
    courses, each_class = _table(by_course, "course_id"), _table(by_class, "offering_id")
    course_of = pd.concat([classes, graded]).groupby("offering_id")["course_id"].first()
    return Estimates(
        courses.assign(prior=prior.reindex(courses.index)),
        each_class.assign(prior=course_of.reindex(each_class.index).map(prior).astype(float)),
    )


def _table(columns: dict[str, pd.Series], key: str) -> pd.DataFrame:
    return pd.DataFrame(columns, dtype=float).rename_axis(key)


def _on_one_scale(best: pd.Series, other: pd.Series) -> pd.Series:
    """Where the first question was not asked the other stands in, moved to have the same median."""
    gap = best.median() - other.median()
    return best.combine_first((other + (0 if np.isnan(gap) else gap)).clip(1, 5))


def _shrunk(stars: pd.DataFrame) -> pd.Series:
    total = stars["stars"] * stars["raters"] + PSEUDO_RATERS * stars["stars"].mean()
    return total / (stars["raters"] + PSEUDO_RATERS)


def _prior_knowledge(courses: pd.DataFrame) -> pd.Series:
    """From 0, introductory and open to all, to 1, a graduate course with prerequisites."""
    required = courses["prerequisites"].astype(object).str.contains(REAL_PREREQUISITE).astype(bool)
    prior = (courses["level"].fillna(MIDDLE_LEVEL) / TOP_LEVEL + required) / 2
    return prior.where(courses["level"].notna() | required)
