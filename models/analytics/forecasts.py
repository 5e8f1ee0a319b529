"""Forecasts of a class's average: for each team that the catalog names, and for each course.

class_model.py has the model. It is fitted to full terms alone. A second copy is fitted to how far
the short terms were from the first's forecasts, so that they learn from full terms and never the
other way round.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd

from db.schema.terms import as_years
from models.analytics.class_model import ClassModel
from models.analytics.classes import term_range, with_current_department
from models.analytics.collapsed import with_interval
from models.analytics.measures import Measure
from models.analytics.sampling import ShowProgress, fit_table
from models.analytics.staff import in_equal_shares, likeliest, turnover, usual_staff

# The scales are a dozen numbers, which this many classes settle. Effects come from all classes.
CLASSES_SAMPLED = 5000
CLASSES_OF_A_DEPARTMENT = 500
YEARS_TO_NEXT_TERM = 0.5
FIGURES = ["median", "low", "high", "sd", "term_sd"]
_HISTORY = ["first_term", "last_term", "classes", "responses"]


class Campus(NamedTuple):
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


def forecast(
    measure: Measure, reported: pd.DataFrame, campus: Campus, step: ShowProgress
) -> Forecasts:
    """`reported` has a class in each row: offering_id, course_id, term, short, `value`, the count
    of `responses`, and `noise`, which is 1 / n.
    """
    classes = _placed(reported[["offering_id", "course_id", "term", "short"]], campus.courses)
    classes = classes.merge(reported[["offering_id", "value", "responses", "noise"]])
    # Whoever is named on a thesis has little to do with how it goes.
    taught = classes.loc[~classes["individual"], ["offering_id"]].merge(campus.teaching)
    staff = in_equal_shares(taught, "offering_id")
    # A class with no named instructor still had one. If no class names any, that cannot be told
    # apart from the rest of the noise.
    unnamed = ~classes["offering_id"].isin(staff["offering_id"]) & (not staff.empty)
    classes = classes.assign(y=measure.to_scale(classes["value"]), unnamed=unnamed.astype(float))

    # A course's own forecast is for a full term, if it has ever run in one.
    history = classes[classes["short"] == classes.groupby("course_id")["short"].transform("min")]
    wanted, their_staff = _wanted(history, staff, campus)
    rows = pd.concat([classes, wanted], ignore_index=True)
    rows["time"] = _years(rows["term"], rows["is_next"].notna())
    found, effects, fit = _estimate(measure, rows, pd.concat([staff, their_staff]), step)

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


def _placed(rows: pd.DataFrame, courses: pd.DataFrame) -> pd.DataFrame:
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


def _wanted(
    history: pd.DataFrame, staff: pd.DataFrame, campus: Campus
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The classes to forecast, under negative ids, and their staff: each team's and course's.

    A course's next class is that of its first coming term, by any of that term's teams. Where the
    catalog names nobody, it is taught by its usual staff.
    """
    teams = _placed(campus.teams[["team_id", "course_id", "term", "short"]], campus.courses)
    teams = teams[teams["course_id"].isin(history["course_id"]) | ~teams["individual"]]
    teams = teams[teams["department"].isin(history["department"])]
    members = in_equal_shares(teams[~teams["individual"]].merge(campus.team_members), "team_id")
    is_named = teams["team_id"].isin(members["team_id"])

    courses = history.drop_duplicates("course_id")[["course_id", "short"]]
    coming = teams[is_named].merge(courses)
    coming = coming[coming["term"] == coming.groupby("course_id")["term"].transform("min")]
    coming["choices"] = coming.groupby("course_id")["term"].transform("size")
    courses = _placed(courses, campus.courses).join(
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
        unnamed=(1 - 1 / wanted["choices"]).fillna(turnover(history, staff)),
    )
    ids = wanted[["offering_id", "course_id", "team_id"]]
    their_staff = [
        ids.dropna().astype({"team_id": int}).merge(members),
        ids[ids["team_id"].isna()].merge(any_team.drop(columns="team_id")),
        ids[is_usual].merge(usual_staff(history, staff)),
    ]
    return wanted, likeliest(pd.concat(their_staff))


def _estimate(
    measure: Measure, rows: pd.DataFrame, staff: pd.DataFrame, step: ShowProgress
) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
    """On the model's scale: the rows that have no y, the instructors' effects, and the fit."""
    found = pd.DataFrame(columns=["mean", "sd", "level_sd", "term_sd"], dtype=float)
    effects, fit = found[["mean", "sd"]], fit_table()
    full, short = rows[~rows["short"]], rows[rows["short"]]
    if full["y"].notna().any():
        as_if_full = rows.assign(y=rows["y"].mask(rows["short"]))
        scales, fit = _subsample_model(as_if_full, staff).sample(measure.name, step)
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


def _subsample_model(rows: pd.DataFrame, staff: pd.DataFrame) -> ClassModel:
    """The model that the scales are estimated on."""
    model = ClassModel(_subsample(rows.dropna(subset="y")), staff)
    model.allow_jumps(model.mode())
    return model


def _predict(
    rows: pd.DataFrame, staff: pd.DataFrame, scales: pd.DataFrame
) -> tuple[pd.DataFrame, pd.DataFrame]:
    model = ClassModel(rows, staff)
    model.allow_jumps(scales)
    return model.estimates(scales)


def _subsample(classes: pd.DataFrame) -> pd.DataFrame:
    """Whole courses, many from each of some departments, so that instructors still link them."""
    ordered = classes.sort_values(["department", "course_id"], kind="stable")
    position = ordered.groupby("department").cumcount()
    batch = position.groupby(ordered["course_id"]).transform("min") // CLASSES_OF_A_DEPARTMENT
    lot = pd.util.hash_pandas_object(ordered["department"], index=False)
    drawn = ordered.assign(batch=batch, lot=lot).sort_values(["batch", "lot"], kind="stable")
    return drawn.head(CLASSES_SAMPLED)
