"""Back-tests: hide some of a campus's data, fit on the rest, and compare with simpler methods.

Each returns rows of (test, method, measure, value, rows), and no rows if there is too little data.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score

from models.analytics.classes import age, filed, with_polarity
from models.analytics.classic import classic_hours, classic_polarity
from models.analytics.collapsed import Z_90
from models.analytics.gem import score_gems
from models.analytics.polarity import estimate_polarity
from models.analytics.workload import estimate_workload

OURS = "coursebot"
LEAST_ROWS = 10
TERMS_TESTED, YEARS_TESTED = 3, 2
LIGHT_HOURS, WELL_LIKED = 4, 4.5

Finding = tuple[str, str, str, float, int]


@dataclass(frozen=True)
class Evidence:
    courses: pd.DataFrame
    offerings: pd.DataFrame
    teaching: pd.DataFrame
    scored: pd.DataFrame

    def before(self, term: int) -> "Evidence":
        """What was known then. Undated rows are left out, as they may be from later."""
        known = f"0 < term < {term}"
        return replace(self, offerings=self.offerings.query(known), scored=self.scored.query(known))

    def heard(self) -> pd.DataFrame:
        return with_polarity(self.courses, self.offerings, self.scored).dropna(subset="polarity")

    def polarity(self) -> pd.DataFrame:
        return estimate_polarity(self.courses, self.offerings, self.scored)[0]

    def workload(self) -> pd.DataFrame:
        return estimate_workload(self.courses, self.offerings, self.teaching).courses


Step = Callable[[str], None]
TermName = Callable[[int], str]


def back_test_polarity(evidence: Evidence, step: Step, name: TermName) -> Iterator[Finding]:
    yield from _half_hidden(evidence, step)
    trials = {}
    for term, later in _returning(evidence.heard()):
        step(f"Forecasting {name(term)}")
        known = evidence.before(term)
        past = known.heard()
        estimates = known.polarity().query("level == 'course'").set_index("key")
        by_course = past.assign(total=past["polarity"] * past["voices"]).groupby("course_id")
        forecasts = {
            OURS: estimates["mean"],
            "classic": classic_polarity(past).groupby(past["course_id"]).mean(),
            "raw past mean": by_course["total"].sum() / by_course["voices"].sum(),
        }
        trials[name(term)] = _trial(later, "polarity", forecasts)
    for test, trial in _with_total(trials):
        yield from _errors(test, trial, "rmse", ["raw past mean"])


def back_test_workload(evidence: Evidence, step: Step, name: TermName) -> Iterator[Finding]:
    trials = {}
    for term, later in _returning(evidence.offerings.dropna(subset="hours")):
        step(f"Forecasting {name(term)}")
        known = evidence.before(term)
        past = filed(known.offerings.dropna(subset="hours"), known.courses)
        estimates = known.workload().set_index("course_id")
        forecasts = {
            OURS: estimates["hours_next"],
            "classic": classic_hours(past, known.teaching),
            "last time": past[age(past) == 1].groupby("course_id")["hours"].mean(),
            "course average": past.groupby("course_id")["hours"].mean(),
            "low": estimates["hours_next_low"],
            "high": estimates["hours_next_high"],
        }
        trials[name(term)] = _trial(later, "hours", forecasts)
    for test, trial in _with_total(trials):
        yield from _errors(test, trial, "mae", ["last time", "course average"])


def back_test_gem(evidence: Evidence, step: Step, name: TermName) -> Iterator[Finding]:
    """How well each score picks out the next year's light, well-liked classes."""
    classes = evidence.offerings.query("term > 0").dropna(subset=["hours", "recommend"])
    classes["good"] = (classes["hours"] <= LIGHT_HOURS) & (classes["recommend"] >= WELL_LIKED)
    for year in np.unique(classes["year"])[1:][-YEARS_TESTED:]:
        later = classes[classes["year"] == year]
        step(f"Forecasting from {name(later['term'].min())} on")
        known = evidence.before(later["term"].min())
        tables = (known.courses, known.offerings, known.scored, known.polarity(), known.workload())
        gems = score_gems(*tables)[0].set_index("course_id")
        past = known.offerings.groupby("course_id")
        scores = {
            OURS: gems["gem"],
            "classic": gems["gem_classic"],
            "fewest past hours": -past["hours"].mean(),
            "best past recommendation": past["recommend"].mean(),
        }
        # Every method is judged on the same classes. Some campuses have no classic index at all.
        trial = _trial(later, "good", scores).dropna(axis=1, how="all").dropna()
        if len(trial) >= LEAST_ROWS and trial["actual"].nunique() == 2:
            for method in trial.columns.drop("actual"):
                auc = roc_auc_score(trial["actual"], trial[method])
                yield f"year {year}-{year + 1}", method, "auc", float(auc), len(trial)


def _half_hidden(evidence: Evidence, step: Step) -> Iterator[Finding]:
    """Foresee the mean of half of each class's comments from the other half."""
    shuffled = evidence.scored.dropna(subset="offering_id").sample(frac=1, random_state=0)
    is_hidden = shuffled.groupby("offering_id").cumcount() % 2 == 1
    hidden = shuffled[is_hidden].groupby("offering_id")["polarity"].agg(["mean", "size"])
    if len(hidden) < LEAST_ROWS:
        return
    step("Hiding half of the comments")
    known = replace(evidence, scored=shuffled[~is_hidden])
    seen = known.heard().set_index("offering_id", drop=False).rename_axis(None)
    ours = known.polarity().query("level == 'class'")
    ours = ours.set_axis(ours["key"].astype(int))

    # The hidden half's mean strays from the class's own, as any sample does.
    scatter = seen["squares"].sum() / max((seen["comments"] - 1).clip(lower=0).sum(), 1)
    reach = Z_90 * np.sqrt(ours["sd"] ** 2 + scatter / hidden["size"])
    forecasts = {
        OURS: ours["mean"],
        "classic": classic_polarity(seen),
        "raw mean": seen["polarity"],
        "low": ours["mean"] - reach,
        "high": ours["mean"] + reach,
    }
    trial = pd.DataFrame({"actual": hidden["mean"]}).assign(**forecasts)
    yield from _errors("half the comments hidden", trial, "rmse", ["raw mean"])


def _returning(classes: pd.DataFrame) -> list[tuple[int, pd.DataFrame]]:
    """The latest terms, each with its classes of courses that had run before."""
    dated = classes.query("term > 0")
    back = dated[dated["term"] > dated.groupby("course_id")["term"].transform("min")]
    terms = [(int(term), later) for term, later in back.groupby("term") if len(later) >= LEAST_ROWS]
    return terms[-TERMS_TESTED:]


def _trial(later: pd.DataFrame, actual: str, forecasts: dict[str, pd.Series]) -> pd.DataFrame:
    columns = {method: later["course_id"].map(each) for method, each in forecasts.items()}
    return pd.DataFrame({"actual": later[actual], **columns})


def _with_total(trials: dict[str, pd.DataFrame]) -> list[tuple[str, pd.DataFrame]]:
    total = [("next term", pd.concat(trials.values()))] if trials else []
    return [*total, *((f"next term: {term}", trial) for term, trial in trials.items())]


def _errors(test: str, trial: pd.DataFrame, measure: str, plain: list[str]) -> Iterator[Finding]:
    """Each method's error, ours as a share of the best plain one's, and our intervals' coverage."""
    misses = trial.drop(columns=["actual", "low", "high"], errors="ignore").sub(trial["actual"], 0)
    errors = misses.abs().mean() if measure == "mae" else np.sqrt((misses**2).mean())
    for method, error in errors.items():
        yield test, method, measure, error, len(trial)
    if best := errors[plain].min():
        yield test, OURS, f"{measure} over best plain", errors[OURS] / best, len(trial)
    if "low" in trial:
        covered = trial["actual"].between(trial["low"], trial["high"])
        yield test, OURS, "90% coverage", covered.mean(), len(trial)
