"""Back-tests: hide some of a campus's data, fit on the rest, and compare with simpler methods.

Each returns rows of (test, method, measure, value, rows), and no rows if there is too little data.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score

from models.analytics.classes import (
    log_hours,
    recency_rank,
    respondents,
    with_current_department,
    with_polarity,
)
from models.analytics.classic import classic_hours, classic_polarity
from models.analytics.collapsed import Z_90
from models.analytics.gem import score_gems
from models.analytics.polarity import estimate_polarity
from models.analytics.workload import estimate_workload

OURS = "coursebot"
MIN_ROWS = 10
TERMS_TESTED, YEARS_TESTED = 3, 2
LIGHT_HOURS, WELL_LIKED = 4, 4.5
# The strongest simple baselines found, with settings tuned on Harvard's back-tests:
# how many observations a department's mean counts as, and the weight of hours beside ratings.
PSEUDO_COMMENTS, PSEUDO_RESPONSES = 20, 5
HOURS_RANK_WEIGHT = 2

Finding = tuple[str, str, str, float, int]


@dataclass(frozen=True)
class BackTestData:
    """The tables that the models are fitted on. `scored` has a row for each scored comment."""

    courses: pd.DataFrame
    offerings: pd.DataFrame
    teaching: pd.DataFrame
    scored: pd.DataFrame

    def before(self, term: int) -> "BackTestData":
        """What was known then. Undated rows are left out, as they may be from later."""
        known = f"0 < term < {term}"
        return replace(self, offerings=self.offerings.query(known), scored=self.scored.query(known))

    def classes_with_polarity(self) -> pd.DataFrame:
        return with_polarity(self.courses, self.offerings, self.scored).dropna(subset="polarity")

    def polarity(self) -> pd.DataFrame:
        return estimate_polarity(self.courses, self.offerings, self.scored)[0]

    def workload(self) -> pd.DataFrame:
        return estimate_workload(self.courses, self.offerings, self.teaching).courses


Step = Callable[[str], None]
TermName = Callable[[int], str]


def back_test_polarity(data: BackTestData, step: Step, name: TermName) -> Iterator[Finding]:
    yield from _half_hidden(data, step)
    trials = {}
    for term, later in _returning(data.classes_with_polarity()):
        step(f"Forecasting {name(term)}")
        known = data.before(term)
        past = known.classes_with_polarity()
        estimates = known.polarity().query("level == 'course'").set_index("key")
        weighted = (past, "course_id", past["polarity"], past["sample_size"])
        forecasts = {
            OURS: estimates["mean"],
            "classic": classic_polarity(past).groupby(past["course_id"]).mean(),
            "raw past mean": _shrunk_mean(*weighted, pseudo_count=0),
            "shrunk past mean": _shrunk_mean(*weighted, PSEUDO_COMMENTS),
        }
        trials[name(term)] = _trial(later, "polarity", forecasts)
    for test, trial in _with_total(trials):
        yield from _errors(test, trial, "rmse")


def back_test_workload(data: BackTestData, step: Step, name: TermName) -> Iterator[Finding]:
    trials = {}
    for term, later in _returning(data.offerings.dropna(subset="hours")):
        step(f"Forecasting {name(term)}")
        known = data.before(term)
        past = with_current_department(known.offerings.dropna(subset="hours"), known.courses)
        estimates = known.workload().set_index("course_id")
        shrunk = _shrunk_mean(
            past, "course_id", log_hours(past), respondents(past), PSEUDO_RESPONSES
        )
        forecasts = {
            OURS: estimates["hours_next"],
            "classic": classic_hours(past, known.teaching),
            "last time": past[recency_rank(past) == 1].groupby("course_id")["hours"].mean(),
            "course average": past.groupby("course_id")["hours"].mean(),
            "shrunk course average": np.exp(shrunk),
            "low": estimates["hours_next_low"],
            "high": estimates["hours_next_high"],
        }
        trials[name(term)] = _trial(later, "hours", forecasts)
    for test, trial in _with_total(trials):
        yield from _errors(test, trial, "mae")


def back_test_gem(data: BackTestData, step: Step, name: TermName) -> Iterator[Finding]:
    """How well each score picks out the next year's light, well-liked classes."""
    classes = data.offerings.query("term > 0").dropna(subset=["hours", "recommend"])
    classes["good"] = (classes["hours"] <= LIGHT_HOURS) & (classes["recommend"] >= WELL_LIKED)
    for year in np.unique(classes["year"])[1:][-YEARS_TESTED:]:
        later = classes[classes["year"] == year]
        step(f"Forecasting from {name(later['term'].min())} on")
        known = data.before(later["term"].min())
        tables = (known.courses, known.offerings, known.scored, known.polarity(), known.workload())
        gems = score_gems(*tables)[0].set_index("course_id")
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
        trial = _trial(later, "good", scores).dropna(axis=1, how="all").dropna()
        if len(trial) >= MIN_ROWS and trial["actual"].nunique() == 2:
            for method in trial.columns.drop("actual"):
                auc = roc_auc_score(trial["actual"], trial[method])
                yield f"year {year}-{year + 1}", method, "auc", float(auc), len(trial)


def _half_hidden(data: BackTestData, step: Step) -> Iterator[Finding]:
    """Predict the mean of half of each class's comments from the other half."""
    shuffled = data.scored.dropna(subset="offering_id").sample(frac=1, random_state=0)
    is_hidden = shuffled.groupby("offering_id").cumcount() % 2 == 1
    hidden = shuffled[is_hidden].groupby("offering_id")["polarity"].agg(["mean", "size"])
    if len(hidden) < MIN_ROWS:
        return
    step("Hiding half of the comments")
    known = replace(data, scored=shuffled[~is_hidden])
    seen = known.classes_with_polarity().set_index("offering_id", drop=False).rename_axis(None)
    ours = known.polarity().query("level == 'class'")
    ours = ours.set_axis(ours["key"].astype(int))

    # The interval is for the hidden half's mean, so it includes that mean's sampling error.
    degrees_of_freedom = max((seen["comments"] - 1).clip(lower=0).sum(), 1)
    within_variance = seen["sum_of_squares"].sum() / degrees_of_freedom
    margin = Z_90 * np.sqrt(ours["sd"] ** 2 + within_variance / hidden["size"])
    forecasts = {
        OURS: ours["mean"],
        "classic": classic_polarity(seen),
        "raw mean": seen["polarity"],
        "shrunk mean": _shrunk_mean(
            seen, "offering_id", seen["polarity"], seen["sample_size"], PSEUDO_COMMENTS
        ),
        "low": ours["mean"] - margin,
        "high": ours["mean"] + margin,
    }
    trial = pd.DataFrame({"actual": hidden["mean"]}).assign(**forecasts)
    yield from _errors("half the comments hidden", trial, "rmse")


def _shrunk_mean(
    classes: pd.DataFrame, by: str, values: pd.Series, counts: pd.Series, pseudo_count: float
) -> pd.Series:
    """Each group's weighted mean, as if it also had `pseudo_count` of its department's mean."""
    groups = classes[by]
    department_mean = values.groupby(classes["department"]).transform("mean")
    pseudo_total = pseudo_count * department_mean.groupby(groups).first()
    total = (values * counts).groupby(groups).sum()
    return (total + pseudo_total) / (counts.groupby(groups).sum() + pseudo_count)


def _returning(classes: pd.DataFrame) -> list[tuple[int, pd.DataFrame]]:
    """The latest terms, each with its classes of courses that had run before."""
    dated = classes.query("term > 0")
    repeats = dated[dated["term"] > dated.groupby("course_id")["term"].transform("min")]
    terms = [(int(term), rows) for term, rows in repeats.groupby("term") if len(rows) >= MIN_ROWS]
    return terms[-TERMS_TESTED:]


def _trial(later: pd.DataFrame, actual: str, forecasts: dict[str, pd.Series]) -> pd.DataFrame:
    columns = {method: later["course_id"].map(each) for method, each in forecasts.items()}
    return pd.DataFrame({"actual": later[actual], **columns})


def _with_total(trials: dict[str, pd.DataFrame]) -> list[tuple[str, pd.DataFrame]]:
    total = [("next term", pd.concat(trials.values()))] if trials else []
    return [*total, *((f"next term: {term}", trial) for term, trial in trials.items())]


def _errors(test: str, trial: pd.DataFrame, measure: str) -> Iterator[Finding]:
    """Each method's error, ours as a share of the best baseline's, and our intervals' coverage."""
    residuals = trial.drop(columns=["actual", "low", "high"], errors="ignore").sub(
        trial["actual"], 0
    )
    errors = residuals.abs().mean() if measure == "mae" else np.sqrt((residuals**2).mean())
    for method, error in errors.items():
        yield test, method, measure, error, len(trial)
    if best := errors.drop(OURS).min():
        yield test, OURS, f"{measure} over best baseline", errors[OURS] / best, len(trial)
    if "low" in trial:
        covered = trial["actual"].between(trial["low"], trial["high"])
        yield test, OURS, "90% coverage", covered.mean(), len(trial)
