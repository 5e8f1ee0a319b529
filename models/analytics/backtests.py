"""Back-tests: hide some of a campus's data, fit on the rest, and compare with simpler methods.

Each returns rows of (test, method, measure, value, rows), and no rows if there is too little data.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from sklearn.linear_model import Ridge
from sklearn.metrics import roc_auc_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

from db.schema.scales import FOUR_POINT
from db.schema.terms import as_years, term_name
from models.analytics.collapsed import Z_90
from models.analytics.forecasts import (
    HOURS,
    CourseTables,
    Measure,
    estimate_grades,
    estimate_workload,
    forecast,
    gpa_measure,
    reported_gpas,
    reported_hours,
)
from models.analytics.gem import GemInputs, estimate_ingredients, score_gems
from models.analytics.offerings import recency_rank, with_current_department, with_polarity
from models.analytics.polarity import estimate_polarity
from models.analytics.qreview import classic_hours, classic_polarity
from models.analytics.sampling import ShowProgress

OURS = "coursebot"
MIN_ROWS = 10
TERMS_TESTED = 3

type Metric = tuple[str, str, str, float, int]

# The strongest simple baseline found, tuned on Harvard's back-tests, counts a department's mean
# as this many comments.
PSEUDO_COMMENTS = 20

# What grade sites show.
PLAIN = ["course average", "instructor's average in it", "last time"]
# The settings of the stronger baselines: how many responses a department's mean counts as, and the
# years in which a class's weight halves.
PSEUDO_RESPONSES = 5
HALF_LIFE = 1.5

type Classic = Callable[[pd.DataFrame, pd.DataFrame], pd.Series]

YEARS_TESTED = 2
LIGHT_HOURS, WELL_LIKED = 4, 4.5
# In the strongest simple baseline found, tuned on Harvard's back-tests.
HOURS_RANK_WEIGHT = 2


@dataclass(frozen=True)
class BackTestData:
    """The tables that the models are fitted on. `scored` has a row for each scored comment."""

    campus: CourseTables
    offerings: pd.DataFrame
    grades: pd.DataFrame
    scored: pd.DataFrame

    def before(self, term: int) -> BackTestData:
        """What was known then. Undated rows are left out, as they may be from later."""
        tables = self.offerings, self.grades, self.scored
        return BackTestData(
            self.campus._replace(teams=self.campus.teams[:0]),
            *(table.query(f"0 < term < {term}") for table in tables),
        )

    def classes_with_polarity(self) -> pd.DataFrame:
        classes = with_polarity(self.campus.courses, self.offerings, self.scored)
        return classes.dropna(subset="polarity")

    def polarity(self, step: ShowProgress) -> pd.DataFrame:
        return estimate_polarity(self.campus.courses, self.offerings, self.scored, step)[0]


def shrunk_mean(
    classes: pd.DataFrame, by: str, values: pd.Series, counts: pd.Series, pseudo_count: float
) -> pd.Series:
    """Each group's weighted mean, as if it also had `pseudo_count` of its department's mean."""
    groups = classes[by]
    department_mean = values.groupby(classes["department"]).transform("mean")
    pseudo_total = pseudo_count * department_mean.groupby(groups).first()
    total = (values * counts).groupby(groups).sum()
    return (total + pseudo_total) / (counts.groupby(groups).sum() + pseudo_count)


def _test_terms(classes: pd.DataFrame) -> list[tuple[int, pd.DataFrame]]:
    """The latest terms, each with its classes of courses that had run before."""
    dated = classes.query("term > 0")
    repeats = dated[dated["term"] > dated.groupby("course_id")["term"].transform("min")]
    sizes = repeats.groupby("term").size()
    terms = sizes.index[sizes >= MIN_ROWS][-TERMS_TESTED:]
    return [(int(term), repeats[repeats["term"] == term]) for term in terms]


def _predictions(later: pd.DataFrame, actual: str, forecasts: dict[str, pd.Series]) -> pd.DataFrame:
    columns = {method: later["course_id"].map(each) for method, each in forecasts.items()}
    return pd.DataFrame({"actual": later[actual], **columns})


def _with_total(trials: dict[str, pd.DataFrame]) -> list[tuple[str, pd.DataFrame]]:
    total = [("next term", pd.concat(trials.values()))] if trials else []
    return [*total, *((f"next term: {term}", trial) for term, trial in trials.items())]


def _errors(
    test: str, trial: pd.DataFrame, measure: str, plain: Sequence[str] = ()
) -> Iterator[Metric]:
    """Each method's error, ours as a share of the best baseline's, and our intervals' coverage."""
    forecasts = trial.drop(columns=["actual", "low", "high"], errors="ignore")
    residuals = forecasts.sub(trial["actual"], axis=0)
    found = residuals.abs().mean() if measure == "mae" else np.sqrt((residuals**2).mean())
    for method, error in found.items():
        yield test, str(method), measure, error, len(trial)
    for name, baselines in {
        "plain baseline": found[[*plain]],
        "baseline": found.drop(OURS),
    }.items():
        if baselines.min() > 0:
            yield (
                test,
                OURS,
                f"{measure} over best {name}",
                found[OURS] / baselines.min(),
                len(trial),
            )
    if "low" in trial:
        covered = trial["actual"].between(trial["low"], trial["high"])
        yield test, OURS, "90% coverage", covered.mean(), len(trial)


def back_test_polarity(data: BackTestData, step: ShowProgress) -> Iterator[Metric]:
    yield from _half_hidden(data, step)
    trials = {}
    for term, later in _test_terms(data.classes_with_polarity()):
        step(f"Forecasting {term_name(term)}")
        known = data.before(term)
        past = known.classes_with_polarity()
        estimates = known.polarity(step).query("level == 'course'").set_index("key")
        weighted = (past, "course_id", past["polarity"], past["sample_size"])
        forecasts = {
            OURS: estimates["mean"],
            "classic": classic_polarity(past).groupby(past["course_id"]).mean(),
            "raw past mean": shrunk_mean(*weighted, pseudo_count=0),
            "shrunk past mean": shrunk_mean(*weighted, PSEUDO_COMMENTS),
        }
        trials[term_name(term)] = _predictions(later, "polarity", forecasts)
    for test, trial in _with_total(trials):
        yield from _errors(test, trial, "rmse")


def _half_hidden(data: BackTestData, step: ShowProgress) -> Iterator[Metric]:
    """Predict the mean of half of each class's comments from the other half."""
    shuffled = data.scored.dropna(subset="offering_id").sample(frac=1, random_state=0)
    is_hidden = shuffled.groupby("offering_id").cumcount() % 2 == 1
    hidden = shuffled[is_hidden].groupby("offering_id")["polarity"].agg(["mean", "size"])
    if len(hidden) < MIN_ROWS:
        return
    step("Hiding half of the comments")
    known = replace(data, scored=shuffled[~is_hidden])
    seen = known.classes_with_polarity().set_index("offering_id", drop=False).rename_axis(None)
    ours = known.polarity(step).query("level == 'class'")
    ours = ours.set_axis(ours["key"].astype(int))

    # The interval is for the hidden half's mean, so it includes that mean's sampling error.
    degrees_of_freedom = max((seen["comments"] - 1).clip(lower=0).sum(), 1)
    within_variance = seen["sum_of_squares"].sum() / degrees_of_freedom
    margin = Z_90 * np.sqrt(ours["sd"] ** 2 + within_variance / hidden["size"])
    forecasts = {
        OURS: ours["mean"],
        "classic": classic_polarity(seen),
        "raw mean": seen["polarity"],
        "shrunk mean": shrunk_mean(
            seen, "offering_id", seen["polarity"], seen["sample_size"], PSEUDO_COMMENTS
        ),
        "low": ours["mean"] - margin,
        "high": ours["mean"] + margin,
    }
    trial = pd.DataFrame({"actual": hidden["mean"]}).assign(**forecasts)
    yield from _errors("half the comments hidden", trial, "rmse")


def back_test_workload(data: BackTestData, step: ShowProgress) -> Iterator[Metric]:
    return _back_test(HOURS, reported_hours(data.offerings), data, step, classic_hours)


def back_test_grades(data: BackTestData, step: ShowProgress) -> Iterator[Metric]:
    classes = reported_gpas(data.grades)
    # Errors are given on the campus's own scale.
    stretch = (classes["best"] - classes["worst"]).abs().max() / FOUR_POINT.width
    metrics = _back_test(gpa_measure(classes["gpa"].max()), classes, data, step)
    for test, method, measure, value, rows in metrics:
        yield test, method, measure, value * stretch if measure == "mae" else value, rows


def _back_test(
    measure: Measure,
    reported: pd.DataFrame,
    data: BackTestData,
    step: ShowProgress,
    classic: Classic | None = None,
) -> Iterator[Metric]:
    classes = with_current_department(reported[~reported["short"]], data.campus.courses)
    teaching = data.campus.teaching[["offering_id", "instructor_id"]]
    trials = {}
    for term, later in _test_terms(classes):
        step(f"Forecasting {term_name(term)}")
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
        trials[term_name(term)] = trial.assign(**{PLAIN[1]: own.fillna(trial["course average"])})
    for test, trial in _with_total(trials):
        yield from _errors(test, trial, "mae", PLAIN)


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


def back_test_gem(data: BackTestData, step: ShowProgress) -> Iterator[Metric]:
    """How well each score picks out the next year's light, well-liked classes."""
    classes = data.offerings.query("term > 0 and not short").dropna(subset=["hours", "recommend"])
    classes["good"] = (classes["hours"] <= LIGHT_HOURS) & (classes["recommend"] >= WELL_LIKED)
    for year in np.unique(classes["year"])[1:][-YEARS_TESTED:]:
        later = classes[classes["year"] == year]
        step(f"Forecasting from {term_name(later['term'].min())} on")
        known = data.before(later["term"].min())
        gems = _gems(known, step)
        past = known.offerings.groupby("course_id")[["hours", "recommend"]].mean()
        ranks = past.rank(pct=True)
        scores = {
            OURS: gems["gem"],
            "classic": gems["gem_classic"],
            "fewest past hours": -past["hours"],
            "best past recommendation": past["recommend"],
            "both ranks combined": ranks["recommend"] - HOURS_RANK_WEIGHT * ranks["hours"],
        }
        # Every method is judged on the same classes. Some campuses have no classic index at all.
        trial = _predictions(later, "good", scores).dropna(axis=1, how="all").dropna()
        if len(trial) >= MIN_ROWS and trial["actual"].nunique() == 2:
            for method in trial.columns.drop("actual"):
                auc = roc_auc_score(trial["actual"], trial[method])
                yield f"year {year}-{year + 1}", method, "auc", float(auc), len(trial)


def _gems(known: BackTestData, step: ShowProgress) -> pd.DataFrame:
    inputs = GemInputs(
        known.offerings,
        known.grades,
        pd.DataFrame(columns=["stars", "raters"], dtype=float),  # They have no term.
        known.polarity(step),
        estimate_workload(known.offerings, known.campus, step).courses,
        estimate_grades(known.grades, known.campus, step).courses.reset_index(),
    )
    estimates = estimate_ingredients(known.campus, inputs)
    return score_gems(estimates, known.offerings, known.scored)[0].set_index("course_id")
