"""Forecasts of a class's hours and GPA: for each team that the catalog names, and for each course.

    y = log(hours)   or   y = -log(4.2 - GPA),   in the model of forecast_model.py

GPAs are as stored, from 0 to 4, so the priors suit any campus's scale.

The model is fitted to full terms alone. A second copy is fitted to the short terms' residuals from
the first, so that short terms learn from full terms and never the other way round.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pandas as pd

from db.schema.terms import as_years
from models.analytics.collapsed import with_interval
from models.analytics.forecast_model import ForecastModel
from models.analytics.offerings import (
    ASSUMED_RESPONDENTS,
    MIN_HOURS,
    recency_rank,
    respondents,
    term_range,
    with_current_department,
)
from models.analytics.sampling import ShowProgress, fit_table

TOP_GPA = 4.0
# Keeps a class of straight A's a finite distance from the rest.
GPA_HEADROOM = 0.2

# The scales are a dozen numbers, which this many classes settle. Effects come from all classes.
CLASSES_SAMPLED = 5000
CLASSES_PER_BATCH = 500
YEARS_TO_NEXT_TERM = 0.5
FIGURES = ["median", "low", "high", "sd", "term_sd"]
# A class's variance of answers is shrunk toward the campus's, which counts as this many responses.
SPREAD_PSEUDO_RESPONSES = 40
_HOURS_COLUMNS = {"median": "hours_next", "low": "hours_next_low", "high": "hours_next_high"}
_HISTORY = ["first_term", "last_term", "classes", "responses"]

# The weight of a term's instructors, relative to those of the course's next term.
RECENCY_DECAY = 0.6
MAX_CANDIDATES = 8  # Instructors that one forecast averages over.


class Measure(NamedTuple):
    name: str
    to_scale: Callable[[pd.Series], pd.Series]
    from_scale: Callable[[pd.Series], pd.Series]
    # Whether a full term's figure says much of a short term's, where the campus has none of those.
    holds_in_short_terms: bool


HOURS = Measure(
    "workload",
    lambda hours: np.log(hours.clip(lower=MIN_HOURS)),
    np.exp,
    holds_in_short_terms=False,
)


def gpa_measure(highest: float) -> Measure:
    """The log of the distance from the top: near 4.0, classes have less room to differ."""
    top = max(TOP_GPA, highest)
    ceiling = top + GPA_HEADROOM
    return Measure(
        "grades",
        lambda gpa: -np.log(ceiling - gpa),
        lambda y: (ceiling - np.exp(-y)).clip(0, top),
        holds_in_short_terms=True,
    )


class CourseTables(NamedTuple):
    """The tidy tables of these names."""

    courses: pd.DataFrame
    teaching: pd.DataFrame
    teams: pd.DataFrame
    team_members: pd.DataFrame


class Forecasts(NamedTuple):
    """Each has FIGURES. The median and the 90% interval are in the measure's own units."""

    teams: pd.DataFrame  # By team_id, with the number of the course's `classes` behind it.
    courses: pd.DataFrame  # By course_id, for its next class, with what that rests on.
    effects: pd.DataFrame  # By instructor_id: `mean` and `sd` on the model's scale, in full terms.
    fit: pd.DataFrame


class WorkloadEstimates(NamedTuple):
    courses: pd.DataFrame
    teams: pd.DataFrame
    instructors: pd.DataFrame
    fit: pd.DataFrame


def reported_hours(offerings: pd.DataFrame) -> pd.DataFrame:
    """The classes with hours, as `forecast` takes them. Scattered answers count for less."""
    classes = offerings.dropna(subset="hours")
    answered = classes["hours_count"].where(classes["hours_count"] > 0)
    size = answered.fillna(respondents(classes))
    spread = (classes["hours_sd"] / classes["hours"].clip(lower=MIN_HOURS)) ** 2
    relative = (spread / spread.mean()).fillna(1)
    pooled = (relative * size + SPREAD_PSEUDO_RESPONSES) / (size + SPREAD_PSEUDO_RESPONSES)
    return classes.assign(
        value=classes["hours"], responses=classes["responded"].fillna(answered), noise=pooled / size
    )


def estimate_workload(
    offerings: pd.DataFrame, campus: CourseTables, step: ShowProgress, sampled: bool = True
) -> WorkloadEstimates:
    classes = reported_hours(offerings)
    found = forecast(HOURS, classes, campus, step, sampled)
    effects = with_interval(found.effects).apply(np.expm1).rename(columns={"mean": "effect"})
    lectured = campus.courses.loc[~campus.courses["individual"], ["course_id"]]
    in_full_terms = classes[~classes["short"]].merge(lectured)
    taught = (
        campus.teaching[["offering_id", "instructor_id"]].drop_duplicates().merge(in_full_terms)
    )
    return WorkloadEstimates(
        found.courses.rename(columns=_HOURS_COLUMNS).reset_index(),
        found.teams.reset_index(),
        _instructor_counts(taught).join(effects).reset_index(),
        found.fit,
    )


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
            compared=("compared", "nunique"),
        )
        .astype(int)
    )


def reported_gpas(grades: pd.DataFrame) -> pd.DataFrame:
    """The classes with a GPA on the campus's scale, as `forecast` takes them."""
    classes = grades[grades["comparable"]].dropna(subset="gpa")
    # A weight of 1 is an unknown size.
    size = classes["graded"].fillna(classes["weight"].replace(1, ASSUMED_RESPONDENTS))
    return classes.assign(value=classes["gpa"], responses=classes["graded"], noise=1 / size.clip(1))


def estimate_grades(grades: pd.DataFrame, campus: CourseTables, step: ShowProgress) -> Forecasts:
    classes = reported_gpas(grades)
    # Its department says nothing of a course that is graded on another scale.
    others = grades.loc[~grades["comparable"] & grades["gpa"].notna(), "course_id"]
    campus = campus._replace(teams=campus.teams[~campus.teams["course_id"].isin(others)])
    return forecast(gpa_measure(classes["gpa"].max()), classes, campus, step)


def forecast(
    measure: Measure,
    reported: pd.DataFrame,
    campus: CourseTables,
    step: ShowProgress,
    sampled: bool = True,
) -> Forecasts:
    """`reported` has a class in each row: offering_id, course_id, term, short, `value`, the count
    of `responses`, and `noise`, which is 1 / n. Unless `sampled`, the scales are at their mode.
    """
    classes = _with_hierarchy(
        reported[["offering_id", "course_id", "term", "short"]], campus.courses
    )
    classes = classes.merge(reported[["offering_id", "value", "responses", "noise"]])
    # Theses and independent study do not count toward their supervisors' effects.
    taught = classes.loc[~classes["individual"], ["offering_id"]].merge(campus.teaching)
    staff = _equal_shares(taught, "offering_id")
    # A class with no named instructor still had one. If no class names any, that cannot be told
    # apart from the rest of the noise.
    unnamed = ~classes["offering_id"].isin(staff["offering_id"]) & (not staff.empty)
    classes = classes.assign(y=measure.to_scale(classes["value"]), unnamed=unnamed.astype(float))

    # A course's own forecast is for a full term, if it has ever run in one.
    history = classes[classes["short"] == classes.groupby("course_id")["short"].transform("min")]
    wanted, their_staff = _to_forecast(history, staff, campus)
    rows = pd.concat([classes, wanted], ignore_index=True)
    rows["time"] = _years(rows["term"], rows["is_next"].notna())
    all_staff = pd.concat([staff, their_staff])
    found, effects, fit = _fit_and_predict(measure, rows, all_staff, step, sampled)

    found = with_interval(found)
    found[["median", "low", "high"]] = found[["mean", "low", "high"]].apply(measure.from_scale)
    found = wanted.merge(found[FIGURES], left_on="offering_id", right_index=True)
    basis = term_range(history, "course_id").assign(
        classes=history.groupby("course_id").size(),
        responses=history.groupby("course_id")["responses"].sum().astype(int),
    )
    found = found.join(basis, on="course_id").fillna(dict.fromkeys(_HISTORY, 0))
    teams = found.dropna(subset="team_id").astype({"team_id": int}).set_index("team_id")
    courses = found[found["team_id"].isna()].set_index("course_id")
    return Forecasts(
        teams[[*FIGURES, "classes"]], courses[[*FIGURES, "short", *_HISTORY]], effects, fit
    )


def _with_hierarchy(rows: pd.DataFrame, courses: pd.DataFrame) -> pd.DataFrame:
    """With the course's place in the hierarchy, and whether it is `individual` study."""
    first_word = courses["title"].str.casefold().str.extract(r"(\w+)", expand=False).fillna("")
    stage = courses.groupby(["department", "level"], dropna=False).ngroup()
    series = courses.groupby([stage, first_word]).ngroup()
    facts = courses[["course_id", "individual"]].assign(stage=stage, series=series)
    return with_current_department(rows, courses).merge(facts)


def _years(terms: pd.Series, is_next: pd.Series) -> pd.Series:
    """An undated report is taken to be older than the rest, and an undated forecast to be next."""
    years = terms.map({term: as_years(term) for term in terms.unique() if term}).astype(float)
    dated = years[~is_next].dropna()
    first, last = (dated.min(), dated.max()) if len(dated) else (1, 0)
    return years.fillna(is_next.map({False: first - 1, True: last + YEARS_TO_NEXT_TERM}))


def _to_forecast(
    history: pd.DataFrame, staff: pd.DataFrame, campus: CourseTables
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The classes to forecast, under negative ids, and their staff: each team's and course's.

    A course's next class is that of its first coming term, by any of that term's teams. Where the
    catalog names nobody, it is taught by its usual staff.
    """
    teams = _with_hierarchy(campus.teams[["team_id", "course_id", "term", "short"]], campus.courses)
    teams = teams[teams["course_id"].isin(history["course_id"]) | ~teams["individual"]]
    teams = teams[teams["department"].isin(history["department"])]
    members = _equal_shares(teams[~teams["individual"]].merge(campus.team_members), "team_id")
    is_named = teams["team_id"].isin(members["team_id"])

    courses = history.drop_duplicates("course_id")[["course_id", "short"]]
    coming = teams[is_named].merge(courses)
    coming = coming[coming["term"] == coming.groupby("course_id")["term"].transform("min")]
    coming["choices"] = coming.groupby("course_id")["term"].transform("size")
    courses = _with_hierarchy(courses, campus.courses).join(
        coming.groupby("course_id")[["term", "choices"]].first(), on="course_id"
    )
    any_team = coming.merge(members).assign(share=lambda rows: rows["share"] / rows["choices"])

    wanted = pd.concat([teams.assign(choices=is_named.map({True: 1})), courses], ignore_index=True)
    wanted["offering_id"] = -1 - wanted.index
    is_usual = wanted["choices"].isna()
    noise = history.groupby("course_id")["noise"].mean()
    wanted = wanted.assign(
        is_next=True,
        term=wanted["term"].fillna(0).astype(int),
        noise=wanted["course_id"].map(noise).fillna(noise.median()),
        unnamed=(1 - 1 / wanted["choices"]).fillna(_turnover_variance(history, staff)),
    )
    ids = wanted[["offering_id", "course_id", "team_id"]]
    their_staff = [
        ids.dropna().astype({"team_id": int}).merge(members),
        ids[ids["team_id"].isna()].merge(any_team.drop(columns="team_id")),
        ids[is_usual].merge(_usual_staff(history, staff)),
    ]
    return wanted, _largest_shares(pd.concat(their_staff))


def _fit_and_predict(
    measure: Measure, rows: pd.DataFrame, staff: pd.DataFrame, step: ShowProgress, sampled: bool
) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
    """On the model's scale: the rows that have no y, the instructors' effects, and the fit."""
    found = pd.DataFrame(columns=["mean", "sd", "level_sd", "term_sd"], dtype=float)
    effects, fit = found[["mean", "sd"]], fit_table()
    full, short = rows[~rows["short"]], rows[rows["short"]]
    if full["y"].notna().any():
        as_if_full = rows.assign(y=rows["y"].mask(rows["short"]))
        model = _subsample_model(as_if_full, staff)
        scales, fit = model.sample(measure.name, step) if sampled else (model.mode(), fit)
        step(f"Fitting {measure.name}: forecasting")
        found, effects = _predict(as_if_full, staff, scales)
    in_full_terms = found[found.index.isin(full["offering_id"])]

    if short["y"].isna().any() and short["y"].notna().any():
        expected = found.reindex(short["offering_id"], fill_value=0)
        step(f"Fitting {measure.name}: short terms")
        gaps = short.assign(y=short["y"] - expected["mean"].to_numpy())
        gap, _ = _predict(gaps, staff, _subsample_model(gaps, staff).mode())
        expected = expected.loc[gap.index]
        gap = gap.assign(
            mean=gap["mean"] + expected["mean"], sd=np.hypot(gap["sd"], expected["level_sd"])
        )
        return pd.concat([in_full_terms, gap]), effects, fit
    return found if measure.holds_in_short_terms else in_full_terms, effects, fit


def _subsample_model(rows: pd.DataFrame, staff: pd.DataFrame) -> ForecastModel:
    """The model that the scales are estimated on."""
    model = ForecastModel(_subsample(rows.dropna(subset="y")), staff)
    model.allow_jumps(model.mode())
    return model


def _predict(
    rows: pd.DataFrame, staff: pd.DataFrame, scales: pd.DataFrame
) -> tuple[pd.DataFrame, pd.DataFrame]:
    model = ForecastModel(rows, staff)
    model.allow_jumps(scales)
    return model.estimates(scales)


def _subsample(classes: pd.DataFrame) -> pd.DataFrame:
    """Whole courses, many from each of some departments, so that instructors still link them."""
    ordered = classes.sort_values(["department", "course_id"], kind="stable")
    position = ordered.groupby("department").cumcount()
    batch = position.groupby(ordered["course_id"]).transform("min") // CLASSES_PER_BATCH
    # A hash puts the departments in an order that is random but the same in every build.
    order = pd.util.hash_pandas_object(ordered["department"], index=False)
    shuffled = ordered.assign(batch=batch, order=order)
    return shuffled.sort_values(["batch", "order"], kind="stable").head(CLASSES_SAMPLED)


def _equal_shares(members: pd.DataFrame, by: str) -> pd.DataFrame:
    members = members[[by, "instructor_id"]].drop_duplicates()
    return members.assign(share=1 / members.groupby(by)[by].transform("size"))


def _usual_staff(classes: pd.DataFrame, staff: pd.DataFrame) -> pd.DataFrame:
    """By course_id: its past instructors, with the recent ones weighing most."""
    weight = RECENCY_DECAY ** recency_rank(classes)
    weight /= weight.groupby(classes["course_id"]).transform("sum")
    taught = staff.merge(classes[["offering_id", "course_id"]].assign(weight=weight))
    shares = taught["share"] * taught["weight"]
    return (
        shares.groupby([taught["course_id"], taught["instructor_id"]])
        .sum()
        .reset_index(name="share")
    )


def _largest_shares(staff: pd.DataFrame) -> pd.DataFrame:
    """Each class's few largest shares. The rest of a large staff average out to no effect."""
    shares = staff.groupby(["offering_id", "instructor_id"])["share"].sum().reset_index()
    return shares.sort_values("share", kind="stable").groupby("offering_id").tail(MAX_CANDIDATES)


def _turnover_variance(classes: pd.DataFrame, staff: pd.DataFrame) -> float:
    """The variance that changes of instructor add to a class, in units of one instructor's."""
    taught = staff.merge(classes[["offering_id", "course_id", "term"]])
    if taught.empty:
        return 0.0
    returning = taught[taught["term"] > taught.groupby("course_id")["term"].transform("min")]
    debut = taught.groupby(["course_id", "instructor_id"])["term"].transform("min")
    is_new = (returning["term"] == debut[returning.index]).groupby(returning["offering_id"])
    # Replacing an instructor removes one effect and adds another, so it counts twice.
    added = 2 * is_new.mean() / is_new.size()
    # One pseudo-observation, of an even chance of a change, covers a campus with no repeats.
    return (added.sum() + 1) / (len(added) + 1)
