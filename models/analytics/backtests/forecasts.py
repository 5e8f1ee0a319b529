"""Hours and GPA in a later term, given only who will teach."""

from collections.abc import Callable, Iterator

import numpy as np
import pandas as pd
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

from db.schema.terms import as_years
from models.analytics.backtests.trials import (
    OURS,
    BackTestData,
    Finding,
    TermName,
    errors,
    returning,
    shrunk_mean,
    with_total,
)
from models.analytics.classes import recency_rank, with_current_department
from models.analytics.classic import classic_hours
from models.analytics.forecasts import forecast
from models.analytics.grading import reported_gpas
from models.analytics.measures import HOURS, Measure, gpa_measure
from models.analytics.sampling import ShowProgress
from models.analytics.workload import reported_hours

# What grade sites show.
PLAIN = ["course average", "instructor's average in it", "last time"]
# The settings of the stronger baselines: how many responses a department's mean counts as, and the
# years in which a class's weight halves.
PSEUDO_RESPONSES = 5
HALF_LIFE = 1.5

Classic = Callable[[pd.DataFrame, pd.DataFrame], pd.Series]


def back_test_workload(data: BackTestData, step: ShowProgress, name: TermName) -> Iterator[Finding]:
    return _back_test(HOURS, reported_hours(data.offerings), data, step, name, classic_hours)


def back_test_grades(data: BackTestData, step: ShowProgress, name: TermName) -> Iterator[Finding]:
    classes = reported_gpas(data.grades)
    return _back_test(gpa_measure(classes["gpa"].max()), classes, data, step, name)


def _back_test(
    measure: Measure,
    reported: pd.DataFrame,
    data: BackTestData,
    step: ShowProgress,
    name: TermName,
    classic: Classic | None = None,
) -> Iterator[Finding]:
    classes = with_current_department(reported[~reported["short"]], data.campus.courses)
    teaching = data.campus.teaching[["offering_id", "instructor_id"]]
    trials = {}
    for term, later in returning(classes):
        step(f"Forecasting {name(term)}")
        past = classes.query(f"0 < term < {term}")
        later = later.set_index("offering_id", drop=False).rename_axis(None)
        # Each later class stands in the catalog as a team.
        as_team = {"offering_id": "team_id"}
        catalog = data.campus._replace(
            teams=later.rename(columns=as_team), team_members=teaching.rename(columns=as_team)
        )
        ours = forecast(measure, past, catalog, step).teams
        by_course = _course_baselines(measure, past)
        if classic:
            by_course["classic"] = classic(past, teaching)
        trial = pd.DataFrame({"actual": later["value"]}).assign(
            **{OURS: ours["median"], "low": ours["low"], "high": ours["high"]},
            **{method: later["course_id"].map(each) for method, each in by_course.items()},
            ridge=_ridge(measure, past, later, teaching),
        )
        own = _own_average(past, later, teaching).reindex(trial.index)
        trials[name(term)] = trial.assign(**{PLAIN[1]: own.fillna(trial["course average"])})
    for test, trial in with_total(trials):
        yield from errors(test, trial, "mae", PLAIN)


def _course_baselines(measure: Measure, past: pd.DataFrame) -> dict[str, pd.Series]:
    y, size = measure.to_scale(past["value"]), 1 / past["noise"]
    shrunk = shrunk_mean(past, "course_id", y, size, PSEUDO_RESPONSES)
    return {
        "course average": past.groupby("course_id")["value"].mean(),
        "last time": past[recency_rank(past) == 1].groupby("course_id")["value"].mean(),
        "shrunk course average": measure.from_scale(shrunk),
    }


def _own_average(past: pd.DataFrame, later: pd.DataFrame, teaching: pd.DataFrame) -> pd.Series:
    pair = ["course_id", "instructor_id"]
    averages = past.merge(teaching).groupby(pair)["value"].mean()
    coming = later[["offering_id", "course_id"]].merge(teaching).join(averages, on=pair)
    return coming.groupby("offering_id")["value"].mean()


def _ridge(
    measure: Measure, past: pd.DataFrame, later: pd.DataFrame, teaching: pd.DataFrame
) -> pd.Series:
    """On department, course, instructor, their pair and term, at the latest term's level."""

    def rows(classes: pd.DataFrame) -> pd.DataFrame:
        taught = classes.merge(teaching, how="left").fillna({"instructor_id": ""})
        return taught.assign(pair=taught["course_id"] + "\n" + taught["instructor_id"])

    features = ["department", "course_id", "instructor_id", "pair", "term"]
    known, wanted = rows(past), rows(later.assign(term=past["term"].max()))
    age = known["term"].map(as_years).pipe(lambda years: years.max() - years)
    weight = np.exp2(-age / HALF_LIFE) / known.groupby("offering_id")["term"].transform("size")
    model = make_pipeline(OneHotEncoder(handle_unknown="ignore"), Ridge())
    model.fit(known[features], measure.to_scale(known["value"]), ridge__sample_weight=weight)
    predicted = pd.Series(model.predict(wanted[features])).groupby(wanted["offering_id"]).mean()
    return measure.from_scale(predicted)
