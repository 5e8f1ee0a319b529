"""Classes pooled by course, department, division and campus.

A pooled figure is sum(n * figure) / sum(n) over the classes that report it, where n counts
responses or grades.
"""

import numpy as np
import pandas as pd

from db.schema.row import Row
from db.schema.standings import CAMPUS, CourseTerm, CourseTotal, Peers, Ranking, ScopeYear
from db.schema.terms import season_of
from models.analytics.bins import EDGES

FIGURES = ["hours", "rating", "recommend", "instructor_rating", "gpa", "gem"]
MIN_PEERS = 5


def standings(
    courses: pd.DataFrame,
    memberships: pd.DataFrame,
    classes: pd.DataFrame,
    gems: pd.DataFrame,
    workload: pd.DataFrame,
) -> dict[type[Row], pd.DataFrame]:
    """`memberships`: course_id, department, division. `classes`: with all their FIGURES."""
    scopes = _scopes(courses, memberships)
    terms = _pool(classes[classes["is_evaluated"]], ["course_id", "term", "short"])
    # The weeks of a short term are not comparable with others, so they are in no wider mean.
    classes = classes.assign(hours=classes["hours"].mask(classes["short"]))
    expected = workload[~workload["short"]].rename(columns={"hours_next": "hours"})
    expected = expected[["course_id", "hours"]]
    ranking = scopes.merge(_periods(classes), on="course_id")
    running = courses[["course_id", "running"]]
    return {
        CourseTerm: terms,
        CourseTotal: _totals(classes, gems, expected).merge(running).round(4),
        Peers: _peers(expected.merge(courses[["course_id", "department"]])),
        Ranking: ranking.merge(running).round(4),
        ScopeYear: _distributions(scopes.merge(classes, on="course_id")),
    }


def _pool(classes: pd.DataFrame, by: list[str]) -> pd.DataFrame:
    keys = [classes[name] for name in by]
    students = classes["responded"].fillna(classes["weight"]).fillna(1).clip(lower=1)
    weight = pd.DataFrame(dict.fromkeys(FIGURES, students) | {"gpa": classes["weight"]})
    totals = classes[FIGURES].mul(weight).groupby(keys).sum(min_count=1)
    pooled = totals / classes[FIGURES].notna().mul(weight).groupby(keys).sum()
    groups = classes.groupby(by)
    return pooled.assign(
        classes=groups.size(),
        responded=groups["responded"].sum(min_count=1),
        graded=groups["graded"].sum(min_count=1),
        enrolled=groups["enrolled"].sum(min_count=1, skipna=False),
        first_term=groups["term"].min(),
        last_term=groups["term"].max(),
    ).reset_index()


def _scopes(courses: pd.DataFrame, memberships: pd.DataFrame) -> pd.DataFrame:
    groups = memberships.melt("course_id", ["department", "division"], "level", "scope_name")
    named = groups.rename(columns={"scope_name": "name"}).query("name != ''")
    campus = courses[["course_id"]].assign(**CAMPUS._asdict())
    return pd.concat([campus, named]).drop_duplicates()


def _periods(classes: pd.DataFrame) -> pd.DataFrame:
    classes = classes.assign(season=classes["term"].map(season_of).astype(str))
    dated = pd.concat([classes.assign(season=""), classes[classes["season"] != ""]])
    return _pool(dated, ["year", "season", "course_id"])


def _totals(classes: pd.DataFrame, gems: pd.DataFrame, expected: pd.DataFrame) -> pd.DataFrame:
    pooled = _pool(classes, ["course_id"]).drop(columns=["gem", "hours"])
    return gems[["course_id", "gem"]].merge(pooled, how="left").merge(expected, how="left")


def _peers(expected: pd.DataFrame) -> pd.DataFrame:
    """The share of its department's other courses that a course is heavier, and lighter, than."""
    hours = expected[expected["department"] != ""].groupby("department")["hours"]
    others = hours.transform("size") - 1
    shares = expected[["course_id"]].assign(
        heavier_than=(hours.rank(method="min") - 1) / others,
        lighter_than=(hours.rank(method="min", ascending=False) - 1) / others,
    )
    return shares.loc[others.index[others >= MIN_PEERS]]


def _distributions(classes: pd.DataFrame) -> pd.DataFrame:
    scopes = _pool(classes, ["level", "name", "year"])
    group = classes.groupby(["level", "name", "year"]).ngroup().to_numpy()
    for measure, edges in EDGES.items():
        known = classes[measure].notna().to_numpy()
        bins = np.digitize(classes[measure].to_numpy()[known], edges[1:-1])
        counts = np.zeros((len(scopes), len(edges) - 1), np.int32)
        np.add.at(counts, (group[known], bins), 1)
        scopes[f"{measure}_bins"] = pd.Series([row.tobytes() for row in counts], dtype=object)
    return scopes
