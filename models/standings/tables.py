"""Classes pooled by course, department, division and campus.

A pooled figure is sum(responses * figure) / sum(responses) over the classes that report it.
A scope is "" for the campus, or "department:NAME" or "division:NAME"; a cross-listed course is
in each of its departments. A period is "" for all time, "2023", "fall" or "2023 fall".
"""

import numpy as np
import pandas as pd

from models.standings.bins import EDGES

FIGURES = ["hours", "rating", "recommend", "instructor_rating", "gem", "gem_classic"]
FEWEST_PEERS = 5


def standings(
    courses: pd.DataFrame,
    memberships: pd.DataFrame,
    classes: pd.DataFrame,
    gems: pd.DataFrame,
) -> dict[str, pd.DataFrame]:
    """`memberships`: course_id, department, division. `classes`: offerings with season and gem."""
    scopes = _scopes(courses, memberships)
    terms = _pool(classes, ["course_id", "term"])
    latest = terms.dropna(subset="hours").drop_duplicates("course_id", keep="last")
    ranking = scopes.merge(_periods(courses, classes, gems, latest), on="course_id")
    return {
        "course_terms": terms,
        "peers": _peers(latest.merge(courses[["course_id", "department"]])),
        "ranking": ranking.merge(courses[["course_id", "running"]]).round(4),
        "scopes": _distributions(scopes.merge(classes, on="course_id")),
    }


def _pool(classes: pd.DataFrame, by: list[str]) -> pd.DataFrame:
    keys = [classes[name] for name in by]
    weight = classes["responded"].fillna(1).clip(lower=1)
    totals = classes[FIGURES].mul(weight, axis=0).groupby(keys).sum(min_count=1)
    pooled = totals / classes[FIGURES].notna().mul(weight, axis=0).groupby(keys).sum()
    groups = classes.groupby(by)
    return pooled.assign(
        classes=groups.size(),
        responded=groups["responded"].sum(min_count=1),
        enrolled=groups["enrolled"].sum(min_count=1, skipna=False),
        first_term=groups["term"].min(),
        last_term=groups["term"].max(),
    ).reset_index()


def _scopes(courses: pd.DataFrame, memberships: pd.DataFrame) -> pd.DataFrame:
    scopes = [pd.DataFrame({"scope": "", "course_id": courses["course_id"]})]
    for kind in ("department", "division"):
        known = memberships[memberships[kind] != ""]
        scopes.append(
            pd.DataFrame({"scope": f"{kind}:" + known[kind], "course_id": known["course_id"]})
        )
    return pd.concat(scopes).drop_duplicates()


def _periods(
    courses: pd.DataFrame, classes: pd.DataFrame, gems: pd.DataFrame, latest: pd.DataFrame
) -> pd.DataFrame:
    """Within a year a course has its classes' scores. Over all time it has its pooled GEM."""
    year = classes["year"].astype(str)
    dated = pd.concat(
        [classes.assign(period=year), classes.assign(period=year + " " + classes["season"])]
    )
    ever = (
        gems[["course_id", "gem"]]
        .merge(_pool(classes, ["course_id"]).drop(columns=["gem", "hours"]), how="left")
        .merge(latest[["course_id", "hours"]], how="left")
        .merge(courses[["course_id", "seasons"]])
    )
    by_season = ever.assign(period=ever["seasons"].map(str.split)).explode("period")
    periods = [_pool(dated, ["period", "course_id"]), ever.assign(period=""), by_season]
    kept = [
        "period",
        "course_id",
        "gem",
        "hours",
        "recommend",
        "responded",
        "first_term",
        "last_term",
    ]
    return pd.concat(periods)[kept].dropna(subset="period")


def _peers(latest: pd.DataFrame) -> pd.DataFrame:
    """The share of its department's other courses that a course is heavier, and lighter, than."""
    hours = latest[latest["department"] != ""].groupby("department")["hours"]
    others = hours.transform("size") - 1
    shares = latest[["course_id"]].assign(
        heavier_than=(hours.rank(method="min") - 1) / others,
        lighter_than=(hours.rank(method="min", ascending=False) - 1) / others,
    )
    return shares.loc[others.index[others >= FEWEST_PEERS]]


def _distributions(classes: pd.DataFrame) -> pd.DataFrame:
    scopes = _pool(classes, ["scope", "year"])
    group = classes.groupby(["scope", "year"]).ngroup().to_numpy()
    for measure, edges in EDGES.items():
        known = classes[measure].notna().to_numpy()
        bins = np.digitize(classes[measure].to_numpy()[known], edges[1:-1])
        counts = np.zeros((len(scopes), len(edges) - 1), np.int32)
        np.add.at(counts, (group[known], bins), 1)
        scopes[f"{measure}_bins"] = pd.Series([row.tobytes() for row in counts], dtype=object)
    return scopes
